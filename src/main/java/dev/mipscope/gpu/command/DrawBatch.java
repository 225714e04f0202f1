package dev.mipscope.gpu.command;

/**
 * Indexed draws from one vertex buffer that go to the driver as one call. A batch is a view of a command list's memory,
 * and is valid only during {@link Commands#drawBatch}.
 */
public final class DrawBatch {
    /** At 128 bytes per draw, this many fill the 16 KB uniform block that every driver can bind. */
    public static final int MOST_DRAWS = 128;

    static final int NUMBERS_PER_DRAW = 4;

    private int[] numbers = {};
    private int from;
    private int size;

    DrawBatch() {}

    public int size() {
        return size;
    }

    /** Returns the buffer offset of the vertex that the draw's index 0 refers to. */
    public int vertexOffsetBytes(int draw) {
        return numbers[from + NUMBERS_PER_DRAW * draw];
    }

    public int vertexBytes(int draw) {
        return numbers[from + NUMBERS_PER_DRAW * draw + 1];
    }

    public int firstIndex(int draw) {
        return numbers[from + NUMBERS_PER_DRAW * draw + 2];
    }

    public int indexCount(int draw) {
        return numbers[from + NUMBERS_PER_DRAW * draw + 3];
    }

    void view(int[] newNumbers, int newFrom, int newSize) {
        numbers = newNumbers;
        from = newFrom;
        size = newSize;
    }
}
