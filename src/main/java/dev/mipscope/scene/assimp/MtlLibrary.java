package dev.mipscope.scene.assimp;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The materials of an OBJ's material files. Assimp is told only their names, because it skips most options of a map and
 * several keywords, and cannot tell a comment from a file's name.
 */
final class MtlLibrary {
    /**
     * Matches a backslash that continues a line. One before a new statement does not: it ends the path of a map that
     * has a folder but no file.
     */
    private static final Pattern LINE_CONTINUATION =
            Pattern.compile("(?i)[ \\t]\\\\[ \\t]*+\\r?\\n(?![ \\t]*+(newmtl\\s|map_\\w+\\s))");

    /** What Assimp and Blender call the material of faces that have none. */
    private static final Set<String> NO_MATERIAL = Set.of("DefaultMaterial", "None", "(null)", "");

    /**
     * The slot for each map keyword, in lower case and without {@code map_}. Any other keyword but {@code bump} is its
     * own slot's name.
     */
    private static final Map<String, String> SLOTS = Map.ofEntries(
            Map.entry("kd", SourceMap.BASE_COLOR),
            Map.entry("ka", "ambient"),
            Map.entry("ks", "specular"),
            Map.entry("ke", SourceMap.EMISSIVE),
            Map.entry("kn", SourceMap.NORMAL),
            Map.entry("norm", SourceMap.NORMAL),
            Map.entry("ns", "shininess"),
            Map.entry("d", SourceMap.OPACITY),
            // The Tr number is the opposite of d, but the tools that know map_Tr take it as another name for map_d.
            Map.entry("tr", SourceMap.OPACITY),
            Map.entry("tf", "transmission"),
            Map.entry("disp", "displacement"),
            Map.entry("refl", "reflection"),
            Map.entry("ao", SourceMap.OCCLUSION),
            Map.entry("pr", "roughness"),
            Map.entry("pm", "metallic"),
            Map.entry("ps", "sheen"),
            Map.entry("pc", "clearcoat"),
            Map.entry("pcr", "clearcoatRoughness"));

    private static final Set<String> MAPS_WITHOUT_PREFIX = Set.of("bump", "norm", "disp", "decal", "refl");

    private final Map<String, SourceMaterial> materials = new LinkedHashMap<>();
    private final Set<String> undeclared = new LinkedHashSet<>();

    /**
     * Reads a file, and returns its {@code newmtl} lines for Assimp.
     *
     * @param exists whether a path leads to a file
     */
    String read(ByteBuffer file, Predicate<String> exists) {
        StringBuilder declarations = new StringBuilder();
        SourceMaterial material = new SourceMaterial();
        String bytes = LINE_CONTINUATION
                .matcher(StandardCharsets.ISO_8859_1.decode(file))
                .replaceAll(" ")
                .replaceAll("[\\x00\\x1A]", "\n");
        for (String stored : bytes.lines().toList()) {
            // Each line is decoded alone, so that a comment in a code page does not spoil the names in UTF-8.
            String[] parts = AssimpValues.text(StandardCharsets.ISO_8859_1.encode(stored))
                    .strip()
                    .split("\\s+", 2);
            String keyword = parts[0].toLowerCase(Locale.ROOT);
            String rest = parts.length > 1 ? parts[1] : "";
            if (keyword.equals("newmtl")) {
                material = materials.computeIfAbsent(rest, name -> new SourceMaterial());
                declarations
                        .append("newmtl ")
                        .append(stored.strip().substring(keyword.length()).strip())
                        .append('\n');
            } else if (MAPS_WITHOUT_PREFIX.contains(keyword)
                    || (keyword.startsWith("map_") && !keyword.equals("map_aat"))) {
                addMap(material, keyword.replaceFirst("^map_", ""), new MtlMapLine(rest, exists));
            } else {
                putNumbers(material, keyword, rest);
            }
        }
        return declarations.toString();
    }

    /** Returns the material of a {@code usemtl} line. Its name may differ from the declared one in comments and case. */
    SourceMaterial material(String name) {
        SourceMaterial exact = materials.get(name);
        if (exact != null) {
            return exact;
        }
        for (String wanted : MtlMapLine.withoutComments(name)) {
            // Two numbered names must not match merely because both numbers were dropped as comments.
            boolean needsWholeName = isNumbered(name) && !wanted.equals(name);
            for (Map.Entry<String, SourceMaterial> declared : materials.entrySet()) {
                List<String> spellings =
                        needsWholeName ? List.of(declared.getKey()) : MtlMapLine.withoutComments(declared.getKey());
                if (spellings.stream().anyMatch(wanted::equalsIgnoreCase)) {
                    return declared.getValue();
                }
            }
        }
        undeclared.add(name);
        return new SourceMaterial();
    }

    /** Returns a warning that names the first material which was asked for and which no file declares. */
    Optional<String> warning() {
        List<String> names =
                undeclared.stream().filter(name -> !NO_MATERIAL.contains(name)).toList();
        return names.stream()
                .findFirst()
                .map(first -> "its material files lack " + first
                        + (names.size() > 1 ? " and " + (names.size() - 1) + " more, which are" : ", which is")
                        + " drawn plain");
    }

    /**
     * Returns whether a name has a {@code #} before a digit. 3ds Max names materials {@code Material #1} and
     * {@code Material #2}, which must not be read as one name with two different comments.
     */
    private static boolean isNumbered(String name) {
        return name.matches(".*#\\d.*");
    }

    private static void addMap(SourceMaterial material, String keyword, MtlMapLine line) {
        if (!AssetPathResolver.name(line.path()).isEmpty()) {
            String slot =
                    keyword.equals("bump") ? SourceMap.bumpSlot(line.path()) : SLOTS.getOrDefault(keyword, keyword);
            // A stated normal map is shaded in preference to a bump map that is only named like one, and the
            // standard map_d in preference to map_Tr.
            boolean isPreferred = keyword.equals("d") || (slot.equals(SourceMap.NORMAL) && !keyword.equals("bump"));
            int place = isPreferred ? 0 : material.maps.size();
            material.maps.add(place, new SourceMap(slot, line.path(), Optional.empty(), 0, line.uvMapping()));
        }
    }

    private static void putNumbers(SourceMaterial material, String keyword, String rest) {
        List<Float> numbers = Stream.of(rest.replaceFirst("#.*", "").split("\\s+", -1))
                .flatMap(word -> MtlMapLine.number(word).stream())
                .toList();
        if (numbers.isEmpty() || rest.startsWith("spectral")) {
            return;
        }
        float first = numbers.get(0);
        float[] color = numbers.size() < 3
                ? new float[] {first, first, first}
                : new float[] {first, numbers.get(1), numbers.get(2)};
        switch (keyword) {
            case "kd" -> material.color = color;
            case "ke" -> material.emissive = color;
            case "d" -> material.opacity = first;
            case "tr" -> material.opacity = material.opacity == 1 ? 1 - first : material.opacity;
            case "ns" -> material.shininess = first;
            case "pr" -> material.roughness = first;
            case "pm" -> material.metallic = first;
            default -> {}
        }
    }
}
