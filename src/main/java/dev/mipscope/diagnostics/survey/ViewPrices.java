package dev.mipscope.diagnostics.survey;

import dev.mipscope.diagnostics.shared.PoolAdvice;
import dev.mipscope.diagnostics.trace.BackgroundJob;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * The pool that each of a survey's views needs under one profile, and the pool sizes to recommend that follow. Shares
 * of the views are by weight, and leave out views with no textured pixel.
 *
 * @param needs one for each of {@code views}, in their order
 */
public record ViewPrices(SurveyProfile profile, List<WeightedView> views, List<ViewPricer.Need> needs) {
    /** A pool is recommended when it is enough for this many of every hundred views. */
    public static final double COVERED_PERCENT = 99;

    /** The worst views are at least this share of the surveyed area's size from each other. */
    private static final double APART_SHARE = 0.04;

    /** Prices every view. It throws {@link CancellationException} once it has been cancelled. */
    public static ViewPrices of(
            SurveyProfile profile,
            List<SurveyedTexture> textures,
            List<WeightedView> views,
            BooleanSupplier cancelled) {
        ViewPricer pricer = new ViewPricer(profile, textures::get);
        List<ViewPricer.Need> needs = new ArrayList<>();
        for (WeightedView each : views) {
            BackgroundJob.check(cancelled);
            needs.add(pricer.price(each.view()));
        }
        return new ViewPrices(profile, views, List.copyOf(needs));
    }

    /** Returns the smallest PoolSize that is 99% sharp at 99% of the views. */
    public long recommendedPoolMb() {
        return poolMbFor(bytesCoveringViews(ViewPricer.Need::bytes));
    }

    /** Returns the smallest PoolSize that is 99% sharp at 99% of the views with {@code UseMeasuredDemand=False}. */
    public long estimateOnlyPoolMb() {
        return poolMbFor(bytesCoveringViews(ViewPricer.Need::estimateOnlyBytes));
    }

    /** Returns the smallest PoolSize that is 99% sharp at one view. */
    public long poolMbOf(int view) {
        return poolMbFor(needs.get(view).bytes());
    }

    /** Whether 99% of the views are 99% sharp in the profile's own pool. */
    public boolean fits() {
        return spareBytes() >= 0;
    }

    /** Returns how much smaller the profile's own pool could be and still fit, which is negative if it does not. */
    public long spareBytes() {
        return profile.roomBytes() - bytesCoveringViews(ViewPricer.Need::bytes);
    }

    /** Returns the share of the views that are 99% sharp in the profile's own pool. */
    public double coveredPercent() {
        return percentWhere(view -> needs.get(view).bytes() <= profile.roomBytes());
    }

    /** Returns the views that the profile's pool is too small for, apart from the worst 1%, which need not fit. */
    public List<SurveyView> viewsToFit() {
        long mostBytes = bytesCoveringViews(ViewPricer.Need::bytes);
        return texturedViews()
                .filter(view -> needs.get(view).bytes() > profile.roomBytes()
                        && needs.get(view).bytes() <= mostBytes)
                .mapToObj(view -> views.get(view).view())
                .toList();
    }

    /** Returns the views' mean sharpness against the sources, in the profile's own pool. */
    public double meanSourcePercent() {
        double weightedSum = texturedViews()
                .mapToDouble(view -> weightOf(view) * needs.get(view).sourcePercent())
                .sum();
        return weightedSum / weightWhere(view -> true);
    }

    /** Returns the least sharpness of any view against the sources, in the profile's own pool. */
    public double leastSourcePercent() {
        return texturedViews()
                .filter(view -> weightOf(view) > 0)
                .mapToDouble(view -> needs.get(view).sourcePercent())
                .min()
                .orElse(Double.NaN);
    }

    /** Returns the share of the views at which some pool is 99% sharp by the estimate alone. */
    public double estimateReachesPercent() {
        return percentWhere(view -> needs.get(view).estimateReaches());
    }

    /** Returns the indices of the views that need most, the worst first, and no two from about the same spot. */
    public List<Integer> worst(int count) {
        double extent = views.stream()
                .mapToDouble(each -> each.view().eye().distanceTo(eyeOf(0)))
                .max()
                .orElse(0);
        double apart = APART_SHARE * extent;
        List<Integer> worst = new ArrayList<>();
        for (int view : sorted(need -> -need.bytes())) {
            if (worst.size() < count
                    && worst.stream().allMatch(other -> eyeOf(other).distanceTo(eyeOf(view)) > apart)) {
                worst.add(view);
            }
        }
        return worst;
    }

    private SurveyView.Eye eyeOf(int view) {
        return views.get(view).view().eye();
    }

    private long poolMbFor(long bytes) {
        return Math.max(1, PoolAdvice.poolMbFor(bytes, profile.config()));
    }

    /** Returns the fewest bytes that are enough for {@link #COVERED_PERCENT} of the views, by their weights. */
    private long bytesCoveringViews(ToLongFunction<ViewPricer.Need> bytes) {
        double left = weightWhere(view -> true) * COVERED_PERCENT / 100;
        long covering = 0;
        for (int view : sorted(bytes)) {
            covering = bytes.applyAsLong(needs.get(view));
            left -= weightOf(view);
            // Views that were aimed at a material weigh nothing. If only those have textured pixels, the loop runs to
            // its end and the neediest of them decides.
            if (weightOf(view) > 0 && left <= 1e-9) {
                break;
            }
        }
        return covering;
    }

    private double percentWhere(IntPredicate test) {
        return 100 * weightWhere(test) / weightWhere(view -> true);
    }

    private double weightWhere(IntPredicate test) {
        return texturedViews().filter(test).mapToDouble(this::weightOf).sum();
    }

    private double weightOf(int view) {
        return views.get(view).weight();
    }

    private List<Integer> sorted(ToLongFunction<ViewPricer.Need> key) {
        return texturedViews()
                .boxed()
                .sorted(Comparator.comparingLong(view -> key.applyAsLong(needs.get(view))))
                .toList();
    }

    private IntStream texturedViews() {
        return IntStream.range(0, needs.size()).filter(view -> !needs.get(view).isBlank());
    }
}
