package dev.mipscope.streaming.measure;

import dev.mipscope.streaming.journal.Measurement;

/** The mips that the pixels of one picture read. A count stays valid until its sampler returns another. */
public interface PixelCount {
    /** Takes each group of alike pixels as one call of {@link #read} for each texture, and then one of {@link #add}. */
    interface Visitor {
        /**
         * Reports one texture that the group reads. {@code lod} is in quarters of a level from mip 0, as in
         * {@link Measurement}, and is below 0 where even mip 0 is magnified.
         */
        void read(CountedTexture texture, DemandScale scale, int lod);

        void add(int pixels);
    }

    /** Returns whether every pixel was counted, and not a sample of them. */
    boolean isExact();

    void accept(Visitor visitor);

    /** Returns the count with the present ids of its textures, and the present multipliers of its objects. */
    default Measurement toMeasurement() {
        return new CountConverter(this, /* magnification= */ 1).measurement();
    }
}
