package dev.mipscope.app.views;

import dev.mipscope.console.text.Formats;
import dev.mipscope.overlay.paint.LegendColor;
import dev.mipscope.render.tint.Tint;
import java.util.Arrays;
import java.util.List;

/** Colours surfaces by mip 0's texels per scene unit or per pixel, to the nearest power of two. */
final class DensityMode implements ViewMode {
    private final boolean perPixel;

    /** The density in the middle of the colour scale. Each step away from it doubles or halves the density. */
    private final double middle;

    private final List<LegendEntry> scale;

    private DensityMode(boolean perPixel, double middle) {
        this.perPixel = perPixel;
        this.middle = middle;
        String[] meanings = new String[LegendColor.ALL.size()];
        Arrays.setAll(meanings, i -> Formats.number(Math.scalb(middle, i - meanings.length / 2)));
        meanings[0] += " or less";
        meanings[meanings.length - 1] += " or more";
        scale = LegendEntry.scale(meanings);
    }

    static DensityMode perUnit(double middle) {
        return new DensityMode(false, middle);
    }

    static DensityMode perPixel() {
        return new DensityMode(true, 1);
    }

    @Override
    public String title() {
        return perPixel ? "Source texels per pixel" : "Source texels per scene unit";
    }

    @Override
    public List<LegendEntry> legend() {
        return scale;
    }

    @Override
    public Tint paint(List<Use> uses) {
        String slot = uses.get(0).slot();
        return perPixel
                ? new Tint.TexelsPerPixel(slot, LegendEntry.inks(scale))
                : new Tint.TexelsPerUnit(slot, middle, LegendEntry.inks(scale));
    }
}
