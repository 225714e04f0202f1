package dev.mipscope.api;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.Console;
import dev.mipscope.console.output.Output;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;
import dev.mipscope.testing.Gl33;
import dev.mipscope.testing.GlTestDevice;
import dev.mipscope.testing.WatchedDevice;
import dev.mipscope.texture.MipChain;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** An engine on real OpenGL, and what OpenGL itself says of the textures made since the engine opened. */
final class GlEngine implements AutoCloseable {
    final Engine engine;
    final Mipscope mipscope;
    /** Runs after each texture is allocated. */
    Runnable afterAllocation = () -> {};

    private final GlTestDevice gl = new GlTestDevice();
    private final List<Integer> placeholders;
    /** Drivers count names up from 1, or reuse freed ones, so none is far above the number made. */
    private int highestName = 16;

    GlEngine(Path cacheFolder, String... settings) throws ConfigException, OutOfDeviceMemoryException {
        WatchedDevice device = new WatchedDevice(gl.device());
        device.afterCreateTexture = () -> {
            highestName++;
            afterAllocation.run();
        };
        Output output = new Output();
        FrameClock frames = new FrameClock();
        ConfigStack stack = ConfigLoader.forViewer().settings(List.of(settings)).load(output::warning);
        Console console = new Console(output, frames::frame, frames::seconds);
        engine = new Engine(new Engine.Parts(device, true, stack, cacheFolder, console, frames));
        mipscope = engine.api();
        placeholders = allNames().boxed().toList();
    }

    /** Every level of every texture that exists. */
    long storageBytes() {
        return names().mapToLong(GlEngine::sizeBytes).sum();
    }

    /** The levels of the largest texture that exists, largest first, as a DDS file lays them out. */
    byte[] largestTexture() {
        int name = names().boxed()
                .max(Comparator.comparingLong(GlEngine::sizeBytes))
                .orElseThrow();
        ByteBuffer levels = ByteBuffer.allocate(Math.toIntExact(sizeBytes(name)));
        levels(name).forEach(level -> levels.put(Gl33.levelBytes(name, level)));
        return levels.array();
    }

    @Override
    public void close() {
        try (gl) {
            engine.close();
        }
    }

    private IntStream allNames() {
        return IntStream.rangeClosed(1, highestName).filter(name -> glIsTexture(name));
    }

    private IntStream names() {
        return allNames().filter(name -> !placeholders.contains(name));
    }

    private static long sizeBytes(int name) {
        return levels(name).mapToLong(level -> Gl33.levelSizeBytes(name, level)).sum();
    }

    private static IntStream levels(int name) {
        return IntStream.range(0, MipChain.fullMipCount(MipChain.MAX_SIDE, 1))
                .takeWhile(level -> Gl33.levelParameter(name, level, GL_TEXTURE_WIDTH) > 0);
    }
}
