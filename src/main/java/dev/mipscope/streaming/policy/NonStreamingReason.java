package dev.mipscope.streaming.policy;

/** Why a texture does not stream. */
public enum NonStreamingReason {
    /** The image could not be opened. */
    UNREADABLE("unreadable"),
    /** The entry is no image, but pool space that the host has reserved for storage of its own. */
    RESERVED("reserved by the host"),
    UI_GROUP("UI group"),
    NEVER_STREAM("NeverStream"),
    NO_MIPS("no mip chain"),
    /** Cooking kept the image as a palette of colours, whose smaller mips would be wrong. */
    PALETTE("a palette"),
    /** The texture is so small that all its mips belong to the tail. */
    ALL_TAIL("within MinTextureResidentMipCount"),
    NO_STREAMED_MIPS("NumStreamedMips=0");

    private final String label;

    NonStreamingReason(String label) {
        this.label = label;
    }

    /** The words that users see. */
    @Override
    public String toString() {
        return label;
    }
}
