package dev.mipscope.base;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The size of a rendered frame, in pixels. */
public record PictureSize(int width, int height) {
    public static final int MAX_SIDE = 8192;
    public static final PictureSize DEFAULT = new PictureSize(1280, 720);

    private static final Pattern SIZE = Pattern.compile("\\s*(\\d{1,9})\\s*[xX×]\\s*(\\d{1,9})\\s*");

    /** Reads a size such as 1280x720. The message of the exception says what is wrong with any other text. */
    public static PictureSize parse(String text) throws IllegalArgumentException {
        Matcher parts = SIZE.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("'" + text + "' is not a size such as 1280x720");
        }
        PictureSize size = new PictureSize(Integer.parseInt(parts.group(1)), Integer.parseInt(parts.group(2)));
        if (Math.min(size.width(), size.height()) < 1 || Math.max(size.width(), size.height()) > MAX_SIDE) {
            throw new IllegalArgumentException("each side of '" + text + "' must be from 1 to " + MAX_SIDE);
        }
        return size;
    }

    @Override
    public String toString() {
        return width + "x" + height;
    }
}
