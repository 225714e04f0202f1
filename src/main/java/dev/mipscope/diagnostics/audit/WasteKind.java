package dev.mipscope.diagnostics.audit;

/** The ways in which a texture can waste memory or have the wrong size. The last three need a survey. */
public enum WasteKind {
    /** Several textures have the same texels. */
    DUPLICATE("Duplicate"),
    /** The texture is all one colour. */
    FLAT("Flat"),
    /** The image was scaled up from a smaller one, so its largest mips add no detail. */
    UPSCALED("Upscaled"),
    /** A setting or a lack of mips keeps the texture from streaming, so it holds its room from any distance. */
    NOT_STREAMING("NotStreaming"),
    /** The texture could be block-compressed, and is not. */
    UNCOMPRESSED("Uncompressed"),
    /** No view read the texture's largest mip. */
    OVERSIZED("Oversized"),
    /** At least half of the texture's pixels magnify it twice or more, even at the lowest resolution surveyed. */
    UNDERSIZED("Undersized"),
    /** No view showed the texture. */
    NEVER_SEEN("NeverSeen");

    private final String word;

    WasteKind(String word) {
        this.word = word;
    }

    /** The name that users see. */
    @Override
    public String toString() {
        return word;
    }
}
