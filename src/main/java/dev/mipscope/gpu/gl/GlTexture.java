package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL45C.*;

import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;

/** Immutable texture storage. */
record GlTexture(int name, int internalFormat, TextureDesc desc) {
    static GlTexture create(TextureDesc desc, DeviceCaps caps, DebugOutput debug) throws OutOfDeviceMemoryException {
        return desc instanceof TextureDesc.Sampled sampled
                ? createSampled(sampled, debug)
                : createTarget((TextureDesc.Target) desc, caps, debug);
    }

    MipChain chain() {
        if (desc instanceof TextureDesc.Sampled sampled) {
            return sampled.chain();
        }
        throw new IllegalArgumentException("a target has no levels to fill: label=" + desc.label());
    }

    TextureDesc.Target target() {
        if (desc instanceof TextureDesc.Target target) {
            return target;
        }
        throw new IllegalArgumentException("not a target: label=" + desc.label());
    }

    void delete() {
        glDeleteTextures(name);
    }

    private static GlTexture createSampled(TextureDesc.Sampled desc, DebugOutput debug)
            throws OutOfDeviceMemoryException {
        MipChain chain = desc.chain();
        int format = GlFormats.of(chain.format(), desc.srgb());
        int name = glCreateTextures(GL_TEXTURE_2D);
        if (!debug.tryAllocate(
                () -> glTextureStorage2D(name, chain.mipCount(), format, chain.width(), chain.height()))) {
            glDeleteTextures(name);
            throw new OutOfDeviceMemoryException(desc.label(), chain.sizeBytes());
        }
        glTextureParameteri(name, GL_TEXTURE_MAX_LEVEL, chain.mipCount() - 1);
        if (chain.format() == TextureFormat.BC4 || chain.format() == TextureFormat.BC4_SIGNED) {
            glTextureParameteri(name, GL_TEXTURE_SWIZZLE_G, GL_RED);
            glTextureParameteri(name, GL_TEXTURE_SWIZZLE_B, GL_RED);
        }
        DebugOutput.label(GL_TEXTURE, name, desc.label());
        return new GlTexture(name, format, desc);
    }

    private static GlTexture createTarget(TextureDesc.Target desc, DeviceCaps caps, DebugOutput debug)
            throws OutOfDeviceMemoryException {
        int format = GlFormats.of(desc.format());
        int name = glCreateTextures(desc.samples() > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D);
        Runnable allocation = desc.samples() > 1
                ? () -> glTextureStorage2DMultisample(name, desc.samples(), format, desc.width(), desc.height(), true)
                : () -> glTextureStorage2D(name, 1, format, desc.width(), desc.height());
        if (Math.max(desc.width(), desc.height()) > caps.maxTextureSide() || !debug.tryAllocate(allocation)) {
            glDeleteTextures(name);
            throw new OutOfDeviceMemoryException(desc.label(), desc.sizeBytes());
        }
        DebugOutput.label(GL_TEXTURE, name, desc.label());
        return new GlTexture(name, format, desc);
    }
}
