package dev.mipscope.app.views;

import dev.mipscope.overlay.paint.Shades;
import dev.mipscope.render.Paint;
import dev.mipscope.streaming.Inventory;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.TextureChange;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleSupplier;

/**
 * Colours materials by their latest mip change. It listens from startup, so it knows of changes before it was chosen.
 */
final class ActivityMode implements Mode {
    private static final double JUST_NOW_SECONDS = 2;
    private static final double LATELY_SECONDS = 10;

    private static final Key LOST_JUST_NOW = Key.of("lost mips within 2 s", Shades.NAVY);
    private static final Key LOST_LATELY = Key.of("lost mips within 10 s", Shades.STEEL);
    private static final Key QUIET = Key.of("quiet", Shades.GREY);
    private static final Key GAINED_LATELY = Key.of("gained mips within 10 s", Shades.ORANGE);
    private static final Key GAINED_JUST_NOW = Key.of("gained mips within 2 s", Shades.YELLOW);
    private static final Key LOADING = Key.of("loading", Shades.CREAM);

    private record Resize(double seconds, boolean gained) {}

    private final Map<ManagedTexture, Resize> latest = new HashMap<>();
    private final DoubleSupplier seconds;

    ActivityMode(Inventory inventory, DoubleSupplier seconds) {
        this.seconds = seconds;
        inventory.observe(this::changed);
    }

    @Override
    public String title() {
        return "Recent streaming";
    }

    @Override
    public List<Key> legend() {
        return List.of(LOST_JUST_NOW, LOST_LATELY, QUIET, GAINED_LATELY, GAINED_JUST_NOW, LOADING);
    }

    @Override
    public Paint paint(List<Use> uses) {
        if (uses.stream()
                .anyMatch(use -> use.texture().loadingMips() > use.texture().residentMips())) {
            return LOADING.paint();
        }
        return uses.stream()
                .map(use -> latest.get(use.texture()))
                .filter(Objects::nonNull)
                .max(Comparator.comparingDouble(Resize::seconds))
                .map(this::key)
                .orElse(QUIET)
                .paint();
    }

    private Key key(Resize resize) {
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
