package dev.mipscope.streaming.policy;

/** Why a texture does not stream. */
public enum NonStreamingReason {
    UNREADABLE("unreadable"),
    RESERVED("reserved by the host"),
    UI_GROUP("UI group"),
    NEVER_STREAM("NeverStream"),
    NO_MIPS("no mip chain"),
    PALETTE("a palette"),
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
