package dev.mipscope.texture;

import dev.mipscope.api.TextureShape;

/** The faces of a cube map or the layers of an array, which have one size and one format. */
public record Layers(TextureShape shape, int count) {
    /** The most layers that desktop GPUs allow in an array texture. */
    public static final int MAX_COUNT = 2048;

    public static final int CUBE_FACES = 6;

    /** An ordinary 2D texture, which has one layer. */
    public static final Layers FLAT = new Layers(TextureShape.FLAT, 1);

    public static final Layers CUBE = new Layers(TextureShape.CUBE, CUBE_FACES);

    public Layers {
        boolean fits =
                switch (shape) {
                    case FLAT -> count == 1;
                    case CUBE -> count == CUBE_FACES;
                    case ARRAY -> count >= 1 && count <= MAX_COUNT;
                };
        if (!fits) {
            throw new IllegalArgumentException("shape=" + shape + " count=" + count);
        }
    }

    public static Layers array(int count) {
        return new Layers(TextureShape.ARRAY, count);
    }

    /** Returns what to write after a format's name, such as " cube". It is "" for a flat texture. */
    public String suffix() {
        return switch (shape) {
            case FLAT -> "";
            case CUBE -> " cube";
            case ARRAY -> " x" + count;
        };
    }
}
