package dev.mipscope.texture.image;

import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.texel.HalfFloats;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.MipLevelData;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import org.lwjgl.stb.STBImage;

/** Decodes with stb_image, which lets a damaged file through as a half-grey picture unless a check comes first. */
final class Stb {
    /** Validates the whole file before it is decoded. */
    @FunctionalInterface
    interface Check {
        void run(ByteBuffer file) throws ImageException;
    }

    private Stb() {}

    static void decode(ImageKind kind, ImageBytes image, Check check, MipLevelData target) throws ImageException {
        ByteBuffer file = image.load(0, (int) image.sizeBytes());
        try {
            check.run(file.duplicate());
            int[] width = new int[1];
            int[] height = new int[1];
            // The size is compared first, so that stb never allocates for a size that has not passed the limits.
            if (!STBImage.stbi_info_from_memory(file, width, height, new int[1])) {
                throw failure(kind);
            }
            if (width[0] != target.width() || height[0] != target.height()) {
                throw kind.damaged("it states two sizes");
            }
            if (target.format() == TextureFormat.RGBA16F) {
                decodeFloats(kind, file, target);
                return;
            }
            ByteBuffer rgba = STBImage.stbi_load_from_memory(file, width, height, new int[1], 4);
            if (rgba == null) {
                throw failure(kind);
            }
            target.data().put(0, rgba, 0, rgba.limit());
            STBImage.stbi_image_free(rgba);
        } finally {
            NativeBuffers.free(file);
        }
    }

    private static void decodeFloats(ImageKind kind, ByteBuffer file, MipLevelData target) throws ImageException {
        FloatBuffer rgb = STBImage.stbi_loadf_from_memory(file, new int[1], new int[1], new int[1], 3);
        if (rgb == null) {
            throw failure(kind);
        }
        for (int texel = 0; texel < target.texelCount(); texel++) {
            for (int channel = 0; channel < 4; channel++) {
                float value = channel == 3 ? 1 : rgb.get(3 * texel + channel);
                target.data().putShort(8 * texel + 2 * channel, HalfFloats.of(value));
            }
        }
        STBImage.stbi_image_free(rgb);
    }

    private static ImageException failure(ImageKind kind) {
        return new ImageException("the " + kind + " cannot be decoded (" + STBImage.stbi_failure_reason() + ")");
    }
}
