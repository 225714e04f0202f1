package dev.mipscope.overlay.paint;

import dev.mipscope.console.text.Style;

/** The overlay's colours, as display-encoded 0xRRGGBBAA. */
public final class OverlayColors {
    public static final int TEXT = 0xd5dae3ff;
    public static final int BRIGHT = 0xffffffff;
    public static final int DIM = 0x939db0ff;
    public static final int ACCENT = 0x6cc4f5ff;
    public static final int GOOD = 0x7fd692ff;
    public static final int WARNING = 0xf0c264ff;
    public static final int ERROR = 0xff5c5cff;

    /** The opaque background of the loading screen and the texture viewer. */
    public static final int BACKDROP = 0x10131aff;

    public static final int CONSOLE = 0x10131af2;
    public static final int CARD = 0x10131ae0;

    /** The background of buttons, toolbars, menus and the input line. */
    public static final int RAISED = 0x1c212dff;

    public static final int EDGE = 0xffffff26;

    /** The highlight on a chosen row or button. */
    public static final int SELECTION = 0x6cc4f533;

    public static final int SELECTED_TEXT = 0x6cc4f559;
    public static final int SHADOW = 0x00000080;

    private OverlayColors() {}

    public static int of(Style style) {
        return switch (style) {
            case PLAIN -> TEXT;
            case HEADING -> BRIGHT;
            case DIM -> DIM;
            case NAME -> ACCENT;
            case GOOD -> GOOD;
            case WARNING -> WARNING;
            case ERROR -> ERROR;
        };
    }
}
