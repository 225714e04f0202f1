package dev.mipscope.bench;

import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.gl.GlDevice;
import dev.mipscope.platform.OffscreenContext;
import dev.mipscope.platform.PlatformException;
import java.util.ArrayList;
import java.util.List;

/** A context, and a device that an engine is to take over and close. Closing fails if OpenGL reported an error. */
public record OffscreenGl(OffscreenContext context, Device device, List<String> errors) implements AutoCloseable {
    public static OffscreenGl open() throws PlatformException, DeviceUnavailableException {
        OffscreenContext context = OffscreenContext.open();
        List<String> errors = new ArrayList<>();
        return new OffscreenGl(context, GlDevice.open(context.functions(), errors::add), errors);
    }

    @Override
    public void close() {
        context.close();
        if (!errors.isEmpty()) {
            throw new IllegalStateException("OpenGL: " + errors.get(0));
        }
    }
}
