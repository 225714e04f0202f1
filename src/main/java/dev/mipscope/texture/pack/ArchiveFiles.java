package dev.mipscope.texture.pack;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayDeque;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A pack's files in a zip, a jar or the class path, which can only be read as streams. Skipping in a deflated file
 * inflates it, so the latest streams stay open. A mip that is read in slices is then not inflated from the file's start
 * for each slice.
 */
final class ArchiveFiles implements PackFiles {
    private static final int MAX_CURSORS = 8;
    private static final int COPY_BYTES = 1 << 16;

    /** Opens a file by its name in the pack, or returns null if there is none. */
    interface Opener {
        @Nullable
        InputStream open(String name) throws IOException;
    }

    /** An open stream of a file, and the offset that it has reached. */
    private record Cursor(String name, long offsetBytes, InputStream stream) {}

    private final String pathPrefix;
    private final Opener opener;

    /** The streams that no thread is reading, oldest first. */
    private final ArrayDeque<Cursor> cursors = new ArrayDeque<>();

    private boolean isClosed;

    /** {@code pathPrefix} is what comes before a file's name in a message. */
    ArchiveFiles(String pathPrefix, Opener opener) {
        this.pathPrefix = pathPrefix;
        this.opener = opener;
    }

    @Override
    public InputStream open(String name) throws IOException {
        InputStream stream = opener.open(name);
        if (stream == null) {
            throw new NoSuchFileException(describe(name));
        }
        return stream;
    }

    @Override
    public void read(String name, long offsetBytes, ByteBuffer destination) throws IOException {
        long endBytes = offsetBytes + destination.remaining();
        Cursor nearest = takeNearest(name, offsetBytes);
        InputStream stream = nearest == null ? open(name) : nearest.stream();
        try {
            stream.skipNBytes(offsetBytes - (nearest == null ? 0 : nearest.offsetBytes()));
            copy(stream, destination);
        } catch (IOException e) {
            stream.close();
            throw e instanceof EOFException ? new IOException(CUT_SHORT, e) : e;
        }
        keep(new Cursor(name, endBytes, stream));
    }

    @Override
    public String describe(String name) {
        return pathPrefix + name;
    }

    @Override
    public synchronized void close() throws IOException {
        isClosed = true;
        closeAllBut(0);
    }

    private static void copy(InputStream stream, ByteBuffer destination) throws IOException {
        byte[] piece = new byte[Math.min(COPY_BYTES, destination.remaining())];
        while (destination.hasRemaining()) {
            int count = stream.read(piece, 0, Math.min(piece.length, destination.remaining()));
            if (count < 0) {
                throw new EOFException();
            }
            destination.put(piece, 0, count);
        }
    }

    private synchronized @Nullable Cursor takeNearest(String name, long offsetBytes) {
        Cursor nearest = cursors.stream()
                .filter(cursor -> cursor.name().equals(name) && cursor.offsetBytes() <= offsetBytes)
                .max(Comparator.comparingLong(Cursor::offsetBytes))
                .orElse(null);
        cursors.remove(nearest);
        return nearest;
    }

    private synchronized void keep(Cursor cursor) throws IOException {
        cursors.add(cursor);
        closeAllBut(isClosed ? 0 : MAX_CURSORS);
    }

    private void closeAllBut(int count) throws IOException {
        while (cursors.size() > count) {
            cursors.remove().stream().close();
        }
    }
}
