package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.PlanRequest;
import dev.mipscope.streaming.journal.PlanSettings;
import dev.mipscope.streaming.journal.Viewpoint;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Finds the pool that a view needs once streaming has settled there, without trying pool sizes. The {@link Planner}
 * ranks its steps (one texture gaining one mip) in the same order in every pool and grants them in that order, so a
 * pixel is sharp in any pool that reaches the last step that it reads. Owned by one thread.
 */
public final class SettledNeeds {
    private static final long NEVER = Long.MAX_VALUE;

    /**
     * Pixels that become sharp together, when the plan has this many bytes to hand out.
     *
     * @param withheld whether they read a mip of a source that the settings do not allow
     */
    private record Gain(long bytes, int pixels, boolean withheld) {}

    /** How one view's sharpness rises with the pool. */
    public static final class Curve {
        private final List<Gain> gains;
        private final long fullTailBytes;
        private final long pixels;

        /** For each texture, the pool bytes at which it gets each count of mips. */
        private final Map<Integer, long[]> reached;

        private Curve(List<Gain> gains, long fullTailBytes, Map<Integer, long[]> reached) {
            this.reached = reached;
            this.gains = gains;
            this.fullTailBytes = fullTailBytes;
            this.pixels = gains.stream().mapToLong(Gain::pixels).sum();
        }

        /** Returns the sharpness in a pool with no limit, which is below 100 if the plan never wants some mip. */
        public double unlimitedPercent() {
            return percentOfPixels(gain -> gain.bytes != NEVER);
        }

        /** Returns the sharpness against the sources in a pool of this size, less its margin. */
        public double sourcePercentIn(long bytes) {
            return percentOfPixels(gain -> gain.bytes != NEVER && gain.bytes <= bytes && !gain.withheld);
        }

        private double percentOfPixels(Predicate<Gain> isSharp) {
            long sharp = gains.stream().filter(isSharp).mapToLong(Gain::pixels).sum();
            return pixels == 0 ? 100 : 100.0 * sharp / pixels;
        }

        /**
         * Returns the mips that a texture gets in a pool of this size, less its margin, or 0 if it only has its tail.
         */
        public int grantedMips(int texture, long bytes) {
            long[] needs = reached.getOrDefault(texture, new long[0]);
            int mips = needs.length - 1;
            while (mips > 0 && needs[mips] > bytes) {
                mips--;
            }
            return Math.max(0, mips);
        }

        /**
         * Returns the least pool size, less the margin, that reaches a sharpness. If none does, it is the least size
         * that is as sharp as an unlimited pool.
         */
        public long bytesFor(double percent) {
            long bytes = fullTailBytes;
            long sharp = 0;
            for (Gain gain : gains) {
                if (100.0 * sharp >= percent * pixels || gain.bytes == NEVER) {
                    break;
                }
                bytes = gain.bytes;
                sharp += gain.pixels;
            }
            return bytes;
        }
    }

    private final int budgetMipBias;
    private final PlannerState state = new PlannerState(new PlanCache(0));
    private final long fullTailBytes;

    /**
     * Prepares for one scene, whose journal entries set the textures and the objects. Every texture is taken to hold
     * its tail and no more.
     */
    public SettledNeeds(List<JournalEntry> scene, int budgetMipBias) {
        this.budgetMipBias = budgetMipBias;
        scene.forEach(state::apply);
        state.apply(new JournalEntry.PastForgotten());
        long totalBytes = 0;
        for (int texture = 0; texture < state.textureCount; texture++) {
            RuleTable table = state.tables[texture];
            if (table != null) {
                state.apply(new JournalEntry.Held(texture, table.fullTailMips, table.fullTailMips, false));
                totalBytes += table.chainBytes(table.fullTailMips);
            }
        }
        fullTailBytes = totalBytes;
    }

    /**
     * Ranks the steps for one view.
     *
     * @param drawn an entry for each texture that the view draws
     * @param measuredDemand whether the planner is told of the pixels. They judge the sharpness either way
     */
    public Curve at(Viewpoint view, List<JournalEntry.Drawn> drawn, Measurement pixels, boolean measuredDemand) {
        drawn.forEach(state::apply);
        state.apply(new JournalEntry.Measured(pixels));
        // A pool size of 0 is unlimited.
        PlanSettings settings = new PlanSettings(new Budget(0, 0), 0, measuredDemand, budgetMipBias);
        Demand demand = new Demand(state, new PlanRequest(1, 0, List.of(), List.of(view), settings));
        Map<Integer, long[]> reached = bytesToReach(new StepRanking(state, demand, 0, budgetMipBias), pixels);
        state.apply(new JournalEntry.MeasurementExpired());
        drawn.forEach(each ->
                state.apply(new JournalEntry.Drawn(each.texture(), each.untracked(), false, Double.NEGATIVE_INFINITY)));

        List<Gain> gains = new ArrayList<>();
        for (Measurement.Surface surface : pixels.surfaces()) {
            long[] rowBytes = new long[surface.rows()];
            boolean[] withheld = new boolean[surface.rows()];
            for (int column = 0; column < surface.columns(); column++) {
                RuleTable table = state.tableOf(surface.texture(column));
                long[] bytes = Objects.requireNonNull(reached.get(surface.texture(column)));
                for (int row = 0; row < rowBytes.length; row++) {
                    int lod = surface.lod(row, column);
                    rowBytes[row] = Math.max(rowBytes[row], bytes[table.mipsForLod(lod)]);
                    withheld[row] |= Measurement.mipsFor(table.mipCount, lod) > table.rules.allowedMips();
                }
            }
            for (int row = 0; row < rowBytes.length; row++) {
                gains.add(new Gain(rowBytes[row], surface.pixels(row), withheld[row]));
            }
        }
        gains.sort(Comparator.comparingLong(Gain::bytes));
        return new Curve(gains, fullTailBytes, reached);
    }

    /**
     * Returns the bytes that make every pixel sharp, with all textures' tails. {@code Measure} reports this as needed.
     */
    public long bytesForEveryPixel(Measurement pixels) {
        return fullTailBytes + new IdealStreamer(texture -> state.tableOf(texture).rules).bytesForAll(pixels);
    }

    /**
     * Returns, for each texture that pixels read or that has a step, the bytes handed out by the time that it has each
     * count of mips.
     */
    private Map<Integer, long[]> bytesToReach(StepRanking ranking, Measurement pixels) {
        Map<Integer, long[]> reached = new HashMap<>();
        for (Measurement.Surface surface : pixels.surfaces()) {
            for (int column = 0; column < surface.columns(); column++) {
                reached.computeIfAbsent(surface.texture(column), this::bytesWithTailOnly);
            }
        }
        long spentBytes = fullTailBytes;
        for (int rank = 0; rank < ranking.stepCount(); rank++) {
            int from = ranking.fromMips(rank);
            spentBytes += state.tableOf(ranking.texture(rank)).growthBytes(from, from + 1);
            reached.computeIfAbsent(ranking.texture(rank), this::bytesWithTailOnly)[from + 1] = spentBytes;
        }
        return reached;
    }

    private long[] bytesWithTailOnly(int texture) {
        RuleTable table = state.tableOf(texture);
        long[] bytes = new long[table.mipCount + 1];
        Arrays.setAll(bytes, mips -> mips <= table.fullTailMips ? fullTailBytes : NEVER);
        return bytes;
    }
}
