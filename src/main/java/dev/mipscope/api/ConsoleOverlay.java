package dev.mipscope.api;

/**
 * The live panels that {@code Stat} commands switch on, and the drop-down console. Get it from {@link Mipscope#overlay}.
 * Only Mipscope implements this.
 */
public interface ConsoleOverlay {
    /** The keys that edit the console's line. More may be added. */
    enum Key {
        /** Moves the cursor back. */
        LEFT,
        /** Moves the cursor on. */
        RIGHT,
        /** Moves the cursor to the start. */
        HOME,
        /** Moves the cursor to the end. */
        END,
        /** Deletes before the cursor. */
        BACKSPACE,
        /** Deletes after the cursor. */
        DELETE,
        /** Recalls an earlier line. */
        UP,
        /** Recalls a later line. */
        DOWN,
        /** Scrolls to earlier output. */
        PAGE_UP,
        /** Scrolls to later output. */
        PAGE_DOWN,
        /** Completes the word. */
        TAB,
        /** Runs the line in the next update. */
        ENTER,
        /** Cancels a running command, or else clears the line, or else closes the console. */
        ESCAPE
    }

    /**
     * Blends the open panels and the console over the bound draw framebuffer. Call it last in a frame.
     *
     * @param width the framebuffer's width in pixels
     * @param height the framebuffer's height in pixels
     * @param scale the display's pixels for each point; 1 on most screens
     */
    void draw(int width, int height, float scale);

    /** Opens the drop-down console, or closes it. */
    void toggleConsole();

    /** Returns whether the console is open, and so should get the keyboard. While it is closed it ignores input. */
    boolean isConsoleOpen();

    /** Inserts typed or pasted text at the cursor. A line end in the text runs the line, as Enter does. */
    void type(String text);

    /** Handles a key that went down or repeats. */
    void press(Key key);
}
