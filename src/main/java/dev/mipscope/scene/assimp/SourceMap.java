package dev.mipscope.scene.assimp;

import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One image of an OBJ or FBX material.
 *
 * @param slot what the material uses it for, in lower camel case
 * @param content the image's bytes if the model holds them, and otherwise empty
 */
record SourceMap(String slot, String path, Optional<ByteBuffer> content, int uvSet, UvMapping uvMapping) {
    static final String BASE_COLOR = "baseColor";
    static final String NORMAL = "normal";
    static final String OCCLUSION = "occlusion";
    static final String EMISSIVE = "emissive";
    static final String OPACITY = "opacity";
    static final String HEIGHT = "height";

    private static final Pattern NORMAL_MAP_NAME =
            Pattern.compile("(?i)normal|(^|[^a-z])(norm|nor|nrml?|nmap|nm|ddn|n)([^a-z]|$)");

    /** The image's wrapping, and how UVs whose v runs upwards are scaled, then turned counter-clockwise, then offset. */
    record UvMapping(
            float offsetU,
            float offsetV,
            float scaleU,
            float scaleV,
            float radians,
            boolean clampsU,
            boolean clampsV) {}

    /** Returns the slot of a bump map. Exporters put both heights and normals there, and only the name tells which. */
    static String bumpSlot(String path) {
        return NORMAL_MAP_NAME.matcher(AssetPathResolver.name(path)).find() ? NORMAL : HEIGHT;
    }
}
