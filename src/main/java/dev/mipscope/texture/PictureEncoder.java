package dev.mipscope.texture;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.lwjgl.stb.STBIWriteCallback;
import org.lwjgl.stb.STBImageWrite;
import org.lwjgl.system.MemoryUtil;

/**
 * Encodes an RGBA8 picture as a PNG or a JPEG. The picture starts at a buffer's position, with its top row first. The
 * result is empty if memory runs out. Any thread may call it.
 */
public final class PictureEncoder {
    private PictureEncoder() {}

    /** Returns a PNG of the picture's first three or four channels. */
    public static Optional<byte[]> png(int width, int height, int channels, ByteBuffer rgba) {
        return encode(
                width * height,
                channels,
                rgba,
                (sink, texels) -> STBImageWrite.stbi_write_png_to_func(
                        sink, 0, width, height, channels, texels, channels * width));
    }

    /** Returns a JPEG, which has no alpha, with a quality from 1 to 100. */
    public static Optional<byte[]> jpeg(int width, int height, int quality, ByteBuffer rgba) {
        return encode(
                width * height,
                3,
                rgba,
                (sink, texels) ->
                        STBImageWrite.stbi_write_jpg_to_func(sink, 0, width, height, 3, texels, quality) != 0);
    }

    private static Optional<byte[]> encode(
            int texelCount, int channels, ByteBuffer rgba, BiPredicate<STBIWriteCallback, ByteBuffer> writer) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ByteBuffer packed = MemoryUtil.memAlloc(channels * texelCount);
        try (STBIWriteCallback sink = STBIWriteCallback.create((context, data, size) -> {
            byte[] bytes = new byte[size];
            STBIWriteCallback.getData(data, size).get(bytes);
            file.writeBytes(bytes);
        })) {
            for (int texel = 0; texel < texelCount; texel++) {
                for (int channel = 0; channel < channels; channel++) {
                    packed.put(channels * texel + channel, rgba.get(rgba.position() + 4 * texel + channel));
                }
            }
            return writer.test(sink, packed) ? Optional.of(file.toByteArray()) : Optional.empty();
        } finally {
            NativeBuffers.free(packed);
        }
    }
}
