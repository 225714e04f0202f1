package dev.mipscope.texture;

import dev.mipscope.api.TextureShape;

/**
 * The shape of a chain of mip levels. Level 0 is the largest; "N mips" means the N smallest levels. In the <em>packed
 * chain</em>, which is the layout that sources are read in, the levels follow each other from level 0 down with no
 * padding, each as rows of blocks from the top. A level's rows run through all faces or layers, one after another.
 *
 * @param block the block in which sizes are counted. It is the format's own, except in a chain from {@link #countedIn}
 */
public record MipChain(TextureFormat format, int width, int height, int mipCount, BlockShape block, Layers layers) {
    /** The longest side that Mipscope accepts, which gives 15 mips. */
    public static final int MAX_SIDE = 16384;

    public MipChain {
        if (width < 1 || height < 1 || width > MAX_SIDE || height > MAX_SIDE) {
            throw new IllegalArgumentException("width=" + width + " height=" + height + " maxSide=" + MAX_SIDE);
        }
        if (mipCount < 1 || mipCount > fullMipCount(width, height)) {
            throw new IllegalArgumentException("mipCount=" + mipCount + " width=" + width + " height=" + height);
        }
        if (layers.shape() == TextureShape.CUBE && width != height) {
            throw new IllegalArgumentException("a cube map must be square: width=" + width + " height=" + height);
        }
    }

    public MipChain(TextureFormat format, int width, int height, int mipCount) {
        this(format, width, height, mipCount, BlockShape.of(format), Layers.FLAT);
    }

    /** Returns the chain that goes all the way down to 1 x 1. */
    public static MipChain full(TextureFormat format, int width, int height) {
        return new MipChain(format, width, height, fullMipCount(width, height));
    }

    public static int fullMipCount(int width, int height) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(width, height));
    }

    public int levelWidth(int level) {
        return Math.max(1, width >> level);
    }

    public int levelHeight(int level) {
        return Math.max(1, height >> level);
    }

    /** Returns the rows of blocks in all layers of a level. */
    public int blockRows(int level) {
        return layerRows(level) * layers.count();
    }

    /** Returns the rows of blocks in one layer of a level. */
    public int layerRows(int level) {
        return block.rows(levelHeight(level));
    }

    /** Returns the size of one row of blocks. */
    public int rowBytes(int level) {
        return block.rowBytes(levelWidth(level));
    }

    public long layerBytes(int level) {
        return (long) rowBytes(level) * layerRows(level);
    }

    public long levelBytes(int level) {
        return (long) rowBytes(level) * blockRows(level);
    }

    /** Returns a level's offset in the packed chain. */
    public long levelOffsetBytes(int level) {
        return sizeBytes() - bytesOfSmallest(mipCount - level);
    }

    public long sizeBytes() {
        return bytesOfSmallest(mipCount);
    }

    /** Returns the total size of the smallest {@code mips} levels. */
    public long bytesOfSmallest(int mips) {
        long bytes = 0;
        for (int level = mipCount - mips; level < mipCount; level++) {
            bytes += levelBytes(level);
        }
        return bytes;
    }

    /** Returns the longer side of the largest of the smallest {@code mips} levels. */
    public int sideOfSmallest(int mips) {
        return Math.max(levelWidth(mipCount - mips), levelHeight(mipCount - mips));
    }

    /** Returns the fewest mips whose largest level has a side of at least this many texels, or all if none has. */
    public int fewestMipsWithSide(int side) {
        int mips = 1;
        while (mips < mipCount && sideOfSmallest(mips) < side) {
            mips++;
        }
        return mips;
    }

    /** Returns the smallest {@code mips} levels as a chain of their own. */
    public MipChain smallest(int mips) {
        return new MipChain(format, levelWidth(mipCount - mips), levelHeight(mipCount - mips), mips, block, layers);
    }

    /** Returns level 0 as a chain of its own. */
    public MipChain largestLevel() {
        return new MipChain(format, width, height, 1, block, layers);
    }

    /** Returns the same levels sized in another platform's blocks. Such a chain is only for counting bytes. */
    public MipChain countedIn(BlockShape other) {
        return new MipChain(format, width, height, mipCount, other, layers);
    }

    public MipChain withLayers(Layers other) {
        return new MipChain(format, width, height, mipCount, block, other);
    }

    public MipChain withFormat(TextureFormat other) {
        return new MipChain(other, width, height, mipCount).withLayers(layers);
    }

    /** Returns this chain extended down to 1 x 1. */
    public MipChain completed() {
        return new MipChain(format, width, height, fullMipCount(width, height), block, layers);
    }
}
