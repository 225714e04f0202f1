package dev.mipscope.app.demo.paint;

import dev.mipscope.overlay.paint.Typeface;
import java.nio.ByteBuffer;
import org.lwjgl.stb.STBTruetype;

/** Writes monospaced text on a picture, in the picture's units. It holds native memory, and belongs to one thread. */
final class Lettering implements AutoCloseable {
    private static final double ADVANCE_EMS = 0.6;
    private static final double LINE_EMS = 1.35;

    private final PaintedImage picture;
    private final Typeface typeface = new Typeface("Bold");

    Lettering(PaintedImage picture) {
        this.picture = picture;
    }

    /** Writes centred lines, wrapped at spaces to fit a width, and returns the y coordinate below them. */
    double paragraph(String text, double top, double width, double em, int color) {
        int columns = (int) (width / (em * ADVANCE_EMS));
        double y = top;
        for (int start = 0; start < text.length(); y += em * LINE_EMS) {
            int end = text.length() - start <= columns ? text.length() : text.lastIndexOf(' ', start + columns);
            line(text.substring(start, end), 0.5 - (end - start) * em * ADVANCE_EMS / 2, y + em, em, color);
            start = end + 1;
        }
        return y;
    }

    private void line(String text, double left, double baseline, double em, int color) {
        float scale = STBTruetype.stbtt_ScaleForMappingEmToPixels(typeface.font(), (float) (em * picture.width()));
        int[] width = new int[1];
        int[] height = new int[1];
        int[] offsetX = new int[1];
        int[] offsetY = new int[1];
        for (int i = 0; i < text.length(); i++) {
            ByteBuffer glyph = STBTruetype.stbtt_GetCodepointBitmap(
                    typeface.font(), scale, scale, text.charAt(i), width, height, offsetX, offsetY);
            if (glyph != null) {
                int x = (int) Math.round((left + i * em * ADVANCE_EMS) * picture.width()) + offsetX[0];
                int y = (int) Math.round(baseline * picture.width()) + offsetY[0];
                for (int texel = 0; texel < width[0] * height[0]; texel++) {
                    double coverage = Byte.toUnsignedInt(glyph.get(texel)) / 255.0;
                    picture.blend(x + texel % width[0], y + texel / width[0], color, coverage);
                }
                STBTruetype.stbtt_FreeBitmap(glyph);
            }
        }
    }

    @Override
    public void close() {
        typeface.close();
    }
}
