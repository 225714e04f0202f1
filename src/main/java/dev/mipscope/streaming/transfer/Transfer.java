package dev.mipscope.streaming.transfer;

import dev.mipscope.texture.ReservedPoolSpace;

/** The filling of new storage for one texture. Levels that are not resident are read in slices, largest first. */
final class Transfer {
    /** The most that one read fetches. It fits the longest row of any format, and is the smallest upload cap. */
    static final int SLICE_BYTES = 256 * 1024;

    final Residency texture;
    final TextureStorage storage;

    /** Whether the new storage becomes the texture's tail, and not its body, which is the longer mip chain. */
    final boolean replacesTail;

    /** How many of the smallest levels are copied on the GPU instead of being read. */
    final int sharedMips;

    /**
     * The offset, in the source's levels laid end to end from mip 0, of the first byte not yet handed to the I/O
     * threads.
     */
    long nextOffsetBytes;

    final long endOffsetBytes;

    /** How many bytes have yet to be uploaded. Slices may arrive in any order. */
    long missingBytes;

    final double startSeconds;
    boolean partlyUploaded;
    boolean lastReadWasSlow;

    Transfer(Residency texture, TextureStorage storage, boolean replacesTail, double startSeconds) {
        this(texture, storage, replacesTail, startSeconds, Math.min(texture.residentMips(), storage.mips()));
    }

    private Transfer(
            Residency texture, TextureStorage storage, boolean replacesTail, double startSeconds, int sharedMips) {
        this.startSeconds = startSeconds;
        this.texture = texture;
        this.storage = storage;
        this.replacesTail = replacesTail;
        this.sharedMips = sharedMips;
        long chainBytes = texture.chain.sizeBytes();
        this.endOffsetBytes = chainBytes - texture.chain.bytesOfSmallest(sharedMips);
        this.nextOffsetBytes =
                texture.source instanceof ReservedPoolSpace ? endOffsetBytes : chainBytes - storage.sizeBytes();
        this.missingBytes = endOffsetBytes - nextOffsetBytes;
    }

    /** Creates a transfer that reads every level of existing storage again, after a device loss. */
    static Transfer refilling(Residency texture, TextureStorage storage) {
        return new Transfer(texture, storage, false, 0, 0);
    }

    boolean hasUnreadBytes() {
        return nextOffsetBytes < endOffsetBytes;
    }

    /** Returns false once the transfer has finished, failed or been cancelled. */
    boolean isLive() {
        return texture.transfer == this;
    }

    /** Returns the size of the next slice: as many whole rows as fit, which may span several levels. */
    int nextSliceBytes() {
        long end = nextOffsetBytes + SLICE_BYTES;
        if (end >= endOffsetBytes) {
            return (int) (endOffsetBytes - nextOffsetBytes);
        }
        int level = levelAt(end);
        long partialRow = (end - texture.chain.levelOffsetBytes(level)) % texture.chain.rowBytes(level);
        return (int) (SLICE_BYTES - partialRow);
    }

    /** Returns the level that holds a byte of the packed chain. */
    int levelAt(long offsetBytes) {
        int level = 0;
        for (long end = texture.chain.levelBytes(0); end <= offsetBytes; end += texture.chain.levelBytes(level)) {
            level++;
        }
        return level;
    }
}
