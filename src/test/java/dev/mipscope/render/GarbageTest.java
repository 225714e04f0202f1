package dev.mipscope.render;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.Arenas;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.testing.GlTestDevice;
import java.lang.management.ManagementFactory;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

class GarbageTest {
    /** The command allocators take turns, and each must have met the largest list before none grows. */
    private static final int FRAMES = 40;

    private static final int OBJECTS = 1000;
    private static final int SMALLEST_OBJECT_BYTES = 16;

    @Test
    void aFrameOfDeformedAndStaticObjectsAllocatesNothingForEach() throws Exception {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (GlTestDevice gl = new GlTestDevice();
                BufferArena arena = Arenas.open(gl.gpu(), 1 << 20)) {
            Gpu gpu = gl.gpu();
            FakeTexture texture = new FakeTexture(gpu, true, 1, (level, x, y) -> -1);
            Quad[] quads = new Quad[2 * OBJECTS];
            for (int i = 0; i < quads.length; i++) {
                quads[i] = new Quad().at(i * 37 % 101 - 50, 0, -60 - i * 13 % 97);
                quads[i].colorMap = texture.slot();
                quads[i].deformed = i % 2 == 0;
            }
            FakeWorld world = Studio.scene(quads);
            Camera camera = new Camera(new CameraPose(new Vector3f(0, 0, 1), new Vector3f(), 90), world.bounds());
            long leastBytes = Long.MAX_VALUE;
            try (Renderer renderer = new Renderer(gpu, arena, world, FakeTexture.class::cast)) {
                for (int frame = 0; frame < FRAMES; frame++) {
                    camera.move(0.1, 0, 0);
                    long before = threads.getCurrentThreadAllocatedBytes();
                    renderer.draw(camera, 16, 16, 1);
                    leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
                    gpu.timeline().endFrame();
                }
            }
            assertThat(texture.timesMarked).isEqualTo(FRAMES);
            assertThat(leastBytes).isLessThan(OBJECTS * SMALLEST_OBJECT_BYTES);
        }
    }
}
