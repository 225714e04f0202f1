package dev.mipscope.texture;

/** The smallest unit in which a format stores texels: its width and height in texels, and its size. */
public record BlockShape(int width, int height, int sizeBytes) {
    public static BlockShape of(TextureFormat format) {
        return new BlockShape(format.blockSide(), format.blockSide(), format.blockBytes());
    }

    /** Returns the block of an uncompressed format, which is one texel. */
    public static BlockShape ofTexel(int sizeBytes) {
        return new BlockShape(1, 1, sizeBytes);
    }

    /** Returns the size of one row of blocks. */
    public int rowBytes(int levelWidth) {
        return (levelWidth + width - 1) / width * sizeBytes;
    }

    /** Returns the number of rows of blocks. */
    public int rows(int levelHeight) {
        return (levelHeight + height - 1) / height;
    }
}
