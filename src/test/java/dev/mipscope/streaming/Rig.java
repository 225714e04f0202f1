package dev.mipscope.streaming;

import dev.mipscope.base.Vec3;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Output;
import dev.mipscope.diagnostics.pool.EventLog;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.FixedStepClock;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.measure.CameraState;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.streaming.status.SettleResult;
import dev.mipscope.streaming.status.SharpnessStats;
import dev.mipscope.streaming.status.StreamingStats;
import dev.mipscope.testing.WatchedDevice;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/**
 * A streamer on simulated storage, whose sources are no files. The view covers 512 pixels with one unit at a distance of
 * one, so a texel factor F at a distance d needs 512 F / d texels. Anisotropy is off. Any allocation
 * that passes the pool fails the test.
 */
final class Rig implements AutoCloseable {
    static final long MB = 1 << 20;

    static final class Source implements MipChainSource {
        final AtomicLong bytesRead = new AtomicLong();
        final AtomicInteger reads = new AtomicInteger();
        volatile Runnable beforeRead = () -> {};
        volatile boolean broken;

        private final MipChain chain;

        Source(MipChain chain) {
            this.chain = chain;
        }

        @Override
        public MipChain chain() {
            return chain;
        }

        @Override
        public boolean isSrgb() {
            return true;
        }

        @Override
        public String origin() {
            return "pack.bin";
        }

        @Override
        public void read(long offsetBytes, ByteBuffer destination) throws IOException {
            beforeRead.run();
            if (broken || offsetBytes + destination.remaining() > chain.sizeBytes()) {
                throw new IOException("pack.bin: cut short");
            }
            reads.incrementAndGet();
            bytesRead.addAndGet(destination.remaining());
        }
    }

    final WatchedDevice device = new WatchedDevice(new NoneDevice());
    final List<String> warnings = new ArrayList<>();
    /** The textures that each frame draws. */
    final Set<ManagedTexture> inSight = new LinkedHashSet<>();

    /** The textures that an effect draws in each frame. */
    final Set<ManagedTexture> inEffects = new LinkedHashSet<>();

    final List<String> notes = new ArrayList<>();
    final Streamer streamer;

    private final Clock clock;
    private final Gpu gpu;
    private final ConfigStack settings;

    Rig(String... keyEqualsValues) {
        this(new FixedStepClock(), keyEqualsValues);
    }

    Rig(Clock clock, String... keyEqualsValues) {
        this.clock = clock;
        gpu = new Gpu(device, clock.isFixedStep());
        Output output = new Output();
        output.addSink(message -> {
            if (message instanceof Message.Log log) {
                (log.level() == Message.Level.INFO ? notes : warnings).add(log.text());
            }
        });
        try {
            settings = ConfigLoader.forViewer()
                    .settings(Stream.concat(Stream.of("MaxAnisotropy=1"), Stream.of(keyEqualsValues))
                            .toList())
                    .load(warning -> {});
            streamer = new Streamer(gpu, clock, settings.current(), new EventLog(output));
        } catch (ConfigException | OutOfDeviceMemoryException e) {
            throw new AssertionError(e);
        }
        device.afterCreateTexture = () -> {
            long poolBytes = settings.current().poolSizeBytes();
            if (poolBytes > 0 && device.textureBytes() > poolBytes) {
                throw new AssertionError("storage=" + device.textureBytes() + " passes pool=" + poolBytes);
            }
        };
        moveTo(0);
    }

    static Source source(ManagedTexture texture) {
        return (Source) texture.spec().source();
    }

    ManagedTexture texture(String name, MipChain chain) {
        return streamer.inventory()
                .addTexture(new TextureSpec(name, new Source(chain), "World", 0, TextureSpec.Look.COLOR));
    }

    /** A square BC3 texture, one byte a texel, on an object of the same name at a point of the Z axis. */
    ManagedTexture placed(String name, int side, float z, float texelFactor) {
        ManagedTexture texture = texture(name, MipChain.full(TextureFormat.BC3, side, side));
        place(name, texture, z, texelFactor);
        return texture;
    }

