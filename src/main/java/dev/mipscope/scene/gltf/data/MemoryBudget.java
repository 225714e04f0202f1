package dev.mipscope.scene.gltf.data;

import dev.mipscope.base.Units;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.FreeHeap;

/** Estimates a model's heap use before each allocation, so that a model that is too large is refused at once. */
public final class MemoryBudget {
    public static final int MAX_VERTICES = 1 << 24;
    static final int MAX_INDICES = 3 * MAX_VERTICES;
    private static final int MAX_NUMBERS = 1 << 28;
    private static final int MAX_NODES = 1_000_000;
    private static final int MAX_OBJECTS = 1_000_000;
    private static final int MAX_DECODED_BYTES = 1 << 30;

    /** A node costs its schema object, its matrices and its entry in the rig. */
    private static final int BYTES_PER_NODE = 768;

    /** JSON costs its parsed tree and the schema objects, or a data URI's text and its bytes. */
    private static final int BYTES_PER_JSON_BYTE = 4;

    /** An index is held as read and as clustered, and has a share of the clusterer's tables. */
    private static final int BYTES_PER_INDEX = 16;

    /** Thrown when the model would fit in an empty heap, but reading it needs more than is free now. */
    public static final class HeapFullException extends RuntimeException {}

    /** The most that one model may take, which is three quarters of the heap. */
    private final long limitBytes;

    private final long freeBytes;

    /** The heap that reading the model has taken so far, as estimated. */
    private long readBytes;

    /** What the objects take once they are placed. It need not be free yet, since an old scene may be freed first. */
    private long placedBytes;

    /** Starts a budget for one model. {@code freeBytes} is the part of the heap that is free for reading it. */
    public MemoryBudget(long heapBytes, long freeBytes) {
        limitBytes = heapBytes / 4 * 3;
        this.freeBytes = freeBytes;
    }

    void spendOnJson(long sizeBytes) {
        spend(sizeBytes * BYTES_PER_JSON_BYTE);
    }

    public void spendOnVertices(long count) {
        checkCount(count, MAX_VERTICES, "vertices");
        spend(count * Mesh.FLOATS_PER_VERTEX * Float.BYTES);
    }

    public void spendOnIndices(long count) {
        checkCount(count, MAX_INDICES, "indices");
        spend(count * BYTES_PER_INDEX);
    }

    /** Charges for one array of floats or ints. */
    public void spendOnNumbers(long count) {
        if (count > MAX_NUMBERS) {
            throw new GltfException(
                    "an animation or a skin has " + count + " numbers in one place, past the limit of " + MAX_NUMBERS);
        }
        spend(count * Float.BYTES);
    }

    /** Charges for one array that a decoder fills. */
    void spendOnDecoded(long sizeBytes, String what) {
        if (sizeBytes > MAX_DECODED_BYTES) {
            throw new GltfException(what + " decodes to " + sizeBytes + " bytes, past the limit of 1 GB");
        }
        spend(sizeBytes);
    }

    public void spendOnNodes(long count) {
        checkNodes(count);
        spend(count * BYTES_PER_NODE);
    }

    static void checkNodes(long count) {
        if (count > MAX_NODES) {
            throw new GltfException("it has " + count + " nodes and instances, past the limit of " + MAX_NODES);
        }
    }

    public void spendOnObjects(long count) {
        if (count > MAX_OBJECTS) {
            throw new GltfException("it has " + count + " objects, past the limit of " + MAX_OBJECTS);
        }
        placedBytes += count * FreeHeap.BYTES_PER_OBJECT;
        check();
    }

    public void spendOnPlacedClusters(long count) {
        placedBytes += count * FreeHeap.BYTES_PER_PLACED_CLUSTER;
        check();
    }

    public static void checkCount(long count, int limit, String what) {
        if (count > limit) {
            throw new GltfException("a primitive has " + count + " " + what + ", past the limit of " + limit);
        }
    }

    private void spend(long bytes) {
        readBytes += bytes;
        check();
    }

    private void check() {
        if (readBytes + placedBytes > limitBytes) {
            throw new GltfException("the model needs more than the " + (limitBytes / Units.MB)
                    + " MB of memory that it may have; " + FreeHeap.ADVICE);
        }
        if (readBytes > freeBytes) {
            throw new HeapFullException();
        }
    }
}
