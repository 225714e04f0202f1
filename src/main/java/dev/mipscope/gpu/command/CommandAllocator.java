package dev.mipscope.gpu.command;

import dev.mipscope.gpu.resource.ValidationRule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The memory that holds one recording of a {@link CommandList}: its commands and constants. Once submitted, it cannot
 * be reset until the GPU has passed the fence that follows the submission.
 */
public final class CommandAllocator {
    /** This is the largest alignment that OpenGL allows a driver, so recording need not know the device. */
    private static final int CONSTANT_ALIGNMENT_FLOATS = 256 / Float.BYTES;

    /** Each command's opcode, followed by its object arguments. */
    final List<Object> objects = new ArrayList<>();

    /** The fence that passes once the GPU has finished with this recording. */
    long fence;

    int draws;
    int passes;
    int transitions;

    /** The integer arguments of all commands. */
    private int[] numbers = new int[64];

    private int numberCount;
    private float[] constants = new float[0];
    private int constantCount;

    /** The end, in floats, of the last bound constant block. A partly full batch binds more than it writes. */
    private int boundEndFloats;

    public boolean isEmpty() {
        return objects.isEmpty();
    }

    public int draws() {
        return draws;
    }

    public int passes() {
        return passes;
    }

    public int transitions() {
        return transitions;
    }

    /** Appends an integer, and returns its index. */
    int add(int number) {
        reserveNumbers(1);
        numbers[numberCount] = number;
        return numberCount++;
    }

    /** Appends a draw, in the layout that {@link DrawBatch} reads, to the batch whose size is at {@code sizeIndex}. */
    void addDraw(int sizeIndex, int vertexOffsetBytes, int vertexBytes, int firstIndex, int indexCount) {
        reserveNumbers(DrawBatch.NUMBERS_PER_DRAW);
        numbers[numberCount] = vertexOffsetBytes;
        numbers[numberCount + 1] = vertexBytes;
        numbers[numberCount + 2] = firstIndex;
        numbers[numberCount + 3] = indexCount;
        numberCount += DrawBatch.NUMBERS_PER_DRAW;
        numbers[sizeIndex]++;
        draws++;
    }

    int[] numbers() {
        return numbers;
    }

    int number(int index) {
        return numbers[index];
    }

    /** Starts a constant block of {@code blockFloats} with a copy of the values, and returns its byte offset. */
    int addConstants(float[] values, int blockFloats) {
        int start = (constantCount + CONSTANT_ALIGNMENT_FLOATS - 1) & -CONSTANT_ALIGNMENT_FLOATS;
        constantCount = start;
        boundEndFloats = Math.max(boundEndFloats, start + blockFloats);
        appendConstants(values);
        return start * Float.BYTES;
    }

    void appendConstants(float[] values) {
        if (constantCount + values.length > constants.length) {
            constants = Arrays.copyOf(constants, (constantCount + values.length) * 2);
        }
        System.arraycopy(values, 0, constants, constantCount, values.length);
        constantCount += values.length;
    }

    public int constantBytes() {
        return boundEndFloats * Float.BYTES;
    }

    public void writeConstants(SequentialWriter destination) {
        destination.put(constants, 0, constantCount);
    }

    /** Empties the allocator, given the highest fence that the GPU has passed. */
    public void reset(long passedFence) {
        if (fence > passedFence) {
            throw ValidationRule.ALLOCATOR_IN_FLIGHT.broken("a command allocator", "fence=" + fence);
        }
        objects.clear();
        numberCount = 0;
        constantCount = 0;
        boundEndFloats = 0;
        draws = 0;
        passes = 0;
        transitions = 0;
    }

    private void reserveNumbers(int count) {
        if (numberCount + count > numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * numbers.length);
        }
    }
}
