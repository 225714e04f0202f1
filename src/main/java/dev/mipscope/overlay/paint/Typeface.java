package dev.mipscope.overlay.paint;

import static org.lwjgl.stb.STBTruetype.stbtt_FindGlyphIndex;
import static org.lwjgl.stb.STBTruetype.stbtt_GetCodepointBox;
import static org.lwjgl.stb.STBTruetype.stbtt_GetCodepointHMetrics;
import static org.lwjgl.stb.STBTruetype.stbtt_GetGlyphBitmapBox;
import static org.lwjgl.stb.STBTruetype.stbtt_InitFont;
import static org.lwjgl.stb.STBTruetype.stbtt_MakeGlyphBitmap;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.lwjgl.stb.STBTTFontinfo;
import org.lwjgl.system.MemoryUtil;

/** One weight of JetBrains Mono, rasterised by stb_truetype. */
public final class Typeface implements AutoCloseable {
    /** A glyph's coverage, top row first. {@code left} and {@code top} are measured from the pen on the baseline. */
    record Bitmap(int left, int top, int width, int height, ByteBuffer coverage) {}

    /** The font file, which stb reads for as long as the face is used. */
    private final ByteBuffer file;

    private final STBTTFontinfo font;
    private final int advanceUnits;
    private final int xHeightUnits;

    /** Loads a weight, which is "Regular" or "Bold". */
    public Typeface(String weight) {
        String resource = "com/formdev/flatlaf/fonts/jetbrains_mono/JetBrainsMono-" + weight + ".ttf";
        try (InputStream in =
                Objects.requireNonNull(Typeface.class.getClassLoader().getResourceAsStream(resource), resource)) {
            byte[] bytes = in.readAllBytes();
            file = MemoryUtil.memAlloc(bytes.length).put(bytes).flip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        font = STBTTFontinfo.malloc();
        if (!stbtt_InitFont(font, file)) {
            throw new IllegalStateException("not a font: resource=" + resource);
        }
        int[] units = new int[1];
        stbtt_GetCodepointHMetrics(font, 'x', units, null);
        advanceUnits = units[0];
        stbtt_GetCodepointBox(font, 'x', null, null, null, units);
        xHeightUnits = units[0];
    }

    /** Returns stb's font, which is valid until this is closed. */
    public STBTTFontinfo font() {
        return font;
    }

    /** Returns a character's glyph index, or 0, which is the missing-glyph box. */
    int glyphIndex(int codePoint) {
        return stbtt_FindGlyphIndex(font, codePoint);
    }

    Bitmap rasterise(int glyphIndex, int cellWidthPixels) {
        float scaleX = (float) cellWidthPixels / advanceUnits;
        // stb does no hinting. Snapping the x-height to a pixel edge gives most of the benefit.
        float scaleY = (float) Math.ceil(xHeightUnits * scaleX - 0.25f) / xHeightUnits;
        int[] left = new int[1];
        int[] top = new int[1];
        int[] right = new int[1];
        int[] bottom = new int[1];
        stbtt_GetGlyphBitmapBox(font, glyphIndex, scaleX, scaleY, left, top, right, bottom);
        int width = right[0] - left[0];
        int height = bottom[0] - top[0];
        ByteBuffer coverage = ByteBuffer.allocateDirect(width * height);
        stbtt_MakeGlyphBitmap(font, coverage, width, height, width, scaleX, scaleY, glyphIndex);
        return new Bitmap(left[0], top[0], width, height, coverage);
    }

    @Override
    public void close() {
        font.free();
        // The cast chooses the only overload that LWJGL 3.3.3 has, as a host may use that version.
        MemoryUtil.memFree((Buffer) file);
    }
}
