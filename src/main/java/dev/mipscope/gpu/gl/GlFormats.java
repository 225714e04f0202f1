package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.EXTTextureCompressionS3TC.*;
import static org.lwjgl.opengl.EXTTextureSRGB.GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT;
import static org.lwjgl.opengl.EXTTextureSRGB.GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT;
import static org.lwjgl.opengl.EXTTextureSRGB.GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT;
import static org.lwjgl.opengl.EXTTextureSRGB.GL_COMPRESSED_SRGB_S3TC_DXT1_EXT;
import static org.lwjgl.opengl.GL33C.*;
import static org.lwjgl.opengl.GL42C.GL_COMPRESSED_RGBA_BPTC_UNORM;
import static org.lwjgl.opengl.GL42C.GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT;
import static org.lwjgl.opengl.GL42C.GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT;
import static org.lwjgl.opengl.GL42C.GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM;

import dev.mipscope.gpu.resource.TextureDesc.TargetFormat;
import dev.mipscope.texture.TextureFormat;

/** Translates Mipscope's texture and target formats into OpenGL's. */
final class GlFormats {
    private GlFormats() {}

    /** Returns the internal format. BC4, BC5 and BC6H have no sRGB form, and are always linear. */
    static int of(TextureFormat format, boolean srgb) {
        return switch (format) {
            case BC1 -> srgb ? GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT1_EXT : GL_COMPRESSED_RGBA_S3TC_DXT1_EXT;
            case BC1_RGB -> srgb ? GL_COMPRESSED_SRGB_S3TC_DXT1_EXT : GL_COMPRESSED_RGB_S3TC_DXT1_EXT;
            case BC2 -> srgb ? GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT3_EXT : GL_COMPRESSED_RGBA_S3TC_DXT3_EXT;
            case BC3 -> srgb ? GL_COMPRESSED_SRGB_ALPHA_S3TC_DXT5_EXT : GL_COMPRESSED_RGBA_S3TC_DXT5_EXT;
            case BC4 -> GL_COMPRESSED_RED_RGTC1;
            case BC4_SIGNED -> GL_COMPRESSED_SIGNED_RED_RGTC1;
            case BC5 -> GL_COMPRESSED_RG_RGTC2;
            case BC5_SIGNED -> GL_COMPRESSED_SIGNED_RG_RGTC2;
            case BC6H -> GL_COMPRESSED_RGB_BPTC_UNSIGNED_FLOAT;
            case BC6H_SIGNED -> GL_COMPRESSED_RGB_BPTC_SIGNED_FLOAT;
            case BC7 -> srgb ? GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM : GL_COMPRESSED_RGBA_BPTC_UNORM;
            case RGBA8 -> srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
            case RGBA16F -> GL_RGBA16F;
        };
    }

    /** Returns the type of a channel of an uncompressed format. */
    static int texelType(TextureFormat format) {
        return format == TextureFormat.RGBA16F ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE;
    }

    /** Returns whether a format has only a red channel, which is swizzled to sample as grey. */
    static boolean isGrey(TextureFormat format) {
        return format == TextureFormat.BC4 || format == TextureFormat.BC4_SIGNED;
    }

    static int of(TargetFormat format) {
        return switch (format) {
            case RGBA8 -> GL_RGBA8;
            case RGBA16F -> GL_RGBA16F;
            case RG32UI -> GL_RG32UI;
            case DEPTH32F -> GL_DEPTH_COMPONENT32F;
        };
    }

    static int channels(TargetFormat format) {
        return switch (format) {
            case RGBA8, RGBA16F -> GL_RGBA;
            case RG32UI -> GL_RG_INTEGER;
            case DEPTH32F -> GL_DEPTH_COMPONENT;
        };
    }
}
