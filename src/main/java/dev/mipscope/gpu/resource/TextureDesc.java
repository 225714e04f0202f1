package dev.mipscope.gpu.resource;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.Set;

/**
 * Describes the storage of a texture: a mip chain to sample, which may be a cube map or an array, or a render target.
 */
public sealed interface TextureDesc {
    String label();

    MemoryClass memoryClass();

    Set<Usage> usage();

    /** Returns the width of the largest level. */
    int width();

    int height();

    default boolean isMultisampled() {
        return this instanceof Target target && target.samples() > 1;
    }

    /** Returns the texels' bytes, without whatever padding the driver adds. */
    long sizeBytes();

    /** A texture that is uploaded and then sampled. A one-channel format samples as grey. */
    record Sampled(String label, MipChain chain, boolean srgb, MemoryClass memoryClass, Set<Usage> usage)
            implements TextureDesc {
        public Sampled {
            usage = Set.copyOf(usage);
            memoryClass.check(label, usage, /* onGpu= */ true);
            if (usage.contains(Usage.AUTO_MIPMAP) && chain.format().isCompressed()) {
                throw ValidationRule.AUTO_MIPMAP_FORMAT.broken(label, "format=" + chain.format());
            }
        }

        public Sampled(String label, MipChain chain, boolean srgb) {
            this(label, chain, srgb, MemoryClass.MANAGED, Set.of());
        }

        @Override
        public int width() {
            return chain.width();
        }

        @Override
        public int height() {
            return chain.height();
        }

        @Override
        public long sizeBytes() {
            return chain.sizeBytes();
        }
    }

    /** A render target, whose memory class is always DEFAULT. A single-sample target can also be sampled. */
    record Target(String label, TargetFormat format, int width, int height, int samples) implements TextureDesc {
        @Override
        public MemoryClass memoryClass() {
            return MemoryClass.DEFAULT;
        }

        @Override
        public Set<Usage> usage() {
            return Set.of(format == TargetFormat.DEPTH32F ? Usage.DEPTH_STENCIL : Usage.RENDER_TARGET);
        }

        @Override
        public long sizeBytes() {
            return (long) format.texelBytes * width * height * samples;
        }
    }

    /** The format of a render target. None converts to or from sRGB automatically. */
    enum TargetFormat {
        RGBA8(4),
        RGBA16F(8),
        /** Two unsigned integers, which clear to 0 and cannot be blended or filtered. */
        RG32UI(8),
        DEPTH32F(4);

        private final int texelBytes;

        TargetFormat(int texelBytes) {
            this.texelBytes = texelBytes;
        }
    }

    /** Describes a DEFAULT texture of one level, which a {@code SystemImage} can update. */
    static TextureDesc rgba8(String label, int width, int height) {
        return new Sampled(
                label, new MipChain(TextureFormat.RGBA8, width, height, 1), false, MemoryClass.DEFAULT, Set.of());
    }
}
