package dev.mipscope.config;

/** What a setting belongs to, which also decides the ini section that it is written in. */
enum Scope {
    STREAMING("TextureStreaming"),
    SYSTEM("SystemSettings"),
    ARENA("BufferArena"),
    GROUP("SystemSettings"),
    TEXTURE("Texture"),
    OBJECT("Object");

    private final String section;

    Scope(String section) {
        this.section = section;
    }

    String section() {
        return section;
    }

    /** Returns whether the section's header carries a glob of names. */
    boolean isPerName() {
        return this == TEXTURE || this == OBJECT;
    }

    String header() {
        return "[" + section + (isPerName() ? " GLOB]" : "]");
    }
}
