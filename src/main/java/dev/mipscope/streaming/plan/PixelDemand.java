package dev.mipscope.streaming.plan;

import dev.mipscope.base.Scalars;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.plan.PredictedDemand.WeightedCount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The steps that measured and predicted pixels ask for, with multipliers and boosts applied, and the worth of each. A
 * <em>step</em> is one texture gaining one mip, and its <em>worth</em> is the log2 of the pixels that it makes sharp
 * per byte. Immutable once made, and independent of the pool, so that planners can share it through a
 * {@link PlanCache}.
 */
final class PixelDemand {
    /**
     * The share of credit for a mip that makes pixels less blurry but not yet sharp. Without it, a large texture that
     * cannot have all the mips it needs would stay at its tail.
     */
    private static final double PARTIAL_CREDIT = 1.0 / 16;

    /**
     * A mip that at most this many sampled pixels read in one sample may be read by none in all the samples of several
     * seconds.
     */
    private static final int MOST_MISSABLE_HITS = 4;

    /** The approximate heap size of a {@link Steps}, without the elements of its arrays. */
    private static final int STEPS_HEADER_BYTES = 64;

    /**
     * All that the demand depends on.
     *
     * @param discountsNoise whether {@link Steps#sureWorth} allows for the noise of a sample, or takes it as it is
     * @param tables indexed by texture, with null for one whose pixels are to make no demand
     */
    record Inputs(
            Measurement present,
            List<WeightedCount> predicted,
            boolean discountsNoise,
            float viewBoost,
            List<@Nullable RuleTable> tables) {

        /** Returns the pixels of the present picture together with the predicted ones, each at its weight. */
        private Measurement joined() {
            if (predicted.isEmpty()) {
                return present;
            }
            Measurement.Builder builder = new Measurement.Builder();
            builder.addAll(present, 1);
            predicted.forEach(count -> builder.addAll(count.measurement(), count.weight()));
            return builder.build(false);
        }

        /** Returns about how much of the heap these inputs keep alive. Each plan has about one new predicted count. */
        long sizeBytes() {
            return present.sizeBytes() * (predicted.isEmpty() ? 1 : 2) + (long) Long.BYTES * tables.size();
        }
    }

    /** One texture's steps, indexed by its mip count before each step. */
    static final class Steps {
        /** Each step's log2 of pixels made sharp per byte. It never rises from one step to the next. */
        final float[] worth;

        /** A lower bound on each step's worth, which leaves out the pixels that may be due to sampling noise. */
        final float[] sureWorth;

        /** The most mips that any pixel asks for. */
        int mips;

        private Steps(int mipCount) {
            worth = new float[mipCount];
            sureWorth = new float[mipCount];
        }
    }

    // For each texture, the most mips that any present pixel asks for, and that any predicted one does.
    final byte[] visibleMips;
    final byte[] predictedMips;

    /** Whether any pixels were counted from a predicted camera. */
    boolean hasPredictedCounts;

    private final @Nullable Steps[] textures;

    /** How many pixels each sampled one stands for, or 0 if the counts are taken as they are. */
    private final int pixelsPerHit;

    PixelDemand(Inputs inputs) {
        pixelsPerHit = inputs.discountsNoise() ? inputs.present().pixelsPerHit() : 0;
        textures = new Steps[inputs.tables().size()];
        visibleMips = new byte[textures.length];
        predictedMips = new byte[textures.length];
        raiseToMostMips(visibleMips, inputs.present(), inputs);
        for (WeightedCount count : inputs.predicted()) {
            hasPredictedCounts |= !count.measurement().surfaces().isEmpty();
            raiseToMostMips(predictedMips, count.measurement(), inputs);
        }
        valueSteps(inputs.joined().surfaces(), inputs.viewBoost(), inputs.tables()::get);
    }

    /** Returns the approximate heap size of this demand. */
    long sizeBytes() {
        long bytes = (long) textures.length * (Long.BYTES + 2);
        for (Steps steps : textures) {
            bytes += steps == null ? 0 : STEPS_HEADER_BYTES + 2L * Float.BYTES * steps.worth.length;
        }
        return bytes;
    }

    /** Returns a texture's steps, or null if no pixel reads it. */
    @Nullable
    Steps of(int texture) {
        return textures[texture];
    }

    /**
     * Returns the worth that a step keeps when no pixel of this count needs it. If the step had so few pixels that a
     * sample can miss them, it keeps at most the worth of one pixel. Otherwise the result is negative infinity.
     */
    float worthIfMissed(float earlierWorth, long stepBytes) {
        return pixelsPerHit > 0 && earlierWorth <= log2((double) MOST_MISSABLE_HITS * pixelsPerHit / stepBytes)
                ? Math.min(earlierWorth, log2(1.0 / stepBytes))
                : Float.NEGATIVE_INFINITY;
    }

