package dev.mipscope.config;

/** What a setting belongs to, which also decides the ini section that it is written in. */
public enum SettingScope {
    STREAMING("TextureStreaming"),
    SYSTEM("SystemSettings"),
    ARENA("BufferArena"),
    /** A field of a texture group, written as in {@code TEXTUREGROUP_World=(LODBias=1)}. */
    GROUP("SystemSettings"),
    TEXTURE("Texture"),
    OBJECT("Object");

    private final String section;

    SettingScope(String section) {
        this.section = section;
    }

    public String section() {
        return section;
    }

    /** Returns whether the section's header carries a glob of names. */
    public boolean isPerName() {
        return this == TEXTURE || this == OBJECT;
    }

    public String header() {
        return "[" + section + (isPerName() ? " GLOB]" : "]");
    }
}
