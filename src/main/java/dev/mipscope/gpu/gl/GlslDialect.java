package dev.mipscope.gpu.gl;

import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.gl.driver.GlFeatures;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Translates the shaders of one pipeline for a context. They are written in GLSL 3.30 with the three additions that
 * {@code PipelineDesc} lists: bindings, {@code gl_DrawID}, and clip depth from 0 to 1. Each line keeps its number.
 */
final class GlslDialect {
    /** The uniform that stands for {@code gl_DrawID} without multi-draw. */
    static final String DRAW_INDEX = "mipscopeDrawIndex";

    private static final String DRAW_ID = "gl_DrawID";
    private static final String VERSION_330 = "#version 330 core";
    private static final String VERSION_150 = """
            #version 150 core
            #extension GL_ARB_explicit_attrib_location : require
            #extension GL_ARB_shader_bit_encoding : require""";
    private static final Pattern SAMPLER = Pattern.compile("layout\\(binding = (\\w+)\\) (uniform \\w+ (\\w+))");
    private static final Pattern BLOCK = Pattern.compile("layout\\(std140, binding = (\\w+)\\) (uniform (\\w+))");

    /** Without clip control, OpenGL maps clip depth from -1 to 1 onto the depth buffer. */
    private static final String WIDEN_DEPTH = """

            #undef main
            void main() {
                mipscopeMain();
                gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;
            }
            """;

    /** The texture unit of each sampler in the sources so far, by name. Those in inactive branches are included. */
    final Map<String, Integer> samplerBindings = new HashMap<>();

    /** The binding of each uniform block in the sources so far, by name. */
    final Map<String, Integer> blockBindings = new HashMap<>();

    private final GlFeatures features;

    GlslDialect(GlFeatures features) {
        this.features = features;
    }

    String vertex(String source) {
        String header = "";
        String body = source;
        if (source.contains(DRAW_ID)) {
            boolean multiDraw = features.has(DeviceFeature.MULTI_DRAW);
            header = multiDraw
                    ? "#extension GL_ARB_shader_draw_parameters : require\n"
                    : "uniform int " + DRAW_INDEX + ";\n";
            body = source.replace(DRAW_ID, multiDraw ? "gl_DrawIDARB" : DRAW_INDEX);
        }
        return features.has(DeviceFeature.CLIP_CONTROL)
                ? translate(body, header)
                : translate(body, header + "#define main mipscopeMain\n") + WIDEN_DEPTH;
    }

    String fragment(String source) {
        return translate(source, "");
    }

    private String translate(String source, String header) {
        if (!source.startsWith(VERSION_330)) {
            throw new IllegalArgumentException("a shader must start with " + VERSION_330 + ": firstLine="
                    + source.lines().findFirst().orElse(""));
        }
        String body = source.substring(VERSION_330.length());
        body = extractBindings(body, SAMPLER, "$2", samplerBindings);
        body = extractBindings(body, BLOCK, "layout(std140) $2", blockBindings);
        // In GLSL 1.50, the directive gives the number of its own line, and from 3.30 on that of the next.
        return features.hasGlsl330()
                ? VERSION_330 + "\n" + header + "#line 2" + body
                : VERSION_150 + "\n" + header + "#line 1" + body;
    }

    /** Removes the {@code binding} from each declaration, which GLSL 3.30 lacks, and notes it under the declared name. */
    private static String extractBindings(
            String source, Pattern declaration, String replacement, Map<String, Integer> found) {
        return declaration.matcher(source).replaceAll(match -> {
            found.put(match.group(3), number(match.group(1), source));
            return replacement;
        });
    }

    /** Returns the value of a number, or of a macro that the source defines as one. */
    private static int number(String word, String source) {
        if (Character.isDigit(word.charAt(0))) {
            return Integer.parseInt(word);
        }
        Matcher macro = Pattern.compile("#define " + word + " (\\d+)").matcher(source);
        if (!macro.find()) {
            throw new IllegalArgumentException("a binding must be a number, or a macro for one: binding=" + word);
        }
        return Integer.parseInt(macro.group(1));
    }
}
