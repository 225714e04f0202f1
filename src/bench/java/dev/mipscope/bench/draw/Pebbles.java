package dev.mipscope.bench.draw;

import java.util.Random;

/** Small boxes on a grid that fills the picture. Each has vertices of its own and a place that is set for its draw. */
final class Pebbles {
    static final int COUNT = 10_000;
    static final int PICTURE_SIDE = 200;

    /** A vertex is a position and a colour. */
    static final int STRIDE_BYTES = 6 * Float.BYTES;

    static final int[] INDICES = {
        0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5
    };

    static final String FRAGMENT_SHADER = """
            #version 330 core
            in vec3 tint;
            out vec4 color;
            void main() { color = vec4(tint, 1.0); }""";

    private static final int COLUMNS = 100;

    final float[][] vertices = new float[COUNT][8 * STRIDE_BYTES / Float.BYTES];
    final float[][] places = new float[COUNT][];

    Pebbles() {
        Random random = new Random(1);
        for (int pebble = 0; pebble < COUNT; pebble++) {
            int row = pebble / COLUMNS;
            places[pebble] =
                    new float[] {(2f * (pebble % COLUMNS) + 1) / COLUMNS - 1, (2f * row + 1) / COLUMNS - 1, 0.5f, 0};
            for (int corner = 0; corner < 8; corner++) {
                for (int axis = 0; axis < 3; axis++) {
                    vertices[pebble][6 * corner + axis] = (2 * (corner >> axis & 1) - 1) * 0.9f / COLUMNS;
                    vertices[pebble][6 * corner + 3 + axis] = random.nextFloat();
                }
            }
        }
    }

    /** Returns a vertex shader. {@code place} is an expression for the draw's position, in terms of the declarations. */
    static String vertexShader(String declarations, String place) {
        return "#version 330 core\n" + declarations + """

                layout(location = 0) in vec3 position;
                layout(location = 1) in vec3 color;
                out vec3 tint;
                void main() {
                    tint = color;
                    gl_Position = vec4(position + %s.xyz, 1.0);
                }""".formatted(place);
    }
}
