package dev.mipscope.feedback;

import static org.assertj.core.api.Assertions.assertThat;
import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.gpu.ShaderSources;
import dev.mipscope.testing.GlTestDevice;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Everything here is GLSL 3.30 and calls of OpenGL 3.3, as another engine's renderer might be. */
class FeedbackShaderTest {
    private static final String VERTEX = """
            #version 330 core
            void main() {
                gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
            }
            """;

    private static final String FRAGMENT = "#version 330 core\n" + ShaderSources.expand("feedback.glsl") + """
            out uvec4 result;
            void main() {
                float twoTexels = feedbackLevel(vec2(0.25, 0.0), vec2(0.0, 0.25), vec4(8.0, 8.0, 1.0, 0.0));
                result = feedbackTexel(2097151u, true, float[](twoTexels, -0.1, 99.0, -99.0, 5.75, 12.5));
            }
            """;

    @Test
    void aShaderOfOpenGl33WritesATexelThatUnpacks() {
        try (GlTestDevice gl = new GlTestDevice()) {
            int target = glGenRenderbuffers();
            glBindRenderbuffer(GL_RENDERBUFFER, target);
            glRenderbufferStorage(GL_RENDERBUFFER, GL_RG32UI, 1, 1);
            glBindFramebuffer(GL_FRAMEBUFFER, glGenFramebuffers());
            glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, target);
            int program = glCreateProgram();
            attach(program, GL_VERTEX_SHADER, VERTEX);
            attach(program, GL_FRAGMENT_SHADER, FRAGMENT);
            glLinkProgram(program);
            glUseProgram(program);
            glBindVertexArray(glGenVertexArrays());
            glViewport(0, 0, 1, 1);
            glDrawArrays(GL_TRIANGLES, 0, 3);
            int[] words = new int[2];
            glReadPixels(0, 0, 1, 1, GL_RG_INTEGER, GL_UNSIGNED_INT, words);
            long texel = (long) words[1] << Integer.SIZE | Integer.toUnsignedLong(words[0]);

            assertThat(FeedbackTexel.draw(texel)).isEqualTo(2_097_151);
            assertThat(FeedbackTexel.covers(texel)).isTrue();
            assertThat(IntStream.range(0, 6).map(map -> FeedbackTexel.lod(texel, map)))
                    .containsExactly(4, -1, 63, -64, 23, 50);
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
