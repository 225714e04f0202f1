package dev.mipscope.scene.assimp;

import java.util.List;
import java.util.stream.Stream;

/**
 * A node of an FBX file, from its binary or its text form.
 *
 * @param values each a {@link Number}, a {@link String}, or a {@link ByteBuffer} of raw bytes
 */
record FbxRecord(String name, List<Object> values, List<FbxRecord> children) {
    static final FbxRecord NONE = new FbxRecord("", List.of(), List.of());

    private static final int MAX_DEPTH = 64;

    /** A property's values follow its name, type, label and flags. */
    private static final int FIRST_PROPERTY_VALUE = 4;

    static void checkDepth(int depth) {
        if (depth > MAX_DEPTH) {
            throw new ConversionException("its records nest deeper than the limit of " + MAX_DEPTH);
        }
    }

    /** Returns the first child with a name, or {@link #NONE}. */
    FbxRecord child(String childName) {
        return children.stream()
                .filter(child -> child.name.equalsIgnoreCase(childName))
                .findFirst()
                .orElse(NONE);
    }

    /** Returns an object's properties, each as a record with the property's name and values. */
    Stream<FbxRecord> properties() {
        return child("Properties70").children.stream()
                .filter(line -> line.values.size() > FIRST_PROPERTY_VALUE)
                .map(line -> new FbxRecord(
                        line.text(0), line.values.subList(FIRST_PROPERTY_VALUE, line.values.size()), List.of()));
    }

    /** Returns the first property that has one of some names, or {@link #NONE}. */
    FbxRecord property(String... names) {
        return properties()
                .filter(property -> Stream.of(names).anyMatch(property.name::equalsIgnoreCase))
                .findFirst()
                .orElse(NONE);
    }

    /** Returns the value at an index if it is a string, and otherwise "". */
    String text(int index) {
        return index < values.size() && values.get(index) instanceof String text ? text : "";
    }

    float number(int index, float fallback) {
        return index < values.size()
                        && values.get(index) instanceof Number number
                        && Float.isFinite(number.floatValue())
                ? number.floatValue()
                : fallback;
    }

    /** Returns the value at an index as an object's id, or -1 if it is not a number. */
    long id(int index) {
        return index < values.size() && values.get(index) instanceof Number number ? number.longValue() : -1;
    }

    /** Returns an object's name. The binary form puts its class after it, and the text form before. */
    String objectName() {
        int end = text(1).indexOf("\0\1");
        return end >= 0 ? text(1).substring(0, end) : text(1).replaceFirst("^\\w*::", "");
    }
}
