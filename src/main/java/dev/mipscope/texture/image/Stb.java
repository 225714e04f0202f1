package dev.mipscope.texture.image;

import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.FloatEncoding;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.MipLevelData;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import org.lwjgl.stb.STBImage;
import org.lwjgl.system.MemoryUtil;

/** Decodes with stb_image, which lets a damaged file through as a half-grey picture unless a check comes first. */
final class Stb {

    private Stb() {}

    /** Decodes an image into {@code target}, after {@code check} has validated the whole file. */
    static void decode(ImageKind kind, ImageBytes image, ImageBytes.BufferReader check, MipLevelData target)
            throws ImageException {
        image.load(0, (int) image.sizeBytes(), file -> {
            check.read(file.duplicate());
            // The size is compared first, so that stb never allocates for a size that has not passed the limits.
            checkSize(kind, file, target);
            if (target.format() == TextureFormat.RGBA16F) {
                decodeFloats(kind, file, target);
            } else {
                decodeBytes(kind, file, target);
            }
        });
    }

    private static void checkSize(ImageKind kind, ByteBuffer file, MipLevelData target) throws ImageException {
        int[] width = new int[1];
        int[] height = new int[1];
        if (!STBImage.stbi_info_from_memory(file, width, height, new int[1])) {
            throw failure(kind);
        }
        if (width[0] != target.width() || height[0] != target.height()) {
            throw kind.damaged("it states two sizes");
        }
    }

    private static void decodeBytes(ImageKind kind, ByteBuffer file, MipLevelData target) throws ImageException {
        ByteBuffer rgba = STBImage.stbi_load_from_memory(file, new int[1], new int[1], new int[1], 4);
        if (rgba == null) {
            throw failure(kind);
        }
        target.data().put(0, rgba, 0, rgba.limit());
        STBImage.stbi_image_free(rgba);
    }

    private static void decodeFloats(ImageKind kind, ByteBuffer file, MipLevelData target) throws ImageException {
        FloatBuffer rgb = STBImage.stbi_loadf_from_memory(file, new int[1], new int[1], new int[1], 3);
        if (rgb == null) {
            throw failure(kind);
        }
        FloatEncoding.singles(3).decode(MemoryUtil.memByteBuffer(rgb), target);
        STBImage.stbi_image_free(rgb);
    }

    private static ImageException failure(ImageKind kind) {
        return new ImageException("the " + kind + " cannot be decoded (" + STBImage.stbi_failure_reason() + ")");
    }
}
