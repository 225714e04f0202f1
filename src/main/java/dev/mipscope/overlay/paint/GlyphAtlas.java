package dev.mipscope.overlay.paint;

import dev.mipscope.gpu.DeviceResetListener;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.SystemImage;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.gpu.resource.Usage;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The glyphs of one text size, each rasterised when first shown and packed into the rows of a SYSTEMMEM image, from which
 * a DEFAULT texture is updated. Owned by the device's thread.
 */
final class GlyphAtlas implements DeviceResetListener, AutoCloseable {
    private record OnGpu(TextureHandle texture, Descriptor view) {}

    record Glyph(int atlasX, int atlasY, int width, int height, int left, int top) {}

    private static final int SIDE_CELLS = 64;
    /** Letters, punctuation and arrows lie below this code point, and are looked up in an array to avoid boxing. */
    private static final int COMMON_CODE_POINTS = 0x2200;

    private final Gpu gpu;
    private final Typeface regular;
    private final Typeface bold;
    private final int cellWidthPixels;
    private final int side;
    private final SystemImage image;
    private final @Nullable Glyph[] common = new Glyph[2 * COMMON_CODE_POINTS];
    private final Map<Integer, Glyph> byGlyphIndex = new HashMap<>();
    private final Glyph missing;
    private int penX;
    private int shelfTop;
    private int shelfBottom;
    private @Nullable OnGpu onGpu;
    private boolean full;

    GlyphAtlas(Gpu gpu, Typeface regular, Typeface bold, int cellWidthPixels) throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        this.regular = regular;
        this.bold = bold;
        this.cellWidthPixels = cellWidthPixels;
        side = SIDE_CELLS * cellWidthPixels;
        onGpu = createTexture();
        image = SystemImage.rgba8(gpu, "font glyphs", side, side, MemoryClass.SYSTEMMEM, Usage.DYNAMIC);
        missing = place(regular.rasterise(0, cellWidthPixels));
        gpu.addOwner(this);
    }

    int cellWidthPixels() {
        return cellWidthPixels;
    }

    /** Returns the atlas texture's view. Call {@link #upload} first. */
    Descriptor view() {
        return Objects.requireNonNull(onGpu).view();
    }

    boolean isFull() {
        return full;
    }

    Glyph glyph(int codePoint, boolean isBold) {
        if (codePoint >= COMMON_CODE_POINTS) {
            return find(codePoint, isBold);
        }
        int slot = 2 * codePoint + (isBold ? 1 : 0);
        Glyph glyph = common[slot];
        if (glyph == null) {
            glyph = find(codePoint, isBold);
            common[slot] = glyph;
        }
        return glyph;
    }

    /** Records the upload of the rows that gained glyphs. Call it outside a pass. */
    void upload(CommandList list) throws OutOfDeviceMemoryException {
        if (onGpu == null) {
            onGpu = createTexture();
            image.markAllDirty();
        }
        image.updateTexture(list, onGpu.texture());
    }

    @Override
    public void beforeReset() {
        OnGpu old = onGpu;
        if (old != null) {
            onGpu = null;
            gpu.timeline().retire(() -> {
                gpu.descriptors().shaderResources().free(old.view());
                gpu.device().destroy(old.texture());
            });
        }
    }

    @Override
    public void close() {
        beforeReset();
        image.close();
        gpu.removeOwner(this);
    }

    private OnGpu createTexture() throws OutOfDeviceMemoryException {
        TextureHandle texture = gpu.device().createTexture(TextureDesc.rgba8("font", side, side));
        return new OnGpu(texture, gpu.descriptors().shaderResources().allocate(texture));
    }

    private Glyph find(int codePoint, boolean isBold) {
        Typeface face = isBold ? bold : regular;
        int index = face.glyphIndex(codePoint);
        int key = isBold ? -index : index;
        Glyph glyph = index == 0 ? missing : byGlyphIndex.get(key);
        if (glyph == null) {
            Typeface.Bitmap bitmap = face.rasterise(index, cellWidthPixels);
            if (penX + bitmap.width() > side) {
                penX = 0;
                shelfTop = shelfBottom;
            }
            full |= shelfTop + bitmap.height() > side;
            glyph = full ? missing : place(bitmap);
            byGlyphIndex.put(key, glyph);
        }
        return glyph;
    }

    private Glyph place(Typeface.Bitmap bitmap) {
        ByteBuffer rows = image.lockRows(0, shelfTop, bitmap.height());
        for (int y = 0; y < bitmap.height(); y++) {
            for (int x = 0; x < bitmap.width(); x++) {
                int coverage = bitmap.coverage().get(y * bitmap.width() + x) & 0xff;
                rows.putInt((y * side + penX + x) * Integer.BYTES, coverage * 0x01010101);
            }
        }
        Glyph glyph = new Glyph(penX, shelfTop, bitmap.width(), bitmap.height(), bitmap.left(), bitmap.top());
        penX += bitmap.width();
        shelfBottom = Math.max(shelfBottom, shelfTop + bitmap.height());

        return glyph;
    }
}
