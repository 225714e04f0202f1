package dev.mipscope.texture.cache;

import static dev.mipscope.texture.cache.EntryLayout.CHECKSUM_BYTES;
import static dev.mipscope.texture.cache.EntryLayout.HEADER_BYTES;
import static dev.mipscope.texture.cache.EntryLayout.PIECE_BYTES;

import dev.mipscope.base.WholeFiles;
import dev.mipscope.texture.FileReads;
import dev.mipscope.texture.NativeBuffers;
import dev.mipscope.texture.texel.MipLevelData;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.lwjgl.system.MemoryUtil;

/**
 * One cooked mip chain in the cache. Its file is named after a hash of the source image and the way in which it was
 * cooked, so runs that share a cache write the same bytes under it and need no lock. Any thread may use it.
 */
public record CacheEntry(Path file) {
    /** How many pieces one read of the file takes. A piece is a run of data with a checksum of its own. */
    private static final int PIECES_PER_READ = 32;

    public void write(CookedLevels cooked) throws IOException {
        try {
            replace(cooked);
        } catch (NoSuchFileException e) {
            // Someone cleared the cache while it was being written.
            replace(cooked);
        }
    }

    /** Returns the entry's metadata, or empty if the entry is missing or its header, length or last piece is wrong. */
    public Optional<CookedMetadata> open() {
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer header = ByteBuffer.allocate(HEADER_BYTES);
            fill(channel, 0, header);
            EntryLayout layout = EntryLayout.parse(name(), header).orElseThrow(CacheEntry::damaged);
            if (channel.size() != layout.offsetBytes(layout.pieceCount())) {
                return Optional.empty();
            }
            // Reading the last byte verifies the last piece's checksum.
            read(channel, layout, layout.chain().sizeBytes() - 1, ByteBuffer.allocate(1));
            return Optional.of(layout.metadata());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Fills the buffer from the packed chain, or throws when a piece is missing or damaged. */
    public void read(CookedMetadata metadata, long offsetBytes, ByteBuffer destination) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            read(channel, new EntryLayout(name(), metadata), offsetBytes, destination);
        }
    }

    /** Reads through a scratch buffer to verify checksums, because the destination may be write-only. */
    private static void read(FileChannel channel, EntryLayout layout, long offsetBytes, ByteBuffer destination)
            throws IOException {
        int endPiece = (int) ((offsetBytes + destination.remaining() + PIECE_BYTES - 1) / PIECE_BYTES);
        int skippedBytes = (int) (offsetBytes % PIECE_BYTES);
        ByteBuffer stored = MemoryUtil.memAlloc(PIECES_PER_READ * (PIECE_BYTES + CHECKSUM_BYTES));
        try {
            for (int piece = (int) (offsetBytes / PIECE_BYTES); piece < endPiece; ) {
                long start = layout.offsetBytes(piece);
                long end = layout.offsetBytes(Math.min(endPiece, piece + PIECES_PER_READ));
                fill(channel, start, stored.clear().limit((int) (end - start)).order(ByteOrder.LITTLE_ENDIAN));
                for (int at = 0; at < stored.limit(); at += PIECE_BYTES + CHECKSUM_BYTES, piece++) {
                    int sizeBytes = Math.min(PIECE_BYTES, stored.limit() - at - CHECKSUM_BYTES);
                    if (layout.checksum(piece, stored.slice(at, sizeBytes)) != stored.getInt(at + sizeBytes)) {
                        throw damaged();
                    }
                    destination.put(stored.slice(
                            at + skippedBytes, Math.min(sizeBytes - skippedBytes, destination.remaining())));
                    skippedBytes = 0;
                }
            }
        } finally {
            NativeBuffers.free(stored.clear());
        }
    }

    private static void fill(FileChannel channel, long offsetBytes, ByteBuffer buffer) throws IOException {
        if (!FileReads.fill(channel, offsetBytes, buffer)) {
            throw damaged();
        }
        buffer.flip();
    }

    private static IOException damaged() {
        return new IOException("it is damaged");
    }

    private String name() {
        return String.valueOf(file.getFileName());
    }

    private void replace(CookedLevels cooked) throws IOException {
        WholeFiles.makeFolder(file.resolveSibling(""));
        // The write need not be durable, because the checksums catch an entry that a power cut damaged.
        WholeFiles.replace(file, out -> writeTo(out, cooked), /* durable= */ false);
    }

    private void writeTo(OutputStream out, CookedLevels cooked) throws IOException {
        EntryLayout layout = new EntryLayout(name(), cooked.metadata());
        out.write(layout.header());
        ByteBuffer stored = ByteBuffer.allocate(PIECE_BYTES + CHECKSUM_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        long unwrittenBytes = layout.chain().sizeBytes();
        int piece = 0;
        for (MipLevelData level : cooked.levels()) {
            for (int at = 0; at < level.data().limit(); ) {
                int count = Math.min(level.data().limit() - at, PIECE_BYTES - stored.position());
                stored.put(level.data().slice(at, count));
                at += count;
                unwrittenBytes -= count;
                if (stored.position() == PIECE_BYTES || unwrittenBytes == 0) {
                    stored.putInt(layout.checksum(piece++, stored.slice(0, stored.position())));
                    out.write(stored.array(), 0, stored.position());
                    stored.clear();
                }
            }
        }
    }
}
