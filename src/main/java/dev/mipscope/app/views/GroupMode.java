package dev.mipscope.app.views;

import dev.mipscope.overlay.paint.Shades;
import dev.mipscope.render.Paint;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Colours materials by texture group. Users can add groups, so a group gets its colour when it is first seen, and keeps
 * it while the mode is on. Striped colours follow once the seven plain ones are used.
 */
final class GroupMode implements Mode {
    /** Consecutive shades contrast strongly, since most scenes use only the first few. */
    private static final List<Shades> ORDER =
            List.of(Shades.STEEL, Shades.YELLOW, Shades.NAVY, Shades.CREAM, Shades.GREY, Shades.ORANGE, Shades.BLUE);

    /** A group's colour. {@code lap} counts the times that all shades have been used, so it is 0 for a plain colour. */
    private record Entry(int lap, Shades background, Key key) {}

    private final Map<String, Entry> entries = new HashMap<>();

    GroupMode(List<String> known) {
        known.forEach(this::key);
    }

    @Override
    public String title() {
        return "Texture group";
    }

    @Override
    public List<Key> legend() {
        List<Entry> sorted = new ArrayList<>(entries.values());
        sorted.sort(Comparator.comparingInt(Entry::lap).thenComparing(Entry::background));
        return sorted.stream().map(Entry::key).toList();
    }

    @Override
    public Paint paint(List<Use> uses) {
        return key(uses.get(0).texture().policy().group().name()).paint();
    }

    private Key key(String group) {
        int number = entries.size();
        return entries.computeIfAbsent(group, name -> entry(name, number)).key;
    }

    private static Entry entry(String group, int number) {
        int lap = number / ORDER.size();
        Shades background = ORDER.get(number % ORDER.size());
        // A step of three shades is clearly lighter or darker, and six laps use each of the other shades once.
        Shades stripe = Shades.ALL.get((Shades.ALL.indexOf(background) + 3 * lap) % ORDER.size());
        return new Entry(
                lap,
                background,
                stripe == background ? Key.of(group, background) : Key.striped(group, background, stripe));
    }
}
