package dev.mipscope.texture.image;

import dev.mipscope.texture.FileReads;
import dev.mipscope.texture.FileStamp;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads from a file, and fails if it has changed since it was opened. Keeps nothing open; any thread may read. */
record StampedFile(Path path, FileStamp stamp) {
    /** Fills the buffer. An exception's message gives the cause without the file's name. */
    void read(long offsetBytes, ByteBuffer destination) throws IOException {
        try (FileChannel channel = FileChannel.open(path)) {
            boolean isFilled = FileReads.fill(channel, offsetBytes, destination);
            // The stamp is compared after the read, so that a change during the read is caught too.
            FileStamp now = FileStamp.of(path);
            if (!isFilled || now.sizeBytes() < stamp.sizeBytes()) {
                throw new IOException("the file was cut short after it was opened");
            }
            if (!now.equals(stamp)) {
                throw new IOException("the file was changed or replaced after it was opened");
            }
        } catch (NoSuchFileException e) {
            throw new IOException("the file was deleted or moved after it was opened", e);
        }
    }
}
