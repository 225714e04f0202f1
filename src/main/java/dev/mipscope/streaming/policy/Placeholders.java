package dev.mipscope.streaming.policy;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.ManagedImage;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.TextureHandle;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** The images that are sampled while a texture has no mips at all. They are tiny, shared, and outside the pool. */
public final class Placeholders implements AutoCloseable {
    private final ManagedImage grey;
    private final ManagedImage flatNormal;
    private final ManagedImage roughDielectric;
    private final ManagedImage checks;

    public Placeholders(Gpu gpu) throws OutOfDeviceMemoryException {
        grey = make(gpu, 1, (x, y) -> 0x404040);
        flatNormal = make(gpu, 1, (x, y) -> 0x8080FF);
        roughDielectric = make(gpu, 1, (x, y) -> 0xFFFF00);
        checks = make(gpu, 32, (x, y) -> (x / 4 + y / 4) % 2 == 0 ? 0xFF00FF : 0x101010);
    }

    /**
     * Returns a placeholder. A colour map that failed gets magenta checks, so that it is noticed. Other maps stay
     * neutral, as checks would wreck the lighting.
     */
    public TextureHandle of(TextureSpec.Look look, boolean failed) {
        ManagedImage image =
                switch (look) {
                    case COLOR -> failed ? checks : grey;
                    case NORMAL -> flatNormal;
                    case DATA -> roughDielectric;
                };
        return image.texture();
    }

    private static ManagedImage make(Gpu gpu, int side, IntBinaryOperator rgbAt) throws OutOfDeviceMemoryException {
        ByteBuffer texels = ByteBuffer.allocate(side * side * 4);
        for (int i = 0; i < side * side; i++) {
            int rgb = rgbAt.applyAsInt(i % side, i / side);
            texels.put((byte) (rgb >> 16))
                    .put((byte) (rgb >> 8))
                    .put((byte) rgb)
                    .put((byte) 0xFF);
        }
        return new ManagedImage(gpu, "placeholder", side, side, texels.array());
    }

    @Override
    public void close() {
        List.of(grey, flatNormal, roughDielectric, checks).forEach(ManagedImage::close);
    }
}
