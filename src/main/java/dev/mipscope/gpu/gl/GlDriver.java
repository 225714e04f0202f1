package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;

import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import java.util.List;
import java.util.Locale;
import org.lwjgl.opengl.EXTTextureSRGB;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL46C;
import org.lwjgl.opengl.GLCapabilities;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.FunctionProvider;

/** Loads the current context's functions, checks that it has what is needed, and probes its limits. */
final class GlDriver {
    private static final List<String> SOFTWARE_RENDERERS =
            List.of("llvmpipe", "softpipe", "swiftshader", "software rasterizer", "basic render driver");

    private GlDriver() {}

    static DeviceCaps load(FunctionProvider functions) throws DeviceUnavailableException {
        GLCapabilities gl = loadFunctions(functions);
        DeviceCaps caps = probe(gl);
        // Only the viewer's renderer needs gl_DrawID, so a host's context is not checked for it.
        if (!gl.GL_ARB_shader_draw_parameters) {
            throw new DeviceUnavailableException(
                    glGetString(GL_RENDERER) + " lacks gl_DrawID (GL_ARB_shader_draw_parameters)");
        }
        return caps;
    }

    /** Probes a host's context, whose functions the host has already loaded. */
    static DeviceCaps join() throws DeviceUnavailableException {
        try {
            return probe(GL.getCapabilities());
        } catch (IllegalStateException e) {
            throw noContext();
        }
    }

    private static DeviceUnavailableException noContext() {
        return new DeviceUnavailableException("No OpenGL context is current on thread="
                + Thread.currentThread().getName() + ", or GL.createCapabilities has not been called there");
    }

    private static DeviceCaps probe(GLCapabilities gl) throws DeviceUnavailableException {
        String renderer = String.valueOf(glGetString(GL_RENDERER));
        String version = glGetString(GL_VERSION);
        if (version == null) {
            throw noContext();
        }
        if (!gl.OpenGL45) {
            throw new DeviceUnavailableException(
                    "OpenGL 4.5 core is needed, but " + renderer + " offers only " + version);
        }
        if (!gl.GL_EXT_texture_compression_s3tc) {
            throw new DeviceUnavailableException(
                    renderer + " lacks S3TC texture compression (GL_EXT_texture_compression_s3tc)");
        }
        // Some core profiles have the formats without listing the extension, most of which became core.
        if (!gl.GL_EXT_texture_sRGB && !supports(EXTTextureSRGB.GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT)) {
            throw new DeviceUnavailableException(renderer + " lacks sRGB S3TC textures (GL_EXT_texture_sRGB)");
        }
        boolean anisotropic =
                gl.OpenGL46 || gl.GL_ARB_texture_filter_anisotropic || gl.GL_EXT_texture_filter_anisotropic;
        return new DeviceCaps(
                renderer + ", OpenGL " + version,
                true,
                SOFTWARE_RENDERERS.stream().anyMatch(renderer.toLowerCase(Locale.ROOT)::contains),
                glGetInteger(GL_MAX_TEXTURE_SIZE),
                anisotropic ? (int) glGetFloat(GL46C.GL_MAX_TEXTURE_MAX_ANISOTROPY) : 1,
                Math.max(1, Math.min(maxSamples(GL_RGBA16F), maxSamples(GL_DEPTH_COMPONENT32F))),
                glGetInteger(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT),
                glGetInteger(GL_RESET_NOTIFICATION_STRATEGY) == GL_LOSE_CONTEXT_ON_RESET);
    }

    /** The driver lists a format's sample counts from the highest down. */
    private static int maxSamples(int internalFormat) {
        return glGetInternalformati(GL_TEXTURE_2D_MULTISAMPLE, internalFormat, GL_SAMPLES);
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

    private static boolean supports(int internalFormat) {
        return glGetInternalformati(GL_TEXTURE_2D, internalFormat, GL_INTERNALFORMAT_SUPPORTED) == GL_TRUE;
    }
}
