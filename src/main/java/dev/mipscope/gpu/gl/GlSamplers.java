package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.api.TextureSampler;
import dev.mipscope.api.TextureSampler.Filter;
import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.gl.driver.DebugOutput;
import dev.mipscope.gpu.resource.SamplerDesc;
import java.util.HashMap;
import java.util.Map;
import org.lwjgl.opengl.GL43C;
import org.lwjgl.opengl.GL46C;

/** Caches one sampler object for each sampler state. */
final class GlSamplers implements AutoCloseable {
    private final Map<SamplerDesc, Integer> names = new HashMap<>();
    private final DeviceCaps caps;
    private final DebugOutput debug;

    GlSamplers(DeviceCaps caps, DebugOutput debug) {
        this.caps = caps;
        this.debug = debug;
    }

    int get(SamplerDesc desc) {
        // Unlike computeIfAbsent, this allocates no lambda in each frame.
        Integer name = names.get(desc);
        if (name == null) {
            name = create(desc);
            names.put(desc, name);
        }
        return name;
    }

    /** Gives the bound texture the filters of a sampler state. */
    void filterBoundTexture(int target, SamplerDesc desc) {
        glTexParameteri(target, GL_TEXTURE_MAG_FILTER, magFilter(desc));
        glTexParameteri(target, GL_TEXTURE_MIN_FILTER, minFilter(desc));
        if (caps.maxAnisotropy() > 1) {
            glTexParameterf(target, GL46C.GL_TEXTURE_MAX_ANISOTROPY, caps.drawnAnisotropy(desc));
        }
    }

    @Override
    public void close() {
        names.values().forEach(name -> glDeleteSamplers(name));
        names.clear();
    }

    private int create(SamplerDesc desc) {
        int name = glGenSamplers();
        glSamplerParameteri(name, GL_TEXTURE_MAG_FILTER, magFilter(desc));
        glSamplerParameteri(name, GL_TEXTURE_MIN_FILTER, minFilter(desc));
        glSamplerParameteri(name, GL_TEXTURE_WRAP_S, wrap(desc.wrapU()));
        glSamplerParameteri(name, GL_TEXTURE_WRAP_T, wrap(desc.wrapV()));
        int anisotropy = caps.drawnAnisotropy(desc);
        if (anisotropy > 1) {
            glSamplerParameterf(name, GL46C.GL_TEXTURE_MAX_ANISOTROPY, anisotropy);
        }
        if (desc.comparesDepth()) {
            glSamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
            glSamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
        }
        debug.label(GL43C.GL_SAMPLER, name, desc.minFilter() + " " + desc.wrapU() + " x" + Math.max(1, anisotropy));
        return name;
    }

    private static int magFilter(SamplerDesc desc) {
        return desc.magFilter() == Filter.LINEAR ? GL_LINEAR : GL_NEAREST;
    }

    private static int minFilter(SamplerDesc desc) {
        if (desc.mipFilter() == Filter.LINEAR) {
            return desc.minFilter() == Filter.LINEAR ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
        }
        return desc.minFilter() == Filter.LINEAR ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
    }

    static int wrap(TextureSampler.Wrap wrap) {
        return switch (wrap) {
            case REPEAT -> GL_REPEAT;
            case MIRROR -> GL_MIRRORED_REPEAT;
            case CLAMP -> GL_CLAMP_TO_EDGE;
        };
    }
}
