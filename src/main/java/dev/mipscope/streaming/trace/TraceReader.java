package dev.mipscope.streaming.trace;

import dev.mipscope.base.FileFaults;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UTFDataFormatException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipException;

/** Reads a trace from start to end, holding one chunk at a time. */
public final class TraceReader {
    /** How a trace ends. The entries before the end are whole in every case. */
    public enum Ending {
        /** The recording was stopped properly. */
        STOPPED,
        /** The program died, or is still recording. */
        CUT_SHORT,
        /** A chunk fails its checksum. */
        DAMAGED
    }

    private TraceReader() {}

    /**
     * Reads a trace. The consumer may throw {@link CancellationException}; any other unchecked exception that it throws
     * is reported as a damaged entry.
     */
    public static Ending read(Path file, Consumer<TraceEntry> entries) throws TraceException {
        try (InputStream in = Files.newInputStream(file)) {
            if (!Arrays.equals(in.readNBytes(TraceFormat.magic().length), TraceFormat.magic())) {
                throw new TraceException(file + " is not a trace. Record FILE makes one.");
            }
            int version = nextInt(in);
            if (version > TraceFormat.VERSION || version == 0) {
                throw new TraceException(file + " is a trace of version " + version + ", and this Mipscope reads up to "
                        + TraceFormat.VERSION + ".");
            }
            return readChunks(in, entries);
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException | EOFException | UTFDataFormatException e) {
            throw TraceException.malformed(file, e);
        } catch (IOException e) {
            throw new TraceException("Cannot read " + file + ": " + FileFaults.cause(e) + ".", e);
        }
    }

    /** Reads a trace, and throws {@link CancellationException} at the first entry after it has been cancelled. */
    public static Ending read(Path file, BooleanSupplier cancelled, Consumer<TraceEntry> entries)
            throws TraceException {
        return read(file, entry -> {
            if (cancelled.getAsBoolean()) {
                throw new CancellationException();
            }
            entries.accept(entry);
        });
    }

    private static Ending readChunks(InputStream in, Consumer<TraceEntry> entries) throws IOException {
        for (int size = nextInt(in); size > 0 && size <= TraceFormat.MOST_CHUNK_BYTES; size = nextInt(in)) {
            byte[] packed = in.readNBytes(size);
            if (packed.length < size) {
                break;
            }
            byte[] plain;
            try (InputStream zlib = new InflaterInputStream(new ByteArrayInputStream(packed))) {
                plain = zlib.readNBytes(TraceFormat.MOST_CHUNK_BYTES);
            } catch (ZipException | EOFException e) {
                return Ending.DAMAGED;
            }
            DataInputStream chunk = new DataInputStream(new ByteArrayInputStream(plain));
            while (chunk.available() > 0) {
                TraceEntry entry = EntryCodec.read(chunk);
                if (entry instanceof TraceEntry.End) {
                    return Ending.STOPPED;
                }
                entries.accept(entry);
            }
        }
        return in.read() < 0 ? Ending.CUT_SHORT : Ending.DAMAGED;
    }

    /** Returns the next int, or -1 at the end of the file. */
    private static int nextInt(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(Integer.BYTES);
        return bytes.length < Integer.BYTES ? -1 : ByteBuffer.wrap(bytes).getInt();
    }
}
