package dev.mipscope.gpu.gl.driver;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.gl.driver.GlFeatures.IndexedBlend;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL45C;
import org.lwjgl.opengl.GL46C;
import org.lwjgl.opengl.GLCapabilities;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.FunctionProvider;

/**
 * Loads the current context's functions, checks that it has what is needed, and probes its features. A feature counts
 * whether it comes with the version or as an extension, because some drivers give exactly the version that is asked
 * for.
 */
public final class GlDriver {
    private static final List<String> SOFTWARE_RENDERERS = List.of(
            "llvmpipe", "softpipe", "swiftshader", "software rasterizer", "software renderer", "basic render driver");

    private GlDriver() {}

    /** Loads and probes the current context. The features in {@code unused} count as lacking. */
    public static GlFeatures load(FunctionProvider functions, Set<DeviceFeature> unused)
            throws DeviceUnavailableException {
        return probe(loadFunctions(functions), unused);
    }

    /** Probes a host's context, whose functions the host has already loaded. */
    public static GlFeatures join() throws DeviceUnavailableException {
        try {
            return probe(GL.getCapabilities(), Set.of());
        } catch (IllegalStateException e) {
            throw noContext();
        }
    }

    private static DeviceUnavailableException noContext() {
        return new DeviceUnavailableException("No OpenGL context is current on thread="
                + Thread.currentThread().getName() + ", or GL.createCapabilities has not been called there");
    }

    private static GlFeatures probe(GLCapabilities gl, Set<DeviceFeature> unused) throws DeviceUnavailableException {
        String renderer = String.valueOf(glGetString(GL_RENDERER));
        String version = glGetString(GL_VERSION);
        if (version == null) {
            throw noContext();
        }
        boolean debugOutput = gl.OpenGL43 || gl.GL_KHR_debug;
        if (!gl.OpenGL33 && !hasRestOf33(gl)) {
            throw new DeviceUnavailableException("OpenGL 3.3 is needed, but " + renderer + " offers only " + version);
        }
        if (!gl.GL_EXT_texture_compression_s3tc) {
            throw new DeviceUnavailableException(
                    renderer + " lacks S3TC texture compression (GL_EXT_texture_compression_s3tc)");
        }
        if (!gl.GL_EXT_texture_sRGB && !DriverTrials.acceptsSrgbS3tc(debugOutput)) {
            throw new DeviceUnavailableException(renderer + " lacks sRGB S3TC textures (GL_EXT_texture_sRGB)");
        }
        boolean anisotropic =
                gl.OpenGL46 || gl.GL_ARB_texture_filter_anisotropic || gl.GL_EXT_texture_filter_anisotropic;
        DeviceCaps caps = new DeviceCaps(
                renderer + ", OpenGL " + version,
                true,
                SOFTWARE_RENDERERS.stream().anyMatch(renderer.toLowerCase(Locale.ROOT)::contains),
                glGetInteger(GL_MAX_TEXTURE_SIZE),
                anisotropic ? (int) glGetFloat(GL46C.GL_MAX_TEXTURE_MAX_ANISOTROPY) : 1,
                maxSamples(),
                glGetInteger(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT),
                reportsLoss(gl),
                newerFeatures(gl, debugOutput, unused));
        return new GlFeatures(
                caps,
                gl.OpenGL33,
                debugOutput,
                gl.OpenGL41 || gl.GL_ARB_viewport_array,
                indexedBlend(gl),
                gl.OpenGL33 || gl.GL_ARB_timer_query ? glGetQueryi(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS) : 0,
                gl.GL_NV_robustness_video_memory_purge);
    }

    /** Returns whether the context is 3.2, and has as extensions those parts of 3.3 that Mipscope uses. */
    private static boolean hasRestOf33(GLCapabilities gl) {
        return gl.OpenGL32
                && gl.GL_ARB_sampler_objects
                && gl.GL_ARB_shader_bit_encoding
                && gl.GL_ARB_explicit_attrib_location
                && (gl.GL_ARB_texture_swizzle || gl.GL_EXT_texture_swizzle);
    }

    private static Set<DeviceFeature> newerFeatures(GLCapabilities gl, boolean debugOutput, Set<DeviceFeature> unused) {
        Set<DeviceFeature> features = EnumSet.allOf(DeviceFeature.class);
        features.removeIf(feature -> unused.contains(feature) || !offers(gl, feature, debugOutput));
        return features;
    }

    private static boolean offers(GLCapabilities gl, DeviceFeature feature, boolean debugOutput) {
        return switch (feature) {
            case PERSISTENT_MAPPING -> gl.OpenGL44 || gl.GL_ARB_buffer_storage;
            case IMAGE_COPIES -> gl.OpenGL43 || gl.GL_ARB_copy_image;
            case SMALL_IMAGE_COPIES ->
                offers(gl, DeviceFeature.IMAGE_COPIES, debugOutput)
                        && !isIntelsOwn(String.valueOf(glGetString(GL_VENDOR)), String.valueOf(glGetString(GL_VERSION)))
                        && DriverTrials.copiesSmallLevels(debugOutput);
            case MULTI_DRAW -> gl.GL_ARB_shader_draw_parameters && (gl.OpenGL43 || gl.GL_ARB_multi_draw_indirect);
            case CLIP_CONTROL -> gl.OpenGL45 || gl.GL_ARB_clip_control;
            case BPTC -> gl.OpenGL42 || gl.GL_ARB_texture_compression_bptc;
            case STORAGE_BUFFERS ->
                gl.OpenGL43
                        || (gl.GL_ARB_shader_storage_buffer_object
                                && gl.GL_ARB_clear_buffer_object
                                && (gl.OpenGL42 || gl.GL_ARB_shader_image_load_store));
        };
    }

    /**
     * Returns whether the driver is Intel's own, and not Mesa. Merely trying an image copy of a small compressed level
     * is reported to break Intel's Windows driver.
     */
    static boolean isIntelsOwn(String vendor, String version) {
        return vendor.toLowerCase(Locale.ROOT).startsWith("intel") && !version.contains("Mesa");
    }

    private static boolean reportsLoss(GLCapabilities gl) {
        return (gl.OpenGL45 || gl.GL_KHR_robustness)
                && glGetInteger(GL45C.GL_RESET_NOTIFICATION_STRATEGY) == GL45C.GL_LOSE_CONTEXT_ON_RESET;
    }

    private static IndexedBlend indexedBlend(GLCapabilities gl) {
        if (gl.OpenGL40) {
            return IndexedBlend.CORE;
        }
        return gl.GL_ARB_draw_buffers_blend ? IndexedBlend.EXTENSION : IndexedBlend.NONE;
    }

    private static int maxSamples() {
        return Math.max(
                1, Math.min(glGetInteger(GL_MAX_COLOR_TEXTURE_SAMPLES), glGetInteger(GL_MAX_DEPTH_TEXTURE_SAMPLES)));
    }

    /** By default LWJGL picks one function loader for the whole process, but a window and EGL need different ones. */
    private static GLCapabilities loadFunctions(FunctionProvider functions) throws DeviceUnavailableException {
        try {
            Configuration.OPENGL_EXPLICIT_INIT.set(true);
            GL.setCapabilities(null);
            GL.destroy();
            GL.create(functions);
            return GL.createCapabilities();
        } catch (LinkageError | IllegalStateException e) {
            throw new DeviceUnavailableException("OpenGL's functions cannot be loaded (" + e.getMessage() + ")");
        }
    }
}
