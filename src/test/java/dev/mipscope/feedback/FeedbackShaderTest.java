package dev.mipscope.feedback;

import static dev.mipscope.api.TextureSampler.Filter.LINEAR;
import static dev.mipscope.api.TextureSampler.Wrap.REPEAT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.ShaderSources;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.testing.GlTestDevice;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Everything here is GLSL 3.30 and calls of OpenGL 3.3, as another engine's renderer might be. */
class FeedbackShaderTest {
    private static final String VERTEX = """
            #version 330 core
            void main() {
                gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
            }
            """;

    @Test
    void aShaderOfOpenGl33WritesATexelThatUnpacks() {
        long texel = draw("""
                float twoTexels = feedbackLevel(vec2(0.25, 0.0), vec2(0.0, 0.25), vec4(8.0, 8.0, 1.0, 0.0));
                result = feedbackTexel(2097151u, true, float[](twoTexels, -0.1, 99.0, -99.0, 5.75, 12.5));
                """);

        assertThat(FeedbackTexel.draw(texel)).isEqualTo(2_097_151);
        assertThat(FeedbackTexel.covers(texel)).isTrue();
        assertThat(IntStream.range(0, 6).map(map -> FeedbackTexel.lod(texel, map)))
                .containsExactly(4, -1, 63, -64, 23, 50);
    }

    /**
     * The steps are in texels of a 64 x 16 texture. (8, 2) and (8, -2) are both 2^3.04 long, and span an ellipse with
     * axes of 2^3.5 and 2^1.5. (6, 8) and (0, 10) are both 10 long, and give axes of sqrt(180) and sqrt(20) = 2^2.16.
     * (8, 0) twice gives a line of 2^3.5.
     */
    @ParameterizedTest
    @CsvSource(textBlock = """
            # ux, vx, uy, vy, anisotropy, quarter levels
              8,  2,  8,  -2,  1,  12
              8,  2,  8,  -2,  2,  10
              8,  2,  8,  -2,  8,   6
              6,  8,  0,  10,  8,   8
              8,  0,  8,   0, 16,  -2
              0, 16,  2,   0,  4,   8
              0, 16,  2,   0, 16,   4
              0,  0,  0,   0,  8, -64
            """)
    void theShaderAndItsTwinInJavaFindTheLevelsWorkedOutByHand(
            double ux, double vx, double uy, double vy, int anisotropy, int quarterLevels) {
        SamplerDesc sampler = new SamplerDesc(LINEAR, LINEAR, LINEAR, REPEAT, REPEAT, anisotropy, false);
        long texel = draw("""
                float level = feedbackLevel(vec2(%s, %s), vec2(%s, %s), vec4(64, 16, %s, 0));
                result = feedbackTexel(1u, false, float[](level, 0.0, 0.0, 0.0, 0.0, 0.0));
                """.formatted(ux / 64, vx / 16, uy / 64, vy / 16, anisotropy));

        assertThat(FeedbackTexel.lod(texel, 0)).isEqualTo(quarterLevels);
        assertThat(new FragmentLogReader.LoggedTexture(1, 64, 16, sampler).lod(ux / 64, vx / 16, uy / 64, vy / 16))
                .isEqualTo(quarterLevels);
    }

    /** Returns the texel that some statements put in {@code result}. */
    private static long draw(String statements) {
        String fragment = "#version 330 core\n" + ShaderSources.expand("feedback.glsl")
                + "out uvec4 result;\nvoid main() {\n" + statements + "}\n";
        try (GlTestDevice gl = new GlTestDevice()) {
            int target = glGenRenderbuffers();
            glBindRenderbuffer(GL_RENDERBUFFER, target);
            glRenderbufferStorage(GL_RENDERBUFFER, GL_RG32UI, 1, 1);
            glBindFramebuffer(GL_FRAMEBUFFER, glGenFramebuffers());
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
            int program = glCreateProgram();
            attach(program, GL_VERTEX_SHADER, VERTEX);
            attach(program, GL_FRAGMENT_SHADER, fragment);
            glLinkProgram(program);
            glUseProgram(program);
            glBindVertexArray(glGenVertexArrays());
            glViewport(0, 0, 1, 1);
            glDrawArrays(GL_TRIANGLES, 0, 3);
            int[] words = new int[2];
            glReadPixels(0, 0, 1, 1, GL_RG_INTEGER, GL_UNSIGNED_INT, words);
            return (long) words[1] << Integer.SIZE | Integer.toUnsignedLong(words[0]);
        }
    }

    private static void attach(int program, int stage, String source) {
        int shader = glCreateShader(stage);
        glShaderSource(shader, source);
        glCompileShader(shader);
        assertThat(glGetShaderi(shader, GL_COMPILE_STATUS))
                .as(glGetShaderInfoLog(shader))
                .isEqualTo(GL_TRUE);
        glAttachShader(program, shader);
    }
}
