package dev.mipscope.api;

/** What kind of OpenGL texture holds an image. All its faces or layers have the same mips, and stream together. */
public enum TextureShape {
    /** One picture, for a {@code sampler2D}. */
    FLAT(0x0DE1),

    /** Six square faces in the order +X, -X, +Y, -Y, +Z and -Z, for a {@code samplerCube}. */
    CUBE(0x8513),

    /** Layers for a {@code sampler2DArray}. OpenGL 3.3 has no arrays of cube maps, so one is six layers for each cube. */
    ARRAY(0x8C1A);

    private final int glTarget;

    TextureShape(int glTarget) {
        this.glTarget = glTarget;
    }

    /** Returns {@code GL_TEXTURE_2D}, {@code GL_TEXTURE_CUBE_MAP} or {@code GL_TEXTURE_2D_ARRAY}. */
    public int glTarget() {
        return glTarget;
    }
}
