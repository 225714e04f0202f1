package dev.mipscope.gpu;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.MemoryClass;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.gpu.resource.Usage;
import dev.mipscope.gpu.resource.ValidationRule;
import dev.mipscope.texture.MipChain;
import java.nio.ByteBuffer;
import java.util.Set;

/**
 * A small texture with automatically generated mips, which is refilled from a copy in RAM after a device reset. Owned
 * by the device's thread.
 */
public final class ManagedImage implements DeviceResetListener, AutoCloseable {
    private final Gpu gpu;
    private final byte[] rgba;
    private final int rows;
    private final TextureHandle texture;

    /** Creates an image with a full RGBA8 chain. It keeps {@code rgba}, its linear texels, which must not change afterwards. */
    public ManagedImage(Gpu gpu, String label, MipChain chain, byte[] rgba) throws OutOfDeviceMemoryException {
        if (rgba.length != chain.levelBytes(0)) {
            throw ValidationRule.SHAPES_DIFFER.broken(
                    label, "bytes=" + rgba.length + " width=" + chain.width() + " height=" + chain.height());
        }
        this.gpu = gpu;
        this.rgba = rgba;
        this.rows = chain.blockRows(0);
        this.texture = gpu.device()
                .createTexture(
                        new TextureDesc.Sampled(label, chain, false, MemoryClass.MANAGED, Set.of(Usage.AUTO_MIPMAP)));
        fill();
        gpu.addResetListener(this);
    }

    /** Returns the texture, which is always in SHADER_READ and keeps its handle across resets. */
    public TextureHandle texture() {
        return texture;
    }

    @Override
    public void afterReset() {
        fill();
    }

    @Override
    public void close() {
        gpu.removeResetListener(this);
        gpu.destroyBehindFence(texture);
    }

    private void fill() {
        CommandList list = new CommandList("managed image");
        gpu.frameData().recordUpload(list, ByteBuffer.wrap(rgba), texture, 0, rows);
        gpu.submit(list);
    }
}
