package dev.mipscope.scene.gltf;

import de.javagl.jgltf.impl.v2.GlTFProperty;
import dev.mipscope.base.Suggestions;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.GltfException;
import dev.mipscope.scene.gltf.data.SchemaFields;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector3f;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object within {@code extras.mipscope}, where a glTF file keeps its settings for Mipscope. Each read checks the
 * value, and an error gives the value's whole JSON path.
 */
final class Extras {
    private final GltfDocument document;
    private final String path;
    private final Map<?, ?> fields;

    private Extras(GltfDocument document, String path, Object value, List<String> keys) {
        this.document = document;
        this.path = path;
        if (!(value instanceof Map<?, ?> map)) {
            throw new GltfException(path + " must be an object");
        }
        fields = map;
        for (Object key : map.keySet()) {
            String name = String.valueOf(key);
            if (!keys.contains(name)) {
                // Without its indices the warning is the same for every material or node, and so is given once.
                document.warn("the unknown key " + path.replaceAll("\\[\\d+]", "[]") + "." + name + " is ignored."
                        + Suggestions.didYouMean(name, keys));
            }
        }
    }

    /**
     * Opens the extras of an element of a top-level list, such as "materials". Keys not in {@code keys} get a warning.
     */
    static Extras of(GltfDocument document, GlTFProperty owner, String list, int index, String... keys) {
        Object ours = owner.getExtras() instanceof Map<?, ?> extras ? extras.get("mipscope") : null;
        return new Extras(
                document, list + "[" + index + "].extras.mipscope", ours == null ? Map.of() : ours, List.of(keys));
    }

    Optional<Extras> object(String key, String... keys) {
        return Optional.ofNullable(fields.get(key))
                .map(value -> new Extras(document, path + "." + key, value, List.of(keys)));
    }

    List<Extras> objects(String key, String... keys) {
        List<Extras> objects = new ArrayList<>();
        for (Object value : list(key, "a list of objects")) {
            objects.add(new Extras(document, path + "." + key + "[" + objects.size() + "]", value, List.of(keys)));
        }
        return objects;
    }

    List<String> texts(String key) {
        List<?> values = list(key, "a list of strings");
        if (!values.stream().allMatch(String.class::isInstance)) {
            throw fault(key, "must be a list of strings");
        }
        return values.stream().map(String.class::cast).toList();
    }

    boolean has(String key) {
        return fields.get(key) != null;
    }

    /** Reads an optional boolean, which is false if it is absent. */
    boolean flag(String key) {
        Object value = fields.get(key);
        if (value != null && !(value instanceof Boolean)) {
            throw fault(key, "must be true or false");
        }
        return Boolean.TRUE.equals(value);
    }

    String text(String key) {
        if (fields.get(key) instanceof String text && !text.isBlank()) {
            return text.strip();
        }
        throw fault(key, "must be a string that is not empty");
    }

    float number(String key, float fallback, double min, double max) {
        if (!has(key)) {
            return fallback;
        }
        if (!(fields.get(key) instanceof Number value) || !isWithin(value, min, max)) {
            throw fault(key, "must be a number" + range(min, max));
        }
        return value.floatValue();
    }

    int integer(String key, int fallback, int min, int max) {
        return has(key) ? integer(key, min, max, "must be a whole number" + range(min, max)) : fallback;
    }

    /** Reads a required index into one of the file's lists. Error messages call its elements {@code what}. */
    int index(String key, @Nullable List<?> list, String what) {
        int size = SchemaFields.list(list).size();
        return integer(key, 0, size - 1, "must be the index of a " + what + "; the file has " + size);
    }

    Vector3f vector(String key, double min, double max) {
        if (fields.get(key) instanceof List<?> values
                && values.size() == 3
                && values.stream().allMatch(value -> isWithin(value, min, max))) {
            Vector3f vector = new Vector3f();
            for (int axis = 0; axis < 3; axis++) {
                vector.setComponent(axis, ((Number) values.get(axis)).floatValue());
            }
            return vector;
        }
        throw fault(key, "must be three numbers" + range(min, max));
    }

    GltfException fault(String key, String complaint) {
        return new GltfException(path + "." + key + " " + complaint);
    }

    private int integer(String key, int min, int max, String complaint) {
        if (fields.get(key) instanceof Number number
                && isWithin(number, min, max)
                && number.doubleValue() == number.intValue()) {
            return number.intValue();
        }
        throw fault(key, complaint);
    }

    private List<?> list(String key, String what) {
        if (!has(key)) {
            return List.of();
        }
        if (fields.get(key) instanceof List<?> values && values.stream().allMatch(value -> value != null)) {
            return values;
        }
        throw fault(key, "must be " + what);
    }

    private static boolean isWithin(@Nullable Object value, double min, double max) {
        return value instanceof Number number && number.doubleValue() >= min && number.doubleValue() <= max;
    }

    private static String range(double min, double max) {
        return " from " + BigDecimal.valueOf(min).stripTrailingZeros().toPlainString() + " to "
                + BigDecimal.valueOf(max).stripTrailingZeros().toPlainString();
    }
}
