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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An RGBA8 image that a canvas can draw. Its texels are kept in RAM, from which its GPU texture is updated, and made
 * again after a device reset. Owned by the device's thread.
 */
public final class CanvasImage implements DeviceResetListener, AutoCloseable {
    private record OnGpu(TextureHandle texture, Descriptor view) {}

    private final Gpu gpu;
    private final String label;
    private final int width;
    private final int height;
    private final SystemImage image;
    private @Nullable OnGpu onGpu;

    public CanvasImage(Gpu gpu, String label, int width, int height) throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        this.label = label;
        this.width = width;
        this.height = height;
        onGpu = createTexture();
        image = new SystemImage(gpu, label + " texels", width, height, MemoryClass.SYSTEMMEM, Usage.DYNAMIC);
        gpu.addResetListener(this);
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    /** Returns rows to write to. The next canvas that draws the image uploads them. */
    public ByteBuffer lockRows(int firstRow, int rowCount) {
        return image.lockRows(firstRow, rowCount);
    }

    /** Records the upload of the rows that have changed. Call it outside a pass. */
    void upload(CommandList list) throws OutOfDeviceMemoryException {
        if (onGpu == null) {
            onGpu = createTexture();
            image.markAllDirty();
        }
        image.updateTexture(list, onGpu.texture());
    }

    /** Returns the texture's view. Call {@link #upload} first. */
    Descriptor view() {
        return Objects.requireNonNull(onGpu).view();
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
        gpu.removeResetListener(this);
    }

    private OnGpu createTexture() throws OutOfDeviceMemoryException {
        TextureHandle texture = gpu.device().createTexture(TextureDesc.rgba8(label, width, height));
        return new OnGpu(texture, gpu.descriptors().shaderResources().allocate(texture));
    }
}
