package dev.mipscope.gpu;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The GLSL files of {@code shaders/}, as packed into the jar. Every name, in an include too, starts from that folder. */
public final class ShaderSources {
    private static final Pattern INCLUDE = Pattern.compile("^#include \"([^\"]+)\"", Pattern.MULTILINE);

    /** Expanded files are cached, because each variant of a shader asks for the same ones. */
    private static final Map<String, String> EXPANDED = new ConcurrentHashMap<>();

    private ShaderSources() {}

    /** Returns a version line, a {@code #define} for each name, and then the file with its includes expanded. */
    public static String load(String fileName, String... defines) {
        StringBuilder source = new StringBuilder("#version 330 core\n");
        for (String define : defines) {
            source.append("#define ").append(define).append('\n');
        }
        return source.append(expand(fileName)).toString();
    }

    /** Returns a file with its includes expanded. */
    public static String expand(String fileName) {
        // An include calls this method again, which computeIfAbsent does not allow.
        String text = EXPANDED.get(fileName);
        if (text == null) {
            text = read(fileName);
            EXPANDED.put(fileName, text);
        }
        return text;
    }

    private static String read(String fileName) {
        try (InputStream in = ShaderSources.class.getResourceAsStream("/dev/mipscope/shaders/" + fileName)) {
            if (in == null) {
                throw new IllegalArgumentException("no such shader: fileName=" + fileName);
            }
            String text = new String(in.readAllBytes(), StandardCharsets.UTF_8);
            return INCLUDE.matcher(text).replaceAll(include -> Matcher.quoteReplacement(expand(include.group(1))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
