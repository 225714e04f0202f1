package dev.mipscope.texture.image;

/** The layout of a KTX 2 file's header, and of the level index that follows it. */
public final class Ktx2Header {
    public static final int HEADER_BYTES = 80;

    /** A level's entry is three longs: its offset, its stored size, and its size without supercompression. */
    public static final int LEVEL_ENTRY_BYTES = 24;

    // The byte offsets of the header's fields. FORMAT is the VkFormat, and SCHEME the supercompression scheme. The last
    // three are each an offset followed by a size: of the data format descriptor, the key/value data and the
    // supercompression global data.
    public static final int FORMAT = 12;
    public static final int WIDTH = 20;
    public static final int HEIGHT = 24;
    static final int DEPTH = 28;
    public static final int LAYER_COUNT = 32;
    public static final int FACE_COUNT = 36;
    public static final int MIP_COUNT = 40;
    public static final int SCHEME = 44;
    static final int DESCRIPTOR = 48;
    static final int KEYS = 56;
    static final int CODEBOOKS = 64;

    private Ktx2Header() {}
}
