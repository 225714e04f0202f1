package dev.mipscope.scene.motion;

/** The key frames of one property of one node. */
public final class KeyframeTrack {
    /** Above this cosine, rotations are blended linearly, because slerp would divide by a sine near zero. */
    private static final double NEARLY_PARALLEL = 0.999999;

    public enum Property {
        TRANSLATION,
        ROTATION,
        SCALE,
        WEIGHTS
    }

    public enum Interpolation {
        LINEAR,
        STEP,
        CUBICSPLINE;

        /** A spline key has three values: the in-tangent, the value and the out-tangent. */
        public int valuesPerKey() {
            return this == CUBICSPLINE ? 3 : 1;
        }
    }

    final int node;
    final Property property;
    private final Interpolation interpolation;
    private final float[] keySeconds;
    private final float[] values;

    /** The number of floats in one value: 3, 4, or one for each morph target. */
    final int width;

    /**
     * Takes ownership of the arrays. There must be at least one key, times that never fall, and only finite numbers.
     */
    public KeyframeTrack(int node, Property property, Interpolation interpolation, float[] keySeconds, float[] values) {
        this.node = node;
        this.property = property;
        this.interpolation = interpolation;
        this.keySeconds = keySeconds;
        this.values = values;
        width = values.length / keySeconds.length / interpolation.valuesPerKey();
        if (property == Property.ROTATION && interpolation != Interpolation.CUBICSPLINE) {
            for (int at = 0; at < values.length; at += width) {
                normalizeRotation(values, at);
            }
        }
    }

    float endSeconds() {
        return keySeconds[keySeconds.length - 1];
    }

    /** Writes the value at a time, clamped to the first and last keys. */
    void sample(double seconds, float[] out, int at) {
        int key = lastKeyUpTo(seconds);
        if (interpolation == Interpolation.STEP || key == keySeconds.length - 1 || seconds <= keySeconds[key]) {
            System.arraycopy(values, valueOffset(key), out, at, width);
        } else {
            double span = (double) keySeconds[key + 1] - keySeconds[key];
            double t = (seconds - keySeconds[key]) / span;
            if (interpolation == Interpolation.CUBICSPLINE) {
                spline(key, t, span, out, at);
            } else if (property == Property.ROTATION) {
                slerp(key, t, out, at);
            } else {
                mix(key, 1 - t, t, out, at);
            }
        }
        if (property == Property.ROTATION) {
            normalizeRotation(out, at);
        }
    }

    private int lastKeyUpTo(double seconds) {
        int low = 0;
        int high = keySeconds.length - 1;
        while (low < high) {
            int middle = (low + high + 1) >>> 1;
            if (keySeconds[middle] <= seconds) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private int valueOffset(int key) {
        return interpolation == Interpolation.CUBICSPLINE ? (3 * key + 1) * width : key * width;
    }

    private void mix(int key, double fromShare, double toShare, float[] out, int at) {
        int from = valueOffset(key);
        int to = valueOffset(key + 1);
        for (int i = 0; i < width; i++) {
            out[at + i] = (float) (fromShare * values[from + i] + toShare * values[to + i]);
        }
    }

    private void slerp(int key, double t, float[] out, int at) {
        double cosine = 0;
        for (int i = key * width; i < (key + 1) * width; i++) {
            cosine += (double) values[i] * values[i + width];
        }
        // A quaternion and its negative are one rotation; the nearer of the two gives the short way round.
        double side = cosine < 0 ? -1 : 1;
        if (side * cosine > NEARLY_PARALLEL) {
            mix(key, 1 - t, side * t, out, at);
        } else {
            double angle = Math.acos(side * cosine);
            double sine = Math.sin(angle);
            mix(key, Math.sin((1 - t) * angle) / sine, side * Math.sin(t * angle) / sine, out, at);
        }
    }

    /** Evaluates a cubic Hermite spline. Tangents are per second, so they scale with the time between the keys. */
    private void spline(int key, double t, double spanSeconds, float[] out, int at) {
        double toShare = t * t * (3 - 2 * t);
        mix(key, 1 - toShare, toShare, out, at);
        double leavingShare = spanSeconds * t * (1 - t) * (1 - t);
        double arrivingShare = spanSeconds * t * t * (t - 1);
        int leaving = valueOffset(key) + width;
        for (int i = 0; i < width; i++) {
            out[at + i] += (float) (leavingShare * values[leaving + i] + arrivingShare * values[leaving + width + i]);
        }
    }

    /** Normalises a quaternion in place. A zero quaternion becomes the identity. */
    static void normalizeRotation(float[] numbers, int at) {
        double squares = 0;
        for (int i = at; i < at + 4; i++) {
            squares += (double) numbers[i] * numbers[i];
        }
        if (squares == 0) {
            numbers[at + 3] = 1;
            return;
        }
        double length = Math.sqrt(squares);
        for (int i = at; i < at + 4; i++) {
            numbers[i] = (float) (numbers[i] / length);
        }
    }
}
