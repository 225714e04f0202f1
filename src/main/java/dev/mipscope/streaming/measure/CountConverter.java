package dev.mipscope.streaming.measure;

import dev.mipscope.streaming.journal.Measurement;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Turns a {@link PixelCount} into a {@link Measurement}, with the present texture ids and demand multipliers. */
final class CountConverter implements PixelCount.Visitor {
    /** An object, and the multiplier that it had when the count was converted. */
    private record Scaled(DemandScale scale, float multiplier) {}

    private final Measurement.Builder builder = new Measurement.Builder();
    private final IdentityHashMap<DemandScale, Scaled> byScale = new IdentityHashMap<>();
    private final List<Scaled> scales = new ArrayList<>();
    private final float magnification;
    private final boolean exact;
    /** A hash of all that the count's pixels read. */
    private long digest;

    /** Converts a count. Every demand multiplier is also multiplied by {@code magnification}. */
    CountConverter(PixelCount count, float magnification) {
        this.magnification = magnification;
        exact = count.isExact();
        count.accept(this);
    }

    @Override
    public void read(CountedTexture texture, DemandScale scale, int lod) {
        int id = texture.plannerId();
        if (id == CountedTexture.REMOVED) {
            return;
        }
        Scaled scaled = byScale.get(scale);
        if (scaled == null) {
            scaled = new Scaled(scale, scale.multiplier());
            byScale.put(scale, scaled);
            scales.add(scaled);
        }
        builder.read(id, scaled.multiplier() * magnification, lod);
        digest = MeasurementKey.mix(MeasurementKey.mix(digest, id), lod);
    }

    @Override
    public void add(int pixels) {
        builder.add(pixels);
        digest = MeasurementKey.mix(digest, pixels);
    }

    Measurement measurement() {
        return builder.build(exact);
    }

    /** Returns whether another count had the same pixels at the same levels of the same textures. */
    boolean hasSameReads(CountConverter other) {
        return digest == other.digest;
    }

    /** Returns whether any counted object's multiplier has changed since the conversion. */
    boolean hasMultiplierChanged() {
        // A still view asks this for as long as it lasts, so the loop makes no iterator.
        for (int i = 0; i < scales.size(); i++) {
            if (scales.get(i).scale().multiplier() != scales.get(i).multiplier()) {
                return true;
            }
        }
        return false;
    }
}
