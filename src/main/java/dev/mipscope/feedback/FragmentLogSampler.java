package dev.mipscope.feedback;

import dev.mipscope.gpu.DeviceResetListener;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.HostContext;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.measure.PixelCount;
import dev.mipscope.streaming.measure.PixelSampler;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Samples a host's picture by having its own shaders log their fragments. Owned by the host's drawing thread. */
public final class FragmentLogSampler implements PixelSampler, DeviceResetListener, AutoCloseable {
    /** Whatever the picture's size, about this many rows of it are sampled: at 720 pixels, every eighth. */
    private static final int SAMPLED_ROWS = 90;

    private static final int FIRST_WORDS = 1 << 18;
    private static final int MOST_WORDS = 1 << 24;

    /** {@code requestedSampler} is the filtering that the host asks for, before the texture's group applies. */
    private record Registered(ManagedTexture texture, SamplerDesc requestedSampler) {}

    private final Gpu gpu;
    private final HostContext context;
    private final FragmentLogReader reader = new FragmentLogReader();
    private final FeedbackHistogram histogram = new FeedbackHistogram();
    private final Map<Integer, Registered> textures;

    /** Whether the host draws a reduced picture, with one pixel for each tile, as it does for a predicted camera. */
    private final boolean drawnSmall;

    private int capacityWords = FIRST_WORDS;
    private int heightPixels = SAMPLED_ROWS;

    /** A factor on a tile's side, which rises until a frame of very many fragments fits in the largest log. */
    private int thinning = 1;

    /** The {@link #tileSide} of the sample that is on its way. */
    private int sampledSide;

    private @Nullable FragmentLog log;

    public FragmentLogSampler(Gpu gpu, HostContext context) {
        this(gpu, context, new HashMap<>(), /* drawnSmall= */ false);
    }

    private FragmentLogSampler(Gpu gpu, HostContext context, Map<Integer, Registered> textures, boolean drawnSmall) {
        this.textures = textures;
        this.drawnSmall = drawnSmall;
        this.gpu = gpu;
        this.context = context;
        gpu.addResetListener(this);
    }

    /** Returns a sampler of the same textures, for pictures that are drawn at one pixel for each {@link #tileSide}. */
    FragmentLogSampler forSmallPictures() {
        return new FragmentLogSampler(gpu, context, textures, /* drawnSmall= */ true);
    }

    int heightPixels() {
        return heightPixels;
    }

    /** Returns the side of the square of the full picture's pixels that one sampled pixel usually stands for. */
    int tileSide() {
        return Math.max(1, Math.round((float) heightPixels / SAMPLED_ROWS));
    }

    /**
     * Registers the id under which shaders log their reads of a texture. Ids must start at 1 and never be reused, so
     * that an unset uniform or a late sample is not counted for another texture.
     */
    public void register(int id, ManagedTexture texture, SamplerDesc requestedSampler) {
        textures.put(id, new Registered(texture, requestedSampler));
    }

    public void forget(int id) {
        textures.remove(id);
    }

    public void setHeight(int pixels) {
        heightPixels = pixels;
    }

    /** Returns the OpenGL name of the buffer for this frame's draws, which log nothing unless a sample is started. */
    public int buffer() throws OutOfDeviceMemoryException {
        if (log == null) {
            try {
                log = new FragmentLog(gpu, context, capacityWords);
            } catch (OutOfDeviceMemoryException e) {
                capacityWords = FIRST_WORDS;
                throw e;
            }
        }
        return log.glName();
    }

    @Override
    public void startSample() {
        if (log != null) {
            sampledSide = tileSide();
            log.start(drawnSmall ? thinning : thinning * sampledSide);
        }
    }

    /** Returns whether this frame's draws are being logged. */
    public boolean isLogging() {
        return log != null && log.isLogging();
    }

    @Override
    public boolean isSampling() {
        return log != null && !log.isIdle();
    }

    @Override
    public @Nullable PixelCount pollSample() {
        IntBuffer words = log == null ? null : log.poll();
        if (words == null) {
            return null;
        }
        long usedWords = FragmentLog.usedWords(words);
        if (usedWords > capacityWords) {
            makeRoom(usedWords);
            return null;
        }
        int side = thinning * sampledSide;
        if (thinning > 1 && usedWords < MOST_WORDS / 8) {
            thinning /= 2;
        }
        // An empty log says that no shader wrote to the buffer, and nothing about the picture.
        if (usedWords == 0) {
            return null;
        }
        histogram.restart(/* isExact= */ false, side * side);
        reader.read(FragmentLog.records(words), this::addToHistogram, histogram);
        return histogram;
    }

    @Override
    public void beforeReset() {
        closeLog();
    }

    /** Frees the log, which the next call of {@link #buffer} creates again. */
    private void closeLog() {
        if (log != null) {
            log.close();
            log = null;
        }
    }

    @Override
    public void close() {
        gpu.removeResetListener(this);
        closeLog();
    }

    /** Grows the log, or beyond its limit samples fewer pixels. Tiles of twice the side log a quarter as much. */
    private void makeRoom(long usedWords) {
        for (long expected = usedWords; expected > MOST_WORDS; expected /= 4) {
            thinning *= 2;
        }
        if (capacityWords < MOST_WORDS) {
            capacityWords = (int) Math.min(MOST_WORDS, 2 * Long.highestOneBit(usedWords));
            closeLog();
        }
    }

    private FragmentLogReader.@Nullable LoggedTexture addToHistogram(int id) {
        Registered registered = textures.get(id);
        if (registered == null) {
            return null;
        }
        ManagedTexture texture = registered.texture();
        // A shader does not say which object it draws, so the texture's largest multiplier is used.
        DrawReads reads = new DrawReads(texture::largestMultiplier, false, List.of(new DrawReads.Read(0, texture)));
        // A reduced picture has larger UV gradients than the full one. Dividing the texture's size by the same factor
        // gives the full picture's level of detail.
        double shrink = drawnSmall ? sampledSide : 1;
        return new FragmentLogReader.LoggedTexture(
                histogram.addDraw(reads),
                texture.width() / shrink,
                texture.height() / shrink,
                gpu.descriptors().samplers().get(texture.sampler(registered.requestedSampler())));
    }
}
