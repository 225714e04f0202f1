package dev.mipscope.streaming.policy;

import dev.mipscope.api.TextureShape;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.ManagedImage;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The images that are sampled while a texture has no mips at all. They are tiny, shared, and outside the pool. */
public final class Placeholders implements AutoCloseable {
    private static final int CHECKS_SIDE = 32;
    private static final int CHECK_TEXELS = 4;
    private static final int DARK_CHECK_RGB = 0x101010;

    private enum Pattern {
        GREY(0x404040),
        FLAT_NORMAL(0x8080FF),
        ROUGH_DIELECTRIC(0xFFFF00),
        CHECKS(0xFF00FF);

        private final int rgb;

        Pattern(int rgb) {
            this.rgb = rgb;
        }
    }

    private record Key(Pattern pattern, TextureShape shape) {}

    private final Gpu gpu;
    private final Map<Key, ManagedImage> images = new LinkedHashMap<>();

    public Placeholders(Gpu gpu) throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        // The chequered placeholders are made only when needed, because a driver may compile shaders to generate their
        // mips.
        for (Pattern pattern : List.of(Pattern.GREY, Pattern.FLAT_NORMAL, Pattern.ROUGH_DIELECTRIC)) {
            image(new Key(pattern, TextureShape.FLAT));
        }
    }

    /**
     * Returns a placeholder. A colour map that failed gets a magenta chequerboard, so that it is noticed. Other maps
     * stay neutral, as a chequerboard would wreck the lighting. Placeholders for cube maps and arrays are made when
     * first needed.
     */
    public TextureHandle of(TextureSpec spec, boolean failed) {
        Pattern pattern =
                switch (spec.look()) {
                    case COLOR -> failed ? Pattern.CHECKS : Pattern.GREY;
                    case NORMAL -> Pattern.FLAT_NORMAL;
                    case DATA -> Pattern.ROUGH_DIELECTRIC;
                };
        try {
            return image(new Key(pattern, spec.source().chain().layers().shape()))
                    .texture();
        } catch (OutOfDeviceMemoryException e) {
            // The flat placeholders always exist. A shader that expects a cube map or an array reads black from one.
            return Objects.requireNonNull(
                            images.get(new Key(pattern == Pattern.CHECKS ? Pattern.GREY : pattern, TextureShape.FLAT)))
                    .texture();
        }
    }

    @Override
    public void close() {
        images.values().forEach(ManagedImage::close);
    }

    private ManagedImage image(Key key) throws OutOfDeviceMemoryException {
        ManagedImage image = images.get(key);
        if (image == null) {
            int side = key.pattern() == Pattern.CHECKS ? CHECKS_SIDE : 1;
            // An array needs only one layer, since a read past its last layer gets the last.
            Layers layers = key.shape() == TextureShape.CUBE ? Layers.CUBE : new Layers(key.shape(), 1);
            ByteBuffer texels = ByteBuffer.allocate(side * side * layers.count() * 4);
            for (int i = 0; texels.hasRemaining(); i++) {
                int column = i % side / CHECK_TEXELS;
                int row = i / side % side / CHECK_TEXELS;
                int rgb = (column + row) % 2 == 0 ? key.pattern().rgb : DARK_CHECK_RGB;
                texels.putInt(rgb << Byte.SIZE | 0xFF);
            }
            image = new ManagedImage(
                    gpu,
                    "placeholder",
                    MipChain.full(TextureFormat.RGBA8, side, side).withLayers(layers),
                    texels.array());
            images.put(key, image);
        }
        return image;
    }
}