    PlacedObject place(String name, ManagedTexture texture, float z, float texelFactor) {
        return place(name, texture, false, 0, 0, z, 0, 0, z, texelFactor);
    }

    PlacedObject place(String name, ManagedTexture texture, boolean dynamic, float... patches) {
        PlacedObject.Use use = new PlacedObject.Use(texture, "material", "baseColor", 0);
        PlacedObject object =
                objects().add(name, "", dynamic, new PlacedObject.Covering(List.of(use), List.of(patches)));
        objects().setShown(object, true);
        return object;
    }

    PlacedObjects objects() {
        return streamer.inventory().objects();
    }

    PlacedObject object(String name) {
        return objects().table().named(name).orElseThrow();
    }

    ForceTimers forces() {
        return streamer.inventory().forces();
    }

    /** Pixels that read some textures at one whole level. */
    record Seen(int pixels, int level, List<ManagedTexture> textures) {
        Seen(int pixels, int level, ManagedTexture... textures) {
            this(pixels, level, List.of(textures));
        }
    }

    void measure(Seen... kinds) {
        count(true, kinds);
    }

    /** As {@link #measure}, for a count that is not of every pixel. */
    void sample(Seen... kinds) {
        count(false, kinds);
    }

    private void count(boolean exact, Seen... kinds) {
        Measurement.Builder builder = new Measurement.Builder();
        for (Seen seen : kinds) {
            seen.textures()
                    .forEach(texture -> builder.read(texture.id, 1, seen.level() * Measurement.QUARTERS_PER_LEVEL));
            builder.add(seen.pixels());
        }
        streamer.sharpness().measured(builder.build(exact));
    }

    SharpnessStats sharpness() {
        streamer.refresh();
        return streamer.status().sharpness().orElseThrow();
    }

    void moveTo(float z) {
        streamer.views().setMain(new Viewpoint(0, 0, z, 512));
    }

    /** Moves the eye along the Z axis, looking level along it or, for a negative heading, against it. */
    void moveTo(float z, int heading) {
        Viewpoint view = new Viewpoint(0, 0, z, 512);
        streamer.setView(view, CameraState.of(view, 512, new Vec3(0, 0, heading), new Vec3(0, 1, 0)));
    }

    void set(String key, String value) {
        configure(() -> settings.set(key, value));
    }

    void setTexture(ManagedTexture texture, String key, String value) {
        configure(() -> settings.setTexture(List.of(texture.name()), key, value));
    }

    void setObject(String name, String key, String value) {
        configure(() -> settings.setObject(List.of(name), key, value));
    }

    void frames(int count) {
        for (int i = 0; i < count; i++) {
            streamer.update();
            inSight.forEach(streamer.inventory()::markDrawn);
            inEffects.forEach(streamer.inventory()::markDrawnUntracked);
            streamer.endFrame();
            gpu.timeline().endFrame();
            clock.nextFrame();
            streamer.beginFrame();
        }
    }

    /** Runs frames in which the user is not idle, although the eye stays where it is. */
    void restlessFrames(int count) {
        for (int i = 0; i < count; i++) {
            streamer.sharpness().cameraMoved();
            frames(1);
        }
    }

    SettleResult settle() {
        streamer.inventory().restartDrawn();
        inSight.forEach(streamer.inventory()::markDrawn);
        inEffects.forEach(streamer.inventory()::markDrawnUntracked);
        return streamer.settle(Double.POSITIVE_INFINITY, () -> false);
    }

    TextureStatus status(ManagedTexture texture) {
        streamer.refresh();
        return streamer.status().of(texture);
    }

    StreamingStats stats() {
        streamer.refresh();
        return streamer.status().stats();
    }

    @Override
    public void close() {
        streamer.close();
        gpu.close();
        if (device.liveResources() != 0) {
            throw new AssertionError(device.liveResources() + " resources were left");
        }
    }

    private interface Edit {
        void run() throws ConfigException;
    }

    private void configure(Edit edit) {
        try {
            edit.run();
        } catch (ConfigException e) {
            throw new AssertionError(e);
        }
        streamer.configure(settings.current());
    }
}
