package dev.mipscope.render;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.Arenas;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.testing.GlTestDevice;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.joml.Vector3f;

/** Takes small pictures with real OpenGL. From where the eye starts, an unmoved {@link Quad} fills them exactly. */
public final class Studio implements AutoCloseable {
    static final int SIDE = 16;

    public final Vector3f eye = new Vector3f(0, 0, 1);
    public final Vector3f target = new Vector3f();
    int samples = 1;

    private final GlTestDevice gl = new GlTestDevice();
    public final DeviceSpy spy = new DeviceSpy(gl.device());
    final Gpu gpu = new Gpu(spy.device(), true);
    final BufferArena arena = Arenas.open(gpu, 1 << 16);

    public static FakeWorld scene(List<SceneObject> objects) {
        return new FakeWorld(objects);
    }

    public static FakeWorld scene(Quad... quads) {
        return scene(Arrays.stream(quads).map(Quad::build).toList());
    }

    public static int green(int rgb) {
        return rgb >> 8 & 0xFF;
    }

    FakeTexture color(int rgba) throws OutOfDeviceMemoryException {
        return new FakeTexture(gpu, true, 1, (level, x, y) -> rgba);
    }

    public FakeTexture data(int rgba) throws OutOfDeviceMemoryException {
        return new FakeTexture(gpu, false, 1, (level, x, y) -> rgba);
    }

    public Renderer renderer(FakeWorld scene) throws OutOfDeviceMemoryException {
        return new Renderer(gpu, arena, scene, FakeTexture.class::cast);
    }

    Camera camera(FakeWorld scene) {
        return new Camera(new CameraPose(eye, target, 90), scene.bounds());
    }

    /** Each pixel as 0xRRGGBB, in rows from the top. */
    public int[] shoot(Renderer renderer, FakeWorld scene) throws OutOfDeviceMemoryException {
        renderer.draw(camera(scene), SIDE, SIDE, samples);
        ByteBuffer bytes = ByteBuffer.allocate(SIDE * SIDE * 4);
        CommandList list = new CommandList();
        list.transition(renderer.picture(), ResourceState.COPY_SOURCE);
        gpu.submit(list);
        gpu.device().readPixels(renderer.picture(), bytes);
        gpu.timeline().endFrame();
        int[] pixels = new int[SIDE * SIDE];
        Arrays.setAll(pixels, i -> bytes.getInt(4 * i) >>> 8);
        return pixels;
    }

    public int[] shoot(FakeWorld scene) throws OutOfDeviceMemoryException {
        try (Renderer renderer = renderer(scene)) {
            return shoot(renderer, scene);
        }
    }

    public static int middle(int[] pixels) {
        return pixels[SIDE / 2 * SIDE + SIDE / 2];
    }

    public int middleOf(Quad... quads) throws OutOfDeviceMemoryException {
        return middle(shoot(scene(quads)));
    }

    @Override
    public void close() {
        try (gl;
                gpu) {
            arena.close();
        }
    }
}
