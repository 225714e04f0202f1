package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.api.TextureShape;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.driver.BindPoint;
import dev.mipscope.gpu.gl.driver.DebugOutput;
import dev.mipscope.gpu.gl.driver.GlFeatures;
import dev.mipscope.gpu.gl.driver.PixelStore;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import org.lwjgl.system.MemoryUtil;

/** A texture whose storage never changes its size. */
record GlTexture(int name, int internalFormat, TextureDesc desc) {
    static GlTexture create(TextureDesc desc, GlFeatures features, DebugOutput debug)
            throws OutOfDeviceMemoryException {
        int format = desc instanceof TextureDesc.Sampled sampled
                ? GlFormats.of(sampled.chain().format(), sampled.srgb())
                : GlFormats.of(((TextureDesc.Target) desc).format());
        GlTexture texture = new GlTexture(glGenTextures(), format, desc);
        int previous = texture.bind();
        // With a pixel buffer bound, the null pointer that asks for empty storage would be an offset into it.
        int previousPixels = BindPoint.PIXEL_UNPACK.bind(PixelStore.CLIENT_MEMORY);
        debug.label(GL_TEXTURE, texture.name, desc.label());
        boolean made = Math.max(desc.width(), desc.height()) <= features.caps().maxTextureSide()
                && debug.tryAllocate(texture::allocate);
        BindPoint.PIXEL_UNPACK.restore(previousPixels);
        texture.restoreBinding(previous);
        if (!made) {
            texture.delete();
            throw new OutOfDeviceMemoryException(desc.label(), desc.sizeBytes());
        }
        return texture;
    }

    MipChain chain() {
        if (desc instanceof TextureDesc.Sampled sampled) {
            return sampled.chain();
        }
        throw new IllegalArgumentException("a target has no levels to fill: label=" + desc.label());
    }

    TextureDesc.Target asTarget() {
        if (desc instanceof TextureDesc.Target target) {
            return target;
        }
        throw new IllegalArgumentException("not a target: label=" + desc.label());
    }

    TextureShape shape() {
        return desc instanceof TextureDesc.Sampled sampled
                ? sampled.chain().layers().shape()
                : TextureShape.FLAT;
    }

    /** Returns the target to which a single-sample texture is bound. */
    int glTarget() {
        return shape().glTarget();
    }

    /** Binds the texture to the active unit, and returns what was bound there, for {@link #restoreBinding}. */
    int bind() {
        return bindPoint().bind(name);
    }

    void restoreBinding(int previous) {
        bindPoint().restore(previous);
    }

    /** Returns how many targets there are for uploading and reading texels: one for each face of a cube map, or else one. */
    int imageTargets() {
        return shape() == TextureShape.CUBE ? Layers.CUBE.count() : 1;
    }

    int imageTarget(int face) {
        return shape() == TextureShape.CUBE ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : glTarget();
    }

    void delete() {
        glDeleteTextures(name);
    }

    private BindPoint bindPoint() {
        return switch (shape()) {
            case FLAT -> desc.isMultisampled() ? BindPoint.MULTISAMPLE_TEXTURE : BindPoint.TEXTURE;
            case CUBE -> BindPoint.CUBE_TEXTURE;
            case ARRAY -> BindPoint.ARRAY_TEXTURE;
        };
    }

    private void allocate() {
        if (desc instanceof TextureDesc.Target target) {
            allocateTarget(target);
            return;
        }
        MipChain chain = chain();
        int glTarget = glTarget();
        glTexParameteri(glTarget, GL_TEXTURE_MAX_LEVEL, chain.mipCount() - 1);
        if (GlFormats.isGrey(chain.format())) {
            glTexParameteri(glTarget, GL_TEXTURE_SWIZZLE_G, GL_RED);
            glTexParameteri(glTarget, GL_TEXTURE_SWIZZLE_B, GL_RED);
        }
        if (shape() == TextureShape.CUBE) {
            // Without seamless filtering, repeating would blend each edge of a face with the opposite one.
            glTexParameteri(glTarget, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
            glTexParameteri(glTarget, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        }
        for (int level = 0; level < chain.mipCount(); level++) {
            allocateLevel(chain, level);
        }
    }

    private void allocateLevel(MipChain chain, int level) {
        int width = chain.levelWidth(level);
        int height = chain.levelHeight(level);
        int depth = chain.layers().count();
        int type = GlFormats.texelType(chain.format());
        int sizeBytes = (int) (chain.levelBytes(level) / imageTargets());
        for (int face = 0; face < imageTargets(); face++) {
            int target = imageTarget(face);
            if (chain.format().isCompressed() && shape() == TextureShape.ARRAY) {
                glCompressedTexImage3D(
                        target, level, internalFormat, width, height, depth, 0, sizeBytes, MemoryUtil.NULL);
            } else if (chain.format().isCompressed()) {
                glCompressedTexImage2D(target, level, internalFormat, width, height, 0, sizeBytes, MemoryUtil.NULL);
            } else if (shape() == TextureShape.ARRAY) {
                glTexImage3D(target, level, internalFormat, width, height, depth, 0, GL_RGBA, type, MemoryUtil.NULL);
            } else {
                glTexImage2D(target, level, internalFormat, width, height, 0, GL_RGBA, type, MemoryUtil.NULL);
            }
        }
    }

    private void allocateTarget(TextureDesc.Target target) {
        int width = target.width();
        int height = target.height();
        if (target.isMultisampled()) {
            glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, target.samples(), internalFormat, width, height, true);
            return;
        }
        int channels = GlFormats.channels(target.format());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        glTexImage2D(GL_TEXTURE_2D, 0, internalFormat, width, height, 0, channels, GL_UNSIGNED_INT, MemoryUtil.NULL);
    }
}
