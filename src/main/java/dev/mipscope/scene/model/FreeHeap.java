package dev.mipscope.scene.model;

import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.motion.Deformation;
import dev.mipscope.scene.motion.Emitter;
import java.nio.file.Path;

/**
 * Estimates how much of Java's heap a model may still take, so that one too large is refused before it ends the run.
 */
public final class FreeHeap {
    /** The end of every message about a heap that is too small. */
    public static final String ADVICE = "give Java more, as in MIPSCOPE_JAVA_OPTS=-Xmx16g";

    public static final String NOT_ENOUGH = "there is not enough memory for it beside what is loaded; " + ADVICE;

    /**
     * The heap that one object takes in the world, the renderer and the streamer. A cluster's boxes and patches add to
     * it.
     */
    public static final int BYTES_PER_OBJECT = 1024;

    public static final int BYTES_PER_PLACED_CLUSTER = 192;

    /** One part in this many of the heap stays free for frames, commands and the garbage collector. */
    private static final int RESERVE_PARTS = 8;

    private FreeHeap() {}

    /** Returns a lower bound on the free bytes, because garbage counts as taken. */
    public static long bytes() {
        Runtime java = Runtime.getRuntime();
        return java.maxMemory() - java.maxMemory() / RESERVE_PARTS - (java.totalMemory() - java.freeMemory());
    }

    /** Returns the bytes that are really free, at the cost of a full collection. */
    public static long bytesAfterCollecting() {
        System.gc();
        return bytes();
    }

    /** Refuses one more copy of a model if its objects would not fit. */
    public static void checkCopy(Path file, Model model) throws SceneException {
        long neededBytes = 0;
        for (Model.Placement placement : model.placements()) {
            Mesh mesh = placement.mesh();
            boolean ownVertices = placement.motion() instanceof Deformation || placement.motion() instanceof Emitter;
            neededBytes += BYTES_PER_OBJECT
                    + (long) mesh.clusters().size() * BYTES_PER_PLACED_CLUSTER
                    + (ownVertices ? (long) mesh.vertices().length * Float.BYTES : 0);
        }
        if (neededBytes > bytes() && neededBytes > bytesAfterCollecting()) {
            throw new SceneException(file, NOT_ENOUGH);
        }
    }
}
