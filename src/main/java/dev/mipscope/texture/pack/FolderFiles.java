package dev.mipscope.texture.pack;

import dev.mipscope.texture.FileReads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** A pack's files in a folder on a disk, which are read straight into the staging buffer. No file stays open. */
record FolderFiles(Path folder) implements PackFiles {
    @Override
    public InputStream open(String name) throws IOException {
        return Files.newInputStream(folder.resolve(name));
    }

    @Override
    public void read(String name, long offsetBytes, ByteBuffer destination) throws IOException {
        try (FileChannel channel = FileChannel.open(folder.resolve(name))) {
            if (!FileReads.fill(channel, offsetBytes, destination)) {
                throw new IOException(CUT_SHORT);
            }
        }
    }

    @Override
    public String describe(String name) {
        return folder.resolve(name).toString();
    }

    @Override
    public void close() {}
}
