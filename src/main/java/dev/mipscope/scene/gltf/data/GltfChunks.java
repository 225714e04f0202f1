package dev.mipscope.scene.gltf.data;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The JSON of a glTF file and, for a GLB, its binary chunk. A GLB is recognised by its content, not its name. */
public record GltfChunks(Blob json, @Nullable Blob binary) {
    static final int GLB_MAGIC = 0x46546C67;
    static final int JSON_CHUNK = 0x4E4F534A;
    static final int BINARY_CHUNK = 0x004E4942;
    static final int HEADER_BYTES = 12;
    static final int CHUNK_HEADER_BYTES = 8;

    public static GltfChunks open(Path file) {
        Blob whole = Blob.map(file, "the file");
        if (whole.sizeBytes() == 0) {
            throw new GltfException("the file is empty");
        }
        boolean glb = whole.sizeBytes() >= Integer.BYTES && whole.bytes().getInt(0) == GLB_MAGIC;
        return glb ? ofGlb(whole) : new GltfChunks(whole, null);
    }

    private static GltfChunks ofGlb(Blob whole) {
        ByteBuffer header =
                whole.slice(0, HEADER_BYTES, "a GLB header", "the file").bytes();
        if (header.getInt(4) != 2) {
            throw new GltfException("it is GLB version " + header.getInt(4) + ", and Mipscope reads glTF 2.0");
        }
        Blob glb = whole.slice(0, Integer.toUnsignedLong(header.getInt(8)), "the GLB", "the file");
        Blob json = null;
        Blob binary = null;
        long at = HEADER_BYTES;
        while (at + CHUNK_HEADER_BYTES <= glb.sizeBytes()) {
            long size = Integer.toUnsignedLong(glb.bytes().getInt((int) at));
            int type = glb.bytes().getInt((int) at + 4);
            Blob chunk = glb.slice(at + CHUNK_HEADER_BYTES, size, "a chunk", "the GLB");
            if (type == JSON_CHUNK && json == null) {
                json = chunk;
            } else if (type == BINARY_CHUNK && binary == null) {
                binary = chunk;
            }
            at += CHUNK_HEADER_BYTES + size;
        }
        if (json == null) {
            throw new GltfException("the GLB has no JSON chunk");
        }
        return new GltfChunks(json, binary);
    }
}
