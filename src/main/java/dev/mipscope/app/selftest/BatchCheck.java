package dev.mipscope.app.selftest;

import static dev.mipscope.app.selftest.TestBench.SIDE;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Checks that batched draws keep their own constants, vertices and indices, with one draw for each pixel. There are
 * thousands because a threaded driver splits a batch only where its own queue is full.
 */
final class BatchCheck implements DriverCheck {
    private static final int DRAWS = SIDE * SIDE;
    private static final int STRIDE_BYTES = 3 * Float.BYTES;
    private static final int MESH_BYTES = 4 * STRIDE_BYTES;

    /** Odd draws use the second quad, which follows a triangle with no area. */
    private static final int[] INDICES = {0, 1, 2, 2, 1, 3, 0, 0, 0, 0, 1, 3, 0, 3, 2};

    private static final int FIRST_QUAD_INDICES = 6;

    @Override
    public String name() {
        return "Batched draws";
    }

    @Override
    public CheckResult run(TestBench bench) throws OutOfDeviceMemoryException {
        BufferHandle vertices = bench.buffer(meshes(), BufferDesc.Placement.HOST_VISIBLE);
        ByteBuffer indexBytes = ByteBuffer.allocate(INDICES.length * Integer.BYTES);
        indexBytes.order(ByteOrder.nativeOrder()).asIntBuffer().put(INDICES);
        BufferHandle indices = bench.buffer(indexBytes.array(), BufferDesc.Placement.SYSTEM);
        PipelineHandle pipeline = bench.pipeline(
                "batch.vert",
                "batch.frag",
                STRIDE_BYTES,
                List.of(new PipelineDesc.Attribute(PipelineDesc.ComponentType.FLOAT, 3, 0)));

        int[] words = bench.draw(pipeline, () -> {
            bench.list.setIndexBuffer(indices);
            float side = 2f / SIDE;
            for (int draw = 0; draw < DRAWS; draw++) {
                int row = draw / SIDE;
                float[] place = {draw % SIDE * side - 1, row * side - 1, side, draw + 1};
                int firstIndex = draw % 2 * FIRST_QUAD_INDICES;
                int indexCount = draw % 2 == 0 ? FIRST_QUAD_INDICES : INDICES.length - FIRST_QUAD_INDICES;
                bench.list.drawBatched(
                        0, place, vertices, draw * MESH_BYTES, MESH_BYTES, STRIDE_BYTES, firstIndex, indexCount);
            }
        });

        long wrong = IntStream.range(0, DRAWS)
                .filter(draw -> words[2 * draw] != draw + 1 || words[2 * draw + 1] != draw + 1)
                .count();
        CheckResult result = wrong == 0
                ? CheckResult.passed("each of " + DRAWS + " has its own constants and vertices")
                : CheckResult.failed(wrong + " of " + DRAWS + " are missing, or have another draw's place or vertices");
        return result.with("draws", DRAWS).with("wrongDraws", wrong);
    }

    /** Returns a unit square for each draw, with the draw's number in every vertex. */
    private static byte[] meshes() {
        ByteBuffer bytes = ByteBuffer.allocate(DRAWS * MESH_BYTES).order(ByteOrder.nativeOrder());
        for (int draw = 0; draw < DRAWS; draw++) {
            for (int corner = 0; corner < 4; corner++) {
                bytes.putFloat(corner & 1).putFloat(corner >> 1).putFloat(draw + 1);
            }
        }
        return bytes.array();
    }
}
