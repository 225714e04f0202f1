package dev.mipscope.bench.draw;

import static org.lwjgl.opengl.GL45C.*;

import java.nio.ByteBuffer;
import java.util.Map;
import org.lwjgl.BufferUtils;

/** Draws the pebbles with OpenGL alone, in the fewest calls that each way allows. All share one index buffer. */
final class BarePebbles {
    private final Pebbles pebbles;
    private final int program = glCreateProgram();
    private final int framebuffer = glCreateFramebuffers();
    private final int vertexArray = glCreateVertexArrays();
    private final int[] ownBuffers = new int[Pebbles.COUNT];
    private final int uploadBuffer = glCreateBuffers();
    private final int placeLocation;

    BarePebbles(Pebbles pebbles) {
        this.pebbles = pebbles;
        String vertexShader = Pebbles.vertexShader("uniform vec4 place;", "place");
        Map.of(GL_VERTEX_SHADER, vertexShader, GL_FRAGMENT_SHADER, Pebbles.FRAGMENT_SHADER)
                .forEach((stage, source) -> {
                    int shader = glCreateShader(stage);
                    glShaderSource(shader, source);
                    glCompileShader(shader);
                    glAttachShader(program, shader);
                });
        glLinkProgram(program);
        placeLocation = glGetUniformLocation(program, "place");
        int picture = glCreateRenderbuffers();
        glNamedRenderbufferStorage(picture, GL_RGBA8, Pebbles.PICTURE_SIDE, Pebbles.PICTURE_SIDE);
        glNamedFramebufferRenderbuffer(framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, picture);
        int indices = glCreateBuffers();
        glNamedBufferStorage(indices, Pebbles.INDICES, 0);
        glVertexArrayElementBuffer(vertexArray, indices);
        for (int attribute = 0; attribute < 2; attribute++) {
            glEnableVertexArrayAttrib(vertexArray, attribute);
            glVertexArrayAttribFormat(vertexArray, attribute, 3, GL_FLOAT, false, attribute * 3 * Float.BYTES);
            glVertexArrayAttribBinding(vertexArray, attribute, 0);
        }
        glCreateBuffers(ownBuffers);
        for (int pebble = 0; pebble < Pebbles.COUNT; pebble++) {
            glNamedBufferStorage(ownBuffers[pebble], pebbles.vertices[pebble], 0);
        }
        glNamedBufferData(uploadBuffer, pebbles.vertices[0], GL_STREAM_DRAW);
    }

    void drawFromOwnBuffers() {
        begin();
        for (int pebble = 0; pebble < Pebbles.COUNT; pebble++) {
            glBindVertexBuffer(0, ownBuffers[pebble], 0, Pebbles.STRIDE_BYTES);
            draw(pebble);
        }
    }

    /** Each draw gets new storage, so that none has to wait for the one before. */
    void drawUploading() {
        begin();
        glBindVertexBuffer(0, uploadBuffer, 0, Pebbles.STRIDE_BYTES);
        for (int pebble = 0; pebble < Pebbles.COUNT; pebble++) {
            glNamedBufferData(uploadBuffer, pebbles.vertices[pebble], GL_STREAM_DRAW);
            draw(pebble);
        }
    }

    /** Returns the picture as RGBA8, top row first. */
    ByteBuffer pixels() {
        int side = Pebbles.PICTURE_SIDE;
        ByteBuffer pixels = BufferUtils.createByteBuffer(4 * side * side);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        for (int row = 0; row < side; row++) {
            glReadPixels(0, side - 1 - row, side, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels.position(4 * side * row));
        }
        return pixels.clear();
    }

    private void begin() {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
        glViewport(0, 0, Pebbles.PICTURE_SIDE, Pebbles.PICTURE_SIDE);
        glClearNamedFramebufferfv(framebuffer, GL_COLOR, 0, new float[] {0, 0, 0, 1});
        glEnable(GL_CULL_FACE);
        glUseProgram(program);
        glBindVertexArray(vertexArray);
    }

    private void draw(int pebble) {
        float[] place = pebbles.places[pebble];
        glUniform4f(placeLocation, place[0], place[1], place[2], place[3]);
        glDrawElements(GL_TRIANGLES, Pebbles.INDICES.length, GL_UNSIGNED_INT, 0);
    }
}
