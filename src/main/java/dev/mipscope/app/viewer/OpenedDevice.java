package dev.mipscope.app.viewer;

import dev.mipscope.base.PictureSize;
import dev.mipscope.console.output.Output;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.gl.GlDevice;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.platform.GlContext;
import dev.mipscope.platform.OffscreenContext;
import dev.mipscope.platform.PlatformException;
import dev.mipscope.platform.Window;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A device and the context under it. Closing closes only the context: the device goes to the engine, which closes it. */
public record OpenedDevice(
        DeviceKind kind, Device device, @Nullable GlContext context) implements AutoCloseable {
    private static final int MOST_GL_ERRORS_SHOWN = 20;

    /**
     * The system property that turns on OpenGL's debug output. That gives each error in the driver's own words, but
     * slows a threaded driver.
     */
    private static final String DEBUG_PROPERTY = "mipscope.glDebug";

    /** Opens the first device that works, and says in one line which it is and why the others did not. */
    public static OpenedDevice openAny(PictureSize size, Output output) {
        List<String> reasons = new ArrayList<>();
        for (DeviceKind kind : List.of(DeviceKind.WINDOW, DeviceKind.OFFSCREEN)) {
            try {
                OpenedDevice opened = open(kind, size, output);
                output.info("Device: " + kind + " (" + opened.device().caps().description() + ")."
                        + String.join("", reasons));
                return opened;
            } catch (DeviceUnavailableException e) {
                reasons.add(" No " + kind + (kind == DeviceKind.WINDOW ? "" : " context") + ": " + reason(e) + ".");
            }
        }
        output.info("Device: none, as no OpenGL can be had; streaming is simulated and nothing is drawn."
                + String.join("", reasons));
        return none();
    }

    public static OpenedDevice open(DeviceKind kind, PictureSize size, Output output)
            throws DeviceUnavailableException {
        return open(kind, size, eachOnce(output));
    }

    public static OpenedDevice open(DeviceKind kind, PictureSize size, Consumer<String> driverErrors)
            throws DeviceUnavailableException {
        if (kind == DeviceKind.NONE) {
            return none();
        }
        GlContext context;
        try {
            context = kind == DeviceKind.WINDOW
                    ? Window.open("Mipscope", size.width(), size.height())
                    : OffscreenContext.open();
        } catch (PlatformException e) {
            throw new DeviceUnavailableException(String.valueOf(e.getMessage()));
        }
        try {
            GlDevice device = System.getProperty(DEBUG_PROPERTY) == null
                    ? GlDevice.open(context.functions(), driverErrors)
                    : GlDevice.openWithDebugOutput(context.functions(), driverErrors);
            return new OpenedDevice(kind, device, context);
        } catch (DeviceUnavailableException e) {
            context.close();
            throw e;
        }
    }

    public static String reason(DeviceUnavailableException e) {
        return String.valueOf(e.getMessage()).replaceFirst("\\.$", "");
    }

    void remakeContext() throws DeviceUnavailableException {
        try {
            if (context != null) {
                context.remake();
            }
        } catch (PlatformException e) {
            throw new DeviceUnavailableException(String.valueOf(e.getMessage()));
        }
    }

    Optional<Window> window() {
        return context instanceof Window window ? Optional.of(window) : Optional.empty();
    }

    @Override
    public void close() {
        if (context != null) {
            context.close();
        }
    }

    private static OpenedDevice none() {
        return new OpenedDevice(DeviceKind.NONE, new NoneDevice(), null);
    }

    /** Returns a sink that prints each OpenGL error once, because an error in drawing recurs every frame. */
    private static Consumer<String> eachOnce(Output output) {
        Set<String> said = new HashSet<>();
        return message -> {
            if (said.size() < MOST_GL_ERRORS_SHOWN && said.add(message)) {
                output.error("OpenGL: " + message);
            }
        };
    }
}
