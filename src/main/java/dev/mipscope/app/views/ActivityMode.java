package dev.mipscope.app.views;

import dev.mipscope.overlay.paint.LegendColor;
import dev.mipscope.render.tint.Tint;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.TextureInventory;
import dev.mipscope.streaming.status.TextureChange;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleSupplier;

/**
 * Colours materials by how lately their textures gained or lost mips. It listens from startup, so it knows of changes
 * from before the mode was chosen.
 */
final class ActivityMode implements ViewMode {
    private static final double JUST_NOW_SECONDS = 2;
    private static final double LATELY_SECONDS = 10;

    private static final LegendEntry LOST_JUST_NOW = LegendEntry.of("lost mips within 2 s", LegendColor.NAVY);
    private static final LegendEntry LOST_LATELY = LegendEntry.of("lost mips within 10 s", LegendColor.STEEL);
    private static final LegendEntry QUIET = LegendEntry.of("quiet", LegendColor.GREY);
    private static final LegendEntry GAINED_LATELY = LegendEntry.of("gained mips within 10 s", LegendColor.ORANGE);
    private static final LegendEntry GAINED_JUST_NOW = LegendEntry.of("gained mips within 2 s", LegendColor.YELLOW);
    private static final LegendEntry LOADING = LegendEntry.of("loading", LegendColor.CREAM);

    private record Resize(double seconds, boolean gained) {}

    private final Map<ManagedTexture, Resize> latest = new HashMap<>();
    private final DoubleSupplier seconds;

    ActivityMode(TextureInventory inventory, DoubleSupplier seconds) {
        this.seconds = seconds;
        inventory.observe(this::changed);
    }

    @Override
    public String title() {
        return "Recent streaming";
    }

    @Override
    public List<LegendEntry> legend() {
        return List.of(LOST_JUST_NOW, LOST_LATELY, QUIET, GAINED_LATELY, GAINED_JUST_NOW, LOADING);
    }

    @Override
    public Tint paint(List<Use> uses) {
        if (uses.stream()
                .anyMatch(use -> use.texture().loadingMips() > use.texture().residentMips())) {
            return LOADING.paint();
        }
        return uses.stream()
                .map(use -> latest.get(use.texture()))
                .filter(Objects::nonNull)
                .max(Comparator.comparingDouble(Resize::seconds))
                .map(this::entryFor)
                .orElse(QUIET)
                .paint();
    }

    private LegendEntry entryFor(Resize resize) {
        double age = seconds.getAsDouble() - resize.seconds;
        if (age < JUST_NOW_SECONDS) {
            return resize.gained ? GAINED_JUST_NOW : LOST_JUST_NOW;
        }
        return age >= LATELY_SECONDS ? QUIET : resize.gained ? GAINED_LATELY : LOST_LATELY;
    }

    private void changed(ManagedTexture texture, TextureChange change) {
        if (change instanceof TextureChange.Removed) {
            latest.remove(texture);
        } else if (change instanceof TextureChange.Moved moved && moved.mipsBefore() != texture.residentMips()) {
            latest.put(texture, new Resize(seconds.getAsDouble(), texture.residentMips() > moved.mipsBefore()));
        }
    }
}
