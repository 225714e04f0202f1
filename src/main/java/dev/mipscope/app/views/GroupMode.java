package dev.mipscope.app.views;

import dev.mipscope.overlay.paint.LegendColor;
import dev.mipscope.render.tint.Tint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Colours materials by texture group. Users can add groups, so a group gets its colour when it is first seen, and keeps
 * it while the mode is on. Striped colours follow once the seven plain ones are used.
 */
final class GroupMode implements ViewMode {
    /** Consecutive shades contrast strongly, since most scenes use only the first few. */
    private static final List<LegendColor> ORDER = List.of(
            LegendColor.STEEL,
            LegendColor.YELLOW,
            LegendColor.NAVY,
            LegendColor.CREAM,
            LegendColor.GREY,
            LegendColor.ORANGE,
            LegendColor.BLUE);

    /**
     * A group's colour. {@code lap} counts the times that all seven colours had been used before it, so it is 0 for a
     * plain colour.
     */
    private record Entry(int lap, LegendColor background, LegendEntry row) {}

    private final Map<String, Entry> entries = new HashMap<>();

    GroupMode(List<String> known) {
        known.forEach(this::rowFor);
    }

    @Override
    public String title() {
        return "Texture group";
    }

    @Override
    public List<LegendEntry> legend() {
        List<Entry> sorted = new ArrayList<>(entries.values());
        sorted.sort(Comparator.comparingInt(Entry::lap).thenComparing(Entry::background));
        return sorted.stream().map(Entry::row).toList();
    }

    @Override
    public Tint paint(List<Use> uses) {
        return rowFor(uses.get(0).texture().policy().group().name()).paint();
    }

    private LegendEntry rowFor(String group) {
        int number = entries.size();
        return entries.computeIfAbsent(group, name -> entry(name, number)).row;
    }

    private static Entry entry(String group, int number) {
        int lap = number / ORDER.size();
        LegendColor background = ORDER.get(number % ORDER.size());
        // A step of three shades is clearly lighter or darker, and six laps use each of the other shades once.
        LegendColor stripe = LegendColor.ALL.get((LegendColor.ALL.indexOf(background) + 3 * lap) % ORDER.size());
        return new Entry(
                lap,
                background,
                stripe == background
                        ? LegendEntry.of(group, background)
                        : LegendEntry.striped(group, background, stripe));
    }
}
