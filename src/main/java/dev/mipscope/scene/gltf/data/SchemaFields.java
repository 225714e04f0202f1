package dev.mipscope.scene.gltf.data;

import de.javagl.jgltf.impl.v2.GlTFChildOfRootProperty;
import de.javagl.jgltf.impl.v2.GlTFProperty;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads fields of jgltf's glTF schema classes, any of which a file may leave out or fill wrongly. */
public final class SchemaFields {
    private SchemaFields() {}

    public static <T> List<T> list(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }

    /** Returns the element at a required index. {@code what} names its kind in errors, such as "accessor". */
    public static <T> T element(@Nullable List<T> list, @Nullable Integer index, String what) {
        int size = list(list).size();
        if (index == null) {
            throw new GltfException("a required " + what + " index is missing");
        }
        if (index < 0 || index >= size) {
            throw new GltfException(what + " " + index + " is out of range: the file has " + size);
        }
        return list(list).get(index);
    }

    /** Checks that a required count, length or offset is present and not negative. */
    public static int size(@Nullable Integer value, String what) {
        if (value == null || value < 0) {
            throw new GltfException(what + " is " + (value == null ? "missing" : "negative"));
        }
        return value;
    }

    /** Checks that an optional number is not negative, and returns 0 if it is absent. */
    public static int offset(@Nullable Integer value, String what) {
        return value == null ? 0 : size(value, what);
    }

    public static float number(@Nullable Float value, float fallback, String what) {
        return value == null ? fallback : numbers(new float[] {value}, what, fallback)[0];
    }

    /** Returns {@code fallback} for null, and otherwise checks that there are as many values as it has, all finite. */
    public static float[] numbers(float @Nullable [] values, String what, float... fallback) {
        if (values == null) {
            return fallback;
        }
        if (values.length != fallback.length) {
            boolean split = values.length > fallback.length
                    && IntStream.range(0, values.length).allMatch(i -> values[i] == Math.rint(values[i]));
            throw new GltfException(what + " has " + values.length + " numbers, not " + fallback.length
                    + (split ? "; if it has a decimal comma, write 0.5, not 0,5" : ""));
        }
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new GltfException(what + " is not finite");
            }
        }
        return values;
    }

    public static String name(GlTFChildOfRootProperty named, String fallback) {
        String name = named.getName();
        return name == null || name.isBlank() ? fallback : name.strip();
    }

    public static @Nullable Object extension(GlTFProperty owner, String name) {
        Map<String, Object> extensions = owner.getExtensions();
        return extensions == null ? null : extensions.get(name);
    }
}
