package dev.mipscope.scene.assimp;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the records of a binary FBX. It validates the offsets, array sizes and nesting, which Assimp trusts to seek,
 * allocate and recurse, so it must run first.
 */
final class FbxBinaryReader {
    private static final ByteBuffer MAGIC = StandardCharsets.US_ASCII.encode("Kaydara FBX Binary");
    private static final int VERSION_OFFSET = 23;

    /** The oldest FBX version that Assimp reads, which is FBX 2011. */
    private static final int OLDEST_SUPPORTED_VERSION = 7100;

    private static final int FIRST_64_BIT_VERSION = 7500;

    private static final long MAX_ARRAY_BYTES = 1 << 30;

    /** The highest ratio that deflate can reach. */
    private static final int MAX_COMPRESSION_RATIO = 1032;

    private final ByteBuffer bytes;
    private final boolean has64BitOffsets;

    private FbxBinaryReader(ByteBuffer bytes, boolean has64BitOffsets) {
        this.bytes = bytes;
        this.has64BitOffsets = has64BitOffsets;
    }

    static boolean isBinary(ByteBuffer file) {
        return file.limit() >= VERSION_OFFSET && file.slice(0, MAGIC.limit()).equals(MAGIC);
    }

    /** Returns the top-level records. */
    static List<FbxRecord> read(ByteBuffer file) {
        ByteBuffer bytes = file.duplicate().order(ByteOrder.LITTLE_ENDIAN).position(VERSION_OFFSET);
        try {
            int version = bytes.getInt();
            if (version < OLDEST_SUPPORTED_VERSION) {
                throw new ConversionException("it is FBX version " + version + ", and Assimp reads "
                        + OLDEST_SUPPORTED_VERSION + " (FBX 2011) or later; export it again");
            }
            return new FbxBinaryReader(bytes, version >= FIRST_64_BIT_VERSION).records(bytes.limit(), 1);
        } catch (BufferUnderflowException e) {
            throw new ConversionException("the file is cut short: it has only " + bytes.limit() + " bytes", e);
        }
    }

    private List<FbxRecord> records(long limit, int depth) {
        List<FbxRecord> records = new ArrayList<>();
        while (bytes.position() < limit) {
            int start = bytes.position();
            long end = readOffset();
            long properties = readOffset();
            long propertyBytes = readOffset();
            int nameBytes = Byte.toUnsignedInt(bytes.get());
            if (end == 0) {
                break;
            }
            FbxRecord.checkDepth(depth);
            if (end > bytes.limit()) {
                throw new ConversionException("the record at byte " + start + " needs " + end
                        + " bytes, but the file has only " + bytes.limit());
            }
            require(end <= limit && propertyBytes >= 0 && propertyBytes <= end - bytes.position() - nameBytes, start);
            String name = AssimpValues.text(take(nameBytes, end, start));
            List<Object> values = new ArrayList<>();
            long propertiesEnd = bytes.position() + propertyBytes;
            for (long i = 0; i < properties; i++) {
                byte type = bytes.get();
                values.add(value(type, take(propertySize(type, start), propertiesEnd, start)));
            }
            require(bytes.position() == propertiesEnd, start);
            records.add(new FbxRecord(name, values, records(end, depth + 1)));
            bytes.position((int) end);
        }
        return records;
    }

    private static Object value(byte type, ByteBuffer stored) {
        return switch (type) {
            case 'C' -> stored.get();
            case 'Y' -> stored.getShort();
            case 'I' -> stored.getInt();
            case 'L' -> stored.getLong();
            case 'F' -> stored.getFloat();
            case 'D' -> stored.getDouble();
            case 'S' -> AssimpValues.text(stored);
            default -> stored;
        };
    }

    /** Reads a property's header, and returns how many bytes follow it. */
    private long propertySize(byte type, int start) {
        return switch (type) {
            case 'C' -> 1;
            case 'Y' -> 2;
            case 'I', 'F' -> 4;
            case 'D', 'L' -> 8;
            case 'S', 'R' -> readUnsigned();
            case 'b', 'c' -> arraySize(1, start);
            case 'i', 'f' -> arraySize(4, start);
            case 'd', 'l' -> arraySize(8, start);
            default -> throw damaged(start);
        };
    }

    private long arraySize(int elementBytes, int start) {
        long sizeBytes = readUnsigned() * elementBytes;
        boolean compressed = bytes.getInt() != 0;
        long storedBytes = readUnsigned();
        if (sizeBytes > MAX_ARRAY_BYTES) {
            throw new ConversionException(
                    "the record at byte " + start + " has an array of " + sizeBytes + " bytes, past the limit of 1 GB");
        }
        require(compressed ? sizeBytes <= storedBytes * MAX_COMPRESSION_RATIO : sizeBytes == storedBytes, start);
        return storedBytes;
    }

    private ByteBuffer take(long count, long limit, int start) {
        require(bytes.position() + count <= limit, start);
        ByteBuffer taken = bytes.slice(bytes.position(), (int) count).order(ByteOrder.LITTLE_ENDIAN);
        bytes.position(bytes.position() + (int) count);
        return taken;
    }

    private long readOffset() {
        return has64BitOffsets ? bytes.getLong() : readUnsigned();
    }

    private long readUnsigned() {
        return Integer.toUnsignedLong(bytes.getInt());
    }

    private static void require(boolean isValid, int start) {
        if (!isValid) {
            throw damaged(start);
        }
    }

    private static ConversionException damaged(int start) {
        return new ConversionException("the record at byte " + start + " is damaged");
    }
}
