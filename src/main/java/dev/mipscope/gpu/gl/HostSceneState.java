package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

/**
 * Saves and restores the host's uniform block bindings and depth range. A pass over meshes changes these as well as the
 * state that {@link HostDrawState} saves.
 */
final class HostSceneState {

    private final int[] blockBuffers;
    private final long[] blockStarts;
    private final long[] blockSizes;
    private final int uniformBuffer = glGetInteger(GL_UNIFORM_BUFFER_BINDING);
    private final double[] depthRange = new double[2];

    /** Saves the first {@code blocks} uniform block bindings and the depth range, and sets the range to 0 to 1. */
    HostSceneState(int blocks) {
        blockBuffers = new int[blocks];
        blockStarts = new long[blocks];
        blockSizes = new long[blocks];
        for (int block = 0; block < blocks; block++) {
            blockBuffers[block] = glGetIntegeri(GL_UNIFORM_BUFFER_BINDING, block);
            blockStarts[block] = glGetInteger64i(GL_UNIFORM_BUFFER_START, block);
            blockSizes[block] = glGetInteger64i(GL_UNIFORM_BUFFER_SIZE, block);
        }
        glGetDoublev(GL_DEPTH_RANGE, depthRange);
        if (hasOwnDepthRange()) {
            glDepthRange(0, 1);
        }
    }

    void restore() {

        for (int block = 0; block < blockBuffers.length; block++) {
            // A buffer that was bound whole has the size 0.
            if (blockBuffers[block] == 0 || blockSizes[block] == 0) {
                glBindBufferBase(GL_UNIFORM_BUFFER, block, blockBuffers[block]);
            } else {
                glBindBufferRange(GL_UNIFORM_BUFFER, block, blockBuffers[block], blockStarts[block], blockSizes[block]);
            }
        }
        glBindBuffer(GL_UNIFORM_BUFFER, uniformBuffer);
        if (hasOwnDepthRange()) {
            glDepthRange(depthRange[0], depthRange[1]);
        }
    }

    private boolean hasOwnDepthRange() {
        return depthRange[0] != 0 || depthRange[1] != 1;
    }
}
