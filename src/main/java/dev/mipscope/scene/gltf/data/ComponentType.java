package dev.mipscope.scene.gltf.data;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The numeric types of an accessor's components. */
enum ComponentType {
    BYTE(5120, 1, 127),
    UNSIGNED_BYTE(5121, 1, 255),
    SHORT(5122, 2, 32767),
    UNSIGNED_SHORT(5123, 2, 65535),
    UNSIGNED_INT(5125, 4, 4294967295.0),
    FLOAT(5126, 4, 1);

    final int sizeBytes;
    private final int code;
    private final double maxValue;

    ComponentType(int code, int sizeBytes, double maxValue) {
        this.code = code;
        this.sizeBytes = sizeBytes;
        this.maxValue = maxValue;
    }

    static ComponentType of(@Nullable Integer code, String owner) {
        for (ComponentType type : values()) {
            if (code != null && type.code == code) {
                return type;
            }
        }
        throw new GltfException(
                owner + " has " + (code == null ? "no componentType" : "the unknown componentType " + code));
    }

    /** Reads one component as a double, which holds every value of every type exactly. */
    double read(ByteBuffer bytes, int at) {
        return switch (this) {
            case BYTE -> bytes.get(at);
            case UNSIGNED_BYTE -> Byte.toUnsignedInt(bytes.get(at));
            case SHORT -> bytes.getShort(at);
            case UNSIGNED_SHORT -> Short.toUnsignedInt(bytes.getShort(at));
            case UNSIGNED_INT -> (double) Integer.toUnsignedLong(bytes.getInt(at));
            case FLOAT -> bytes.getFloat(at);
        };
    }

    double normalize(double value) {
        return this == FLOAT ? value : Math.max(value / maxValue, -1);
    }
}
