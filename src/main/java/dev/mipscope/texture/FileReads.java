package dev.mipscope.texture;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Reads ranges of files. */
public final class FileReads {
    private FileReads() {}

    /** Fills what remains of a buffer from an offset in a file. Returns false if the file ends first. */
    public static boolean fill(FileChannel channel, long offsetBytes, ByteBuffer destination) throws IOException {
        for (long position = offsetBytes; destination.hasRemaining(); ) {
            int count = channel.read(destination, position);
            if (count < 0) {
                return false;
            }
            position += count;
        }
        return true;
    }
}
