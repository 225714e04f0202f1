package dev.mipscope.api;

import static org.lwjgl.opengl.GL45C.*;

import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.Console;
import dev.mipscope.console.output.Output;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;
import dev.mipscope.testing.GlTestDevice;
import dev.mipscope.testing.WatchedDevice;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** An engine on real OpenGL, and what OpenGL itself says of the textures made since the engine opened. */
final class GlEngine implements AutoCloseable {
    final Engine engine;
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
        ConfigStack stack = ConfigStack.load(Optional.empty(), List.of(), List.of(settings), output::warning);
        Console console = new Console(output, frames::frame, frames::seconds);
        engine = new Engine(new Engine.Parts(device, true, stack, cacheFolder, console, frames));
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
        ByteBuffer levels = ByteBuffer.allocateDirect(Math.toIntExact(sizeBytes(name)));
        for (int level = 0; level < levelCount(name); level++) {
            if (isCompressed(name)) {
                glGetCompressedTextureImage(name, level, levels);
            } else {
                glGetTextureImage(name, level, GL_RGBA, GL_UNSIGNED_BYTE, levels);
            }
            levels.position(levels.position() + levelBytes(name, level));
        }
        byte[] bytes = new byte[levels.capacity()];
        levels.get(0, bytes);
        return bytes;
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
        return IntStream.range(0, levelCount(name))
                .mapToLong(level -> levelBytes(name, level))
                .sum();
    }

    private static int levelCount(int name) {
        return glGetTextureParameteri(name, GL_TEXTURE_IMMUTABLE_LEVELS);
    }

    private static boolean isCompressed(int name) {
        return glGetTextureLevelParameteri(name, 0, GL_TEXTURE_COMPRESSED) == GL_TRUE;
    }

    private static int levelBytes(int name, int level) {
        if (isCompressed(name)) {
            return glGetTextureLevelParameteri(name, level, GL_TEXTURE_COMPRESSED_IMAGE_SIZE);
        }
        int texelBits = IntStream.of(
                        GL_TEXTURE_RED_SIZE, GL_TEXTURE_GREEN_SIZE, GL_TEXTURE_BLUE_SIZE, GL_TEXTURE_ALPHA_SIZE)
                .map(channel -> glGetTextureLevelParameteri(name, level, channel))
                .sum();
        return texelBits
                / 8
                * glGetTextureLevelParameteri(name, level, GL_TEXTURE_WIDTH)
                * glGetTextureLevelParameteri(name, level, GL_TEXTURE_HEIGHT);
    }
}
