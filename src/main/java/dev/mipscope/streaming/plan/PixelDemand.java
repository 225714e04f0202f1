package dev.mipscope.streaming.plan;

import dev.mipscope.base.Scalars;
import dev.mipscope.streaming.journal.Measurement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The steps that a measurement asks for, with multipliers and boosts applied, and the worth of each. Immutable. */
final class PixelDemand {
    /**
     * The share of credit for a mip that makes pixels less blurry but not yet sharp. Without it, a large texture that
     * cannot have all the mips it needs would stay at its tail.
     */
    private static final double PARTIAL_CREDIT = 1.0 / 16;

    /** A mip that gets at most this many hits in one sample may get none in all the samples of several seconds. */
    private static final int MOST_MISSABLE_HITS = 4;

    /** One texture's steps, indexed by its mip count before each step. */
    static final class Steps {
        /** Each step's log2 of pixels made sharp per byte. It never rises from one step to the next. */
        final float[] worth;

        /** Each step's worth if only those of its pixels count that sampling noise cannot explain. */
        final float[] sureWorth;

        /** The most mips that any pixel asks for. */
        int mips;

        private final RuleTable table;
        private final long[] pixelsNeeding;

        private Steps(RuleTable table) {
            this.table = table;
            worth = new float[table.mipCount];
            sureWorth = new float[table.mipCount];
            pixelsNeeding = new long[table.mipCount + 1];
        }
    }

    private final @Nullable Steps[] textures;
    private final int pixelsPerHit;

    /**
     * @param pixelsPerHit how many pixels each sampled one stands for, or 0 if the counts are to be taken as they are
     * @param tables returns null for a texture whose pixels are to make no demand
     */
    PixelDemand(
            int textureCount,
            List<Measurement.Surface> surfaces,
            int pixelsPerHit,
            float viewBoost,
            IntFunction<@Nullable RuleTable> tables) {
        this.pixelsPerHit = pixelsPerHit;
        textures = new Steps[textureCount];
        List<SurfaceMipOptions> surfaceOptions = new ArrayList<>(surfaces.size());
        for (Measurement.Surface surface : surfaces) {
            SurfaceMipOptions options = new SurfaceMipOptions(surface, tables, column -> {
                RuleTable table = Objects.requireNonNull(tables.apply(surface.texture(column)));
                return finerSteps(surface.scale(column) * viewBoost, table);
            });
            surfaceOptions.add(options);
            countPixels(options);
        }
        GreedyMipAllocator.run(surfaceOptions, Long.MAX_VALUE, (texture, fromMips, toMips, pixels, pixelsPerByte) -> {
            Steps steps = Objects.requireNonNull(textures[texture]);
            Arrays.fill(steps.worth, fromMips, toMips, log2(pixelsPerByte));
            Arrays.fill(steps.sureWorth, fromMips, toMips, log2(pixelsPerByte * sureShare(pixels)));
        });
        for (Steps steps : textures) {
            if (steps != null) {
                givePartialCredit(steps);
            }
        }
    }

    /** Returns a texture's steps, or null if no pixel reads it. */
    @Nullable
    Steps of(int texture) {
        return textures[texture];
    }

    /**
     * Returns what is left of a step's earlier worth when this count has no pixel for it. That is one pixel's worth if it had
     * so few that a sample can miss them, and otherwise nothing.
     */
    float worthIfMissed(float earlierWorth, long stepBytes) {
        return pixelsPerHit > 0 && earlierWorth <= log2((double) MOST_MISSABLE_HITS * pixelsPerHit / stepBytes)
                ? Math.min(earlierWorth, log2(1.0 / stepBytes))
                : Float.NEGATIVE_INFINITY;
    }

    /** Raises each texture's entry in {@code mips} to the most that any pixel of a measurement asks for. */
    static void raiseToMostMips(
            byte[] mips, Measurement measurement, float viewBoost, IntFunction<@Nullable RuleTable> tables) {
        for (Measurement.Surface surface : measurement.surfaces()) {
            for (int column = 0; column < surface.columns(); column++) {
                int texture = surface.texture(column);
                RuleTable table = tables.apply(texture);
                if (table != null) {
                    int lod = surface.finestLod(column) - finerSteps(surface.scale(column) * viewBoost, table);
                    mips[texture] = (byte) Math.max(mips[texture], table.mipsForLod(lod));
                }
            }
        }
    }

    /** Returns how many steps finer a level of detail gets from a multiplier of demand and the texture's own. */
    private static int finerSteps(float multiplier, RuleTable table) {
        double levels = log2(multiplier * table.rules.measuredBoost());
        return Math.round((float) Scalars.clamp(levels, -64, 64) * Measurement.STEPS_PER_LEVEL);
    }

    private void countPixels(SurfaceMipOptions options) {
        for (int index = 0; index < options.textures.length; index++) {
            Steps steps = textures[options.textures[index]];
            if (steps == null) {
                steps = new Steps(options.tables[index]);
                textures[options.textures[index]] = steps;
            }
            for (int option = 0; option < options.optionCount(); option++) {
                int mips = options.mips(option, index);
                steps.pixelsNeeding[mips] += options.pixels(option, option);
                steps.mips = Math.max(steps.mips, mips);
            }
        }
    }

    private void givePartialCredit(Steps steps) {
        long pixels = 0;
        for (int mips = steps.mips - 1; mips >= steps.table.floorMips; mips--) {
            pixels += steps.pixelsNeeding[mips + 1];
            long bytes = steps.table.growthBytes(mips, mips + 1);
            double credit = PARTIAL_CREDIT * pixels / bytes;
            raise(steps.worth, mips, steps.mips, log2(credit));
            raise(steps.sureWorth, mips, steps.mips, log2(credit * sureShare(pixels)));
        }
    }

    /** Raises a step's worth to a given one, and to that of the next step. */
    private static void raise(float[] worth, int step, int stepCount, float least) {
        float above = step + 1 < stepCount ? worth[step + 1] : Float.NEGATIVE_INFINITY;
        worth[step] = Math.max(above, Math.max(worth[step], least));
    }

    /**
     * Returns the share of a count that is left after two standard deviations. Hits have a Poisson distribution, so their
     * square root deviates by a half whatever their number. A hit always proves one pixel.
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
