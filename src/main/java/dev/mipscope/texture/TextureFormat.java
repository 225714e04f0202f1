package dev.mipscope.texture;

import dev.mipscope.api.TextureKind;

/** A texel format that the GPU samples directly. Whether it is sRGB depends on the {@link TextureKind}. */
public enum TextureFormat {
    BC1(4, 8),
    /** BC1 without alpha: the index that means transparent in {@link #BC1} gives opaque black. */
    BC1_RGB(4, 8),
    BC2(4, 16),
    BC3(4, 16),
    BC4(4, 8),
    BC4_SIGNED(4, 8),
    BC5(4, 16),
    BC5_SIGNED(4, 16),
    BC6H(4, 16),
    BC6H_SIGNED(4, 16),
    BC7(4, 16),
    RGBA8(1, 4),
    RGBA16F(1, 8);

    private final int blockSide;
    private final int blockBytes;

    TextureFormat(int blockSide, int blockBytes) {
        this.blockSide = blockSide;
        this.blockBytes = blockBytes;
    }

    /** Returns the texels along one side of a block, which is 1 for an uncompressed format. */
    public int blockSide() {
        return blockSide;
    }

    public int blockBytes() {
        return blockBytes;
    }

    public boolean isCompressed() {
        return blockSide > 1;
    }

    /** Returns the uncompressed format that this one decodes to, which is RGBA8 or RGBA16F. */
    public TextureFormat decoded() {
        return this == BC6H || this == BC6H_SIGNED || this == RGBA16F ? RGBA16F : RGBA8;
    }

    /** Returns whether the GPU can decode this format's colours from sRGB as it samples them. */
    public boolean hasSrgbForm() {
        return this == BC1 || this == BC1_RGB || this == BC2 || this == BC3 || this == BC7 || this == RGBA8;
    }

    /** Returns whether samples can be negative, so that a normal needs no unpacking from 0..1. */
    public boolean isSigned() {
        return this == BC4_SIGNED || this == BC5_SIGNED || this == BC6H_SIGNED;
    }

    /** Returns whether it is BC6H or BC7, which drivers before OpenGL 4.2 may lack. */
    public boolean isBptc() {
        return this == BC6H || this == BC6H_SIGNED || this == BC7;
    }

    /** Returns the name that users see. */
    @Override
    public String toString() {
        return this == BC1_RGB ? BC1.name() : name();
    }
}
