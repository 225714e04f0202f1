package dev.mipscope.bench.draw;

import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.OffscreenGl;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Samples;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.Arenas;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.GlDevice;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.List;
import java.util.Set;

/**
 * The GL thread's processor time for the same work on two devices in one context, one of which does without a feature.
 * A feature that gains nothing on any driver is not worth its second path.
 */
public final class FeaturesBenchmark implements Benchmark {
    private static final Row.Target TARGET = Row.Target.atLeast(1, "x faster");
    private static final MipChain CHAIN = MipChain.full(TextureFormat.BC1, 2048, 2048);
    private static final MipChain KEPT = CHAIN.smallest(CHAIN.mipCount() - 1);
    private static final int ARENA_BYTES = 8 << 20;
    private static final int FRAME_DATA_BYTES = 1 << 20;
    private static final int WARM_UP_ROUNDS = 40;
    private static final int ROUNDS = 41;

    @FunctionalInterface
    private interface Job {
        /** Makes what the work needs, and returns one round of it. */
        Rounds.Work prepare(Gpu gpu, BufferArena arena) throws OutOfDeviceMemoryException;
    }

    @Override
    public List<Row> run(Folders folders) throws Exception {
        Pebbles pebbles = new Pebbles();
        return List.of(
                compare(
                        "Drawing 10,000 small meshes",
                        (gpu, arena) -> new ArenaPebbles(gpu, arena, pebbles)::draw,
                        DeviceFeature.MULTI_DRAW),
                compare("Uploading a BC1 chain of 2048", FeaturesBenchmark::upload, DeviceFeature.PERSISTENT_MAPPING),
                compare(
                        "Handing over 1 MB of a frame's data",
                        FeaturesBenchmark::write,
                        DeviceFeature.PERSISTENT_MAPPING),
                compare(
                        "Growing a BC1 texture to 2048",
                        FeaturesBenchmark::grow,
                        DeviceFeature.IMAGE_COPIES,
                        DeviceFeature.SMALL_IMAGE_COPIES));
    }

    private static Row compare(String work, Job job, DeviceFeature... features) throws Exception {
        String what = work + " with " + features[0].label() + ", CPU time";
        String against = "The path for OpenGL 3.3";
        try (OffscreenGl gl = OffscreenGl.open();
                Gpu with = new Gpu(gl.device(), false);
                Gpu without = new Gpu(
                        GlDevice.openWithout(Set.of(features), gl.context().functions(), gl.errors()::add), false);
                BufferArena arenaWith = Arenas.open(with, ARENA_BYTES);
                BufferArena arenaWithout = Arenas.open(without, ARENA_BYTES)) {
            if (!with.device().caps().has(features[0])) {
                return Row.skipped(what, against, TARGET, "the driver lacks it");
            }
            List<Samples> millis = Rounds.alternate(
                    WARM_UP_ROUNDS,
                    ROUNDS,
                    timed(with, job.prepare(with, arenaWith)),
                    timed(without, job.prepare(without, arenaWithout)));

            return Row.speedUp(what, against, TARGET, millis.get(0), millis.get(1), "ms");
        }
    }

    /** The wait for the GPU is left out, as a driver may spin in it. */
    private static Rounds.Side timed(Gpu gpu, Rounds.Work work) {
        return () -> {
            double millis = Rounds.cpuMillis(work);
            gpu.timeline().flush();
            return millis;
        };
    }

    /** Filling the staging buffer is left out, as the I/O threads do that. */
    private static Rounds.Work upload(Gpu gpu, BufferArena arena) throws OutOfDeviceMemoryException {
        BufferHandle staging = staging(gpu);
        TextureHandle texture = texture(gpu, CHAIN);
        CommandList list = new CommandList("upload");
        return () -> {
            fill(list, texture, CHAIN, staging);
            gpu.submit(list);
        };
    }

    private static Rounds.Work write(Gpu gpu, BufferArena arena) throws OutOfDeviceMemoryException {
        byte[] bytes = new byte[FRAME_DATA_BYTES];
        BufferHandle buffer =
                gpu.device().createBuffer(BufferDesc.dynamic("frame", bytes.length, BufferDesc.Placement.HOST_VISIBLE));
        TextureHandle texture = texture(gpu, KEPT);
        CommandList list = new CommandList("frame");
        return () -> {
            gpu.device().mapped(buffer).put(0, bytes);
            gpu.device().markWritten(buffer, 0, bytes.length);
            list.transition(texture, ResourceState.COPY_DEST);
            gpu.submit(list);
        };
    }

    private static Rounds.Work grow(Gpu gpu, BufferArena arena) throws OutOfDeviceMemoryException {
        TextureHandle small = texture(gpu, KEPT);
        CommandList list = new CommandList("grow");
        fill(list, small, KEPT, staging(gpu));
        list.transition(small, ResourceState.COPY_SOURCE);
        return () -> {
            TextureHandle large = texture(gpu, CHAIN);
            list.transition(large, ResourceState.COPY_DEST);
            list.copySmallestLevels(small, large, KEPT.mipCount());
            gpu.submit(list);
            gpu.destroyBehindFence(large);
        };
    }

    private static void fill(CommandList list, TextureHandle texture, MipChain chain, BufferHandle staging) {
        list.transition(texture, ResourceState.COPY_DEST);
        for (int level = 0; level < chain.mipCount(); level++) {
            list.uploadRows(texture, level, 0, chain.blockRows(level), staging, (int) chain.levelOffsetBytes(level));
        }
    }

    private static BufferHandle staging(Gpu gpu) throws OutOfDeviceMemoryException {
        byte[] bytes = new byte[(int) CHAIN.sizeBytes()];
        BufferHandle buffer =
                gpu.device().createBuffer(BufferDesc.dynamic("staging", bytes.length, BufferDesc.Placement.SYSTEM));
        gpu.device().mapped(buffer).put(0, bytes);
        return buffer;
    }

    private static TextureHandle texture(Gpu gpu, MipChain chain) throws OutOfDeviceMemoryException {
        return gpu.device().createTexture(new TextureDesc.Sampled("texture", chain, false));
    }
}
