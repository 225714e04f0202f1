package dev.mipscope.scene.assimp;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code -o} and {@code -s} (offset and scale) options of OBJ material maps, which Assimp skips. */
final class MtlMapTransforms {
    private static final String NUMBER = "\\s++([-+]?+(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?+\\d++)?+)";
    private static final Pattern OPTION = Pattern.compile("\\s-([os])" + NUMBER + NUMBER);

    /** The lines that have either option, by material name. */
    private final Map<String, List<String>> lines = new HashMap<>();

    void read(String library) {
        String material = "";
        for (String line : library.lines().map(String::strip).toList()) {
            if (line.startsWith("newmtl")) {
                material = line.substring("newmtl".length()).strip();
            } else if (!line.startsWith("#") && OPTION.matcher(line).find()) {
                lines.computeIfAbsent(material, name -> new ArrayList<>()).add(line);
            }
        }
    }

    /** Returns a map's u offset, v offset, u scale and v scale. */
    float[] of(String material, String path) {
        float[] placing = {0, 0, 1, 1};
        lines.getOrDefault(material, List.of()).stream()
                .filter(line -> line.endsWith(" " + path) || line.endsWith("\t" + path))
                .findFirst()
                .ifPresent(line -> {
                    Matcher option = OPTION.matcher(line).region(0, line.length() - path.length());
                    while (option.find()) {
                        int first = option.group(1).equals("o") ? 0 : 2;
                        for (int axis = 0; axis < 2; axis++) {
                            float value = Float.parseFloat(option.group(2 + axis));
                            placing[first + axis] = Float.isFinite(value) ? value : placing[first + axis];
                        }
                    }
                });
        return placing;
    }
}
