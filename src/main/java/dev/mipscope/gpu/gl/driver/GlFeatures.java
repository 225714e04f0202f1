package dev.mipscope.gpu.gl.driver;

import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.DeviceFeature;

/**
 * The features and quirks of one context, probed once by {@link GlDriver}.
 *
 * @param caps the part that the layers above the device can see
 * @param hasGlsl330 false in a 3.2 context, which has GLSL 1.50 and the rest of 3.30 as extensions
 * @param hasDebugOutput whether there are labels, debug groups and a callback for errors
 * @param hasViewportArray whether a host can have several viewports
 * @param indexedBlend how a host can give each draw buffer a blend function of its own
 * @param timestampBits how many bits a timestamp has before it wraps; 0 if there are no timestamps, as on macOS
 * @param erasesOnSuspend whether render targets may lose their content while the machine sleeps, as NVIDIA's do
 */
public record GlFeatures(
        DeviceCaps caps,
        boolean hasGlsl330,
        boolean hasDebugOutput,
        boolean hasViewportArray,
        IndexedBlend indexedBlend,
        int timestampBits,
        boolean erasesOnSuspend) {

    /**
     * Where blend functions for each draw buffer come from: nowhere, {@code ARB_draw_buffers_blend}, or OpenGL 4.0. The
     * extension's functions have other names than the core ones.
     */
    public enum IndexedBlend {
        NONE,
        EXTENSION,
        CORE
    }

    public boolean has(DeviceFeature feature) {
        return caps.has(feature);
    }
}
