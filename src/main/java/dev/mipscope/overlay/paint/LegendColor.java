package dev.mipscope.overlay.paint;

import java.util.List;

/**
 * Seven colours for scales and legends, darkest first. Each is clearly lighter than the one before, and they run from
 * blue to yellow, so they stay apart for every kind of colour blindness and in grey.
 */
public enum LegendColor {
    NAVY(0x262b80, "navy"),
    BLUE(0x2050c8, "blue"),
    STEEL(0x2080b8, "steel blue"),
    GREY(0x969696, "grey"),
    ORANGE(0xfca038, "orange"),
    YELLOW(0xfcd838, "yellow"),
    CREAM(0xfffce0, "cream");

    public static final List<LegendColor> ALL = List.of(values());

    private final int rgb;
    private final String colorName;

    LegendColor(int rgb, String colorName) {
        this.rgb = rgb;
        this.colorName = colorName;
    }

    /** Display-encoded 0xRRGGBB. */
    public int rgb() {
        return rgb;
    }

    public int rgba() {
        return rgb << 8 | 0xff;
    }

    public String colorName() {
        return colorName;
    }
}
