package dev.mipscope.scene.gltf.data;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * The counts at the start of a Draco stream, which decide how much memory its decoder allocates.
 *
 * @param vertices an upper bound on the mesh's vertex count
 */
record DracoHeader(int triangles, int vertices) {
    private static final ByteBuffer MAGIC = StandardCharsets.US_ASCII.encode("DRACO");
    private static final int MESH = 1;
    private static final int SEQUENTIAL = 0;
    private static final int HAS_METADATA = 0x8000;
    private static final int MAX_METADATA_DEPTH = 16;

    static DracoHeader read(ByteBuffer stream, String what) {
        if (stream.capacity() < MAGIC.limit() || !stream.slice(0, MAGIC.limit()).equals(MAGIC)) {
            throw new GltfException(what + " does not hold Draco data");
        }
        try {
            return parse(stream.duplicate().order(ByteOrder.LITTLE_ENDIAN).position(MAGIC.limit()), what);
        } catch (BufferUnderflowException e) {
            throw new GltfException(what + "'s Draco data is damaged", e);
        }
    }

    private static DracoHeader parse(ByteBuffer bytes, String what) {
        int majorVersion = Byte.toUnsignedInt(bytes.get());
        int minorVersion = Byte.toUnsignedInt(bytes.get());
        if (majorVersion != 2 || minorVersion > 2) {
            throw new GltfException(
                    what + " holds Draco " + majorVersion + "." + minorVersion + ", and Mipscope reads 2.0 to 2.2");
        }
        if (bytes.get() != MESH) {
            throw new GltfException(what + " holds a Draco point cloud, and glTF allows only triangles");
        }
        boolean sequential = bytes.get() == SEQUENTIAL;
        if ((bytes.getShort() & HAS_METADATA) != 0) {
            for (long attributes = varint(bytes); attributes > 0; attributes--) {
                varint(bytes);
                skipMetadata(bytes, 0);
            }
            skipMetadata(bytes, 0);
        }
        boolean isOldVersion = minorVersion < 2;
        if (sequential) {
            long triangles = isOldVersion ? Integer.toUnsignedLong(bytes.getInt()) : varint(bytes);
            return checked(triangles, isOldVersion ? Integer.toUnsignedLong(bytes.getInt()) : varint(bytes));
        }
        skip(bytes, 1);
        if (isOldVersion) {
            varint(bytes);
        }
        MemoryBudget.checkCount(varint(bytes), MemoryBudget.MAX_VERTICES, "vertices");
        long triangles = varint(bytes);
        // Edgebreaker counts positions, and seams may split them until each corner has a vertex of its own.
        return checked(triangles, Math.min(3 * triangles, MemoryBudget.MAX_VERTICES));
    }

    private static DracoHeader checked(long triangles, long vertices) {
        MemoryBudget.checkCount(3 * triangles, MemoryBudget.MAX_INDICES, "indices");
        MemoryBudget.checkCount(vertices, MemoryBudget.MAX_VERTICES, "vertices");
        return new DracoHeader((int) triangles, (int) vertices);
    }

    private static void skipMetadata(ByteBuffer bytes, int depth) {
        if (depth > MAX_METADATA_DEPTH) {
            throw new BufferUnderflowException();
        }
        for (long entries = varint(bytes); entries > 0; entries--) {
            skip(bytes, Byte.toUnsignedInt(bytes.get()));
            skip(bytes, varint(bytes));
        }
        for (long children = varint(bytes); children > 0; children--) {
            skip(bytes, Byte.toUnsignedInt(bytes.get()));
            skipMetadata(bytes, depth + 1);
        }
    }

    private static void skip(ByteBuffer bytes, long count) {
        if (count > bytes.remaining()) {
            throw new BufferUnderflowException();
        }
        bytes.position(bytes.position() + (int) count);
    }

    /** Reads an unsigned LEB128 number of at most five bytes. */
    private static long varint(ByteBuffer bytes) {
        long value = 0;
        for (int shift = 0; shift < Integer.SIZE; shift += 7) {
            byte next = bytes.get();
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new BufferUnderflowException();
    }
}