    private void valueSteps(
            List<Measurement.Surface> surfaces, float viewBoost, IntFunction<@Nullable RuleTable> tables) {
        // For each texture, the pixels that need each count of its mips.
        long[][] pixelsNeeding = new long[textures.length][];
        List<SurfaceMipOptions> surfaceOptions = new ArrayList<>(surfaces.size());
        for (Measurement.Surface surface : surfaces) {
            SurfaceMipOptions options = new SurfaceMipOptions(surface, tables, column -> {
                RuleTable table = Objects.requireNonNull(tables.apply(surface.texture(column)));
                return finerQuarters(surface.scale(column) * viewBoost, table);
            });
            surfaceOptions.add(options);
            countPixels(options, pixelsNeeding);
        }
        GreedyMipAllocator.run(surfaceOptions, Long.MAX_VALUE, (texture, fromMips, toMips, pixels, pixelsPerByte) -> {
            Steps steps = Objects.requireNonNull(textures[texture]);
            Arrays.fill(steps.worth, fromMips, toMips, log2(pixelsPerByte));
            Arrays.fill(steps.sureWorth, fromMips, toMips, log2(pixelsPerByte * sureShare(pixels)));
        });
        for (int texture = 0; texture < textures.length; texture++) {
            Steps steps = textures[texture];
            if (steps != null) {
                givePartialCredit(steps, Objects.requireNonNull(tables.apply(texture)), pixelsNeeding[texture]);
            }
        }
    }

    /** Raises each texture's entry in {@code mips} to the most that any pixel of a measurement asks for. */
    private static void raiseToMostMips(byte[] mips, Measurement measurement, Inputs inputs) {
        for (Measurement.Surface surface : measurement.surfaces()) {
            for (int column = 0; column < surface.columns(); column++) {
                int texture = surface.texture(column);
                RuleTable table = inputs.tables().get(texture);
                if (table != null) {
                    int lod = surface.finestLod(column)
                            - finerQuarters(surface.scale(column) * inputs.viewBoost(), table);
                    mips[texture] = (byte) Math.max(mips[texture], table.mipsForLod(lod));
                }
            }
        }
    }

    /**
     * Returns by how many quarters of a level a demand multiplier, times the texture's own boost, makes a level of
     * detail finer.
     */
    private static int finerQuarters(float multiplier, RuleTable table) {
        double levels = log2(multiplier * table.rules.measuredBoost());
        return Math.round((float) Scalars.clamp(levels, -64, 64) * Measurement.QUARTERS_PER_LEVEL);
    }

    private void countPixels(SurfaceMipOptions options, long[][] pixelsNeeding) {
        for (int index = 0; index < options.textures.length; index++) {
            int texture = options.textures[index];
            Steps steps = textures[texture];
            if (steps == null) {
                steps = new Steps(options.tables[index].mipCount);
                textures[texture] = steps;
                pixelsNeeding[texture] = new long[steps.worth.length + 1];
            }
            for (int option = 0; option < options.optionCount(); option++) {
                int mips = options.mips(option, index);
                pixelsNeeding[texture][mips] += options.pixels(option, option);
                steps.mips = Math.max(steps.mips, mips);
            }
        }
    }

    private void givePartialCredit(Steps steps, RuleTable table, long[] pixelsNeeding) {
        long pixels = 0;
        for (int mips = steps.mips - 1; mips >= table.fullTailMips; mips--) {
            pixels += pixelsNeeding[mips + 1];
            long bytes = table.growthBytes(mips, mips + 1);
            double credit = PARTIAL_CREDIT * pixels / bytes;
            raise(steps.worth, mips, steps.mips, log2(credit));
            raise(steps.sureWorth, mips, steps.mips, log2(credit * sureShare(pixels)));
        }
    }

    /** Raises a step's worth to at least {@code least}, and to at least the worth of the next step. */
    private static void raise(float[] worth, int step, int stepCount, float least) {
        float above = step + 1 < stepCount ? worth[step + 1] : Float.NEGATIVE_INFINITY;
        worth[step] = Math.max(above, Math.max(worth[step], least));
    }

    /**
     * Returns the share of a sampled pixel count that is left after subtracting two standard deviations. The number of
     * sampled pixels has a Poisson distribution, so its square root has a standard deviation of about a half, whatever
     * the number. At least one pixel is always left, since one was seen.
     */
    private double sureShare(long pixels) {
        if (pixelsPerHit == 0 || pixels == 0) {
            return 1;
        }
        double root = Math.max(0, 1 - Math.sqrt((double) pixelsPerHit / pixels));
        return Math.max(root * root, 1.0 / pixels);
    }

    private static float log2(double value) {
        return value == 1 ? 0 : (float) Scalars.log2(value);
    }
}
