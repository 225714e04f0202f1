package dev.mipscope.jme;

/** Hashes materials and meshes. The engine gives no notice of a change, so each frame compares their hashes. */
final class Fingerprints {
    /** Any large odd number spreads a hash. */
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private Fingerprints() {}

    static long mix(long fingerprint, long value) {
        return (fingerprint + value) * SPREAD;
    }
}
