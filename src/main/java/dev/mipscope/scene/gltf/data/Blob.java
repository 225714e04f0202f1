package dev.mipscope.scene.gltf.data;

import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Bytes that are mapped from a known offset in a file, or that were decoded into the heap from its content.
 *
 * @param bytes a little-endian buffer, which is read only by absolute index
 */
public record Blob(Path file, long offsetBytes, ByteBuffer bytes) {
    public Blob {
        bytes.order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Maps a whole file. Error messages call it {@code what}. */
    static Blob map(Path file, String what) {
        if (!Files.isRegularFile(file)) {
            throw new GltfException(what + (Files.exists(file) ? " is not a file" : " is missing"));
        }
        try (FileChannel channel = FileChannel.open(file)) {
            if (channel.size() > Integer.MAX_VALUE) {
                throw new GltfException(what + " is past the limit of 2 GB");
            }
            return new Blob(file, 0, channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
        } catch (IOException e) {
            String cause = Files.isReadable(file) ? e.getMessage() : "permission denied";
            throw new GltfException(what + " cannot be read: " + cause, e);
        }
    }

    static Blob decoded(Path origin, byte[] bytes) {
        return new Blob(origin, 0, ByteBuffer.wrap(bytes));
    }

    int sizeBytes() {
        return bytes.capacity();
    }

    /** Returns a checked range of this blob. Error messages call the range {@code what} and the blob {@code whole}. */
    Blob slice(long offset, long size, String what, String whole) {
        if (offset + size > sizeBytes()) {
            throw new GltfException(
                    what + " needs " + (offset + size) + " bytes, but " + whole + " has only " + sizeBytes());
        }
        return new Blob(file, offsetBytes + offset, bytes.slice((int) offset, (int) size));
    }

    /** Returns a request for the image in these bytes: a range of the file if they are mapped, and otherwise a copy. */
    TextureRequest request(String name, TextureKind kind) {
        if (bytes.isDirect()) {
            return TextureRequest.ofRange(name, kind, file, offsetBytes, sizeBytes());
        }
        byte[] image = new byte[sizeBytes()];
        bytes.get(0, image);
        return TextureRequest.ofBytes(name, kind, image, file);
    }
}
