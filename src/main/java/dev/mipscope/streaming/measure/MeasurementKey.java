package dev.mipscope.streaming.measure;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A hash of everything that a count of pixels depends on, which tells whether the count is stale. A key is rewritten in
 * place, since a still view is checked often.
 */
public final class MeasurementKey {
    /** The hash's multiplier, which can be any large odd number. */
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private @Nullable Object view;
    private long setupHash;
    private long motionHash;
    private long alphaHash;

    /**
     * Starts the key of a picture. {@code newView} is an immutable value that equals another only for the same view.
     */
    public void restart(Object newView) {
        view = newView;
        setupHash = 0;
        motionHash = 0;
        alphaHash = 0;
    }

    /** Adds something that changes only on request, such as the picture's size, the set of objects or a sampler. */
    public void addSetup(long value) {
        setupHash = mix(setupHash, value);
    }

    /** Adds something that an animation changes, such as an object's place. */
    public void addMotion(long value) {
        motionHash = mix(motionHash, value);
    }

    /** Adds the resident mips of a texture whose alpha decides what shows. */
    public void addAlphaMips(int residentMips) {
        alphaHash = mix(alphaHash, residentMips);
    }

    void set(MeasurementKey other) {
        view = other.view;
        setupHash = other.setupHash;
        motionHash = other.motionHash;
        alphaHash = other.alphaHash;
    }

    /** Returns whether the view and the setup are the same. Motion and the mips of alpha textures may differ. */
    boolean matchesButForMotion(MeasurementKey other) {
        return Objects.equals(view, other.view) && setupHash == other.setupHash;
    }

    boolean matchesButForAlpha(MeasurementKey other) {
        return matchesButForMotion(other) && motionHash == other.motionHash;
    }

    boolean matches(MeasurementKey other) {
        return matchesButForAlpha(other) && alphaHash == other.alphaHash;
    }

    static long mix(long hash, long value) {
        return (hash + value) * SPREAD;
    }
}
