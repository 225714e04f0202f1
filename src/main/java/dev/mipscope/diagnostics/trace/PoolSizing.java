package dev.mipscope.diagnostics.trace;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.diagnostics.trace.Sweep.Point;
import dev.mipscope.streaming.replay.Judgement;
import dev.mipscope.streaming.trace.Itinerary;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import java.util.List;
import java.util.Optional;

/**
 * The pool size that a trace needs, and the replays that this was judged on. {@link PoolVerdict} says it in words.
 *
 * @param itinerary the views at which the camera stood, and the stretches in which it moved
 * @param wantedPercent the sharpness that every view, and the mean in motion, is to reach
 * @param unlimited the replay in a pool with no limit
 * @param curve the replays at the sizes that were tried, in rising order of size
 * @param best the smallest size of the curve from which on every size reaches {@code wantedPercent}, or comes within a
 *     percentage point of an unlimited pool where that pool does not. Empty if no size does, or if no pixels were
 *     counted
 * @param estimateOnly the pool that is needed without measured demand; empty if the search found none
 */
public record PoolSizing(
        TraceFacts facts,
        Itinerary itinerary,
        double wantedPercent,
        Point unlimited,
        List<Point> curve,
        Optional<Point> best,
        Optional<EstimateOnly> estimateOnly) {
    public static final double USUAL_SHARP_PERCENT = 99;
    static final double LARGEST_POOL_MB = 1 << 20;

    /**
     * The pool that the same goal takes with {@code UseMeasuredDemand=False}. For a trace with no pixel counts, it is
     * the pool in which all that the estimate wants fits.
     *
     * @param unlimited how sharp the estimate alone is in an unlimited pool
     */
    public record EstimateOnly(double poolMb, Judgement unlimited) {}

    /** Receives the progress of a search, on any thread. */
    public interface Progress {
        void report(int done, int total);
    }

    /**
     * Replays a trace at the given pool sizes, which are in MB and must rise. Given none, it chooses some, and then
     * finds the best size to the nearest MB.
     */
    public static PoolSizing find(
            Sweep sweep, TraceFacts facts, List<Double> sizes, double wantedPercent, Progress progress)
            throws TraceException {
        try (PoolSearch search = new PoolSearch(sweep, wantedPercent, progress)) {
            return search.run(facts, sizes);
        }
    }

    /** Returns whether any pool is as sharp as wanted, at every view and in motion. */
    public boolean isReachable() {
        return unlimited.judgement().reaches(wantedPercent);
    }

    /** Returns {@link #best} if the wanted sharpness can be reached, and otherwise nothing. */
    public Optional<Point> recommended() {
        return best.filter(unused -> isReachable());
    }

    /** Returns {@link #best} if not even an unlimited pool reaches the wanted sharpness, and otherwise nothing. */
    public Optional<Point> nearBest() {
        return best.filter(unused -> !isReachable());
    }

    /** Returns the view that is least sharp in the largest pool that is too small, and so decides the recommendation. */
    public Optional<Judgement.SettledView> decidingView() {
        int place = best.map(curve::indexOf).orElse(curve.size());
        return place == 0
                ? Optional.empty()
                : curve.get(place - 1).judgement().worstView().filter(view -> view.percent() < wantedPercent);
    }

    /** Returns the camera command that shows the {@link #decidingView}, if the host has such a command. */
    Optional<String> decidingCamera() {
        return decidingView().map(view -> view.view().camera()).filter(camera -> !camera.isEmpty());
    }

    /** Returns the recommendation and its grounds, for a JSON answer. The curve is left to the caller. */
    public JsonFields fields() {
        Optional<TraceEntry.Resolution> resolution = facts.summary().resolution();
        Judgement judged = best.orElse(unlimited).judgement();
        return new JsonFields()
                .put("recommendedPoolMB", recommended().map(Point::poolMb))
                .put("nearBestPoolMB", nearBest().map(Point::poolMb))
                .put("estimateOnlyPoolMB", estimateOnly.map(EstimateOnly::poolMb))
                .put(
                        "estimateOnlyReachesWanted",
                        estimateOnly
                                .map(EstimateOnly::unlimited)
                                .filter(estimate -> !estimate.isUnknown())
                                .map(estimate -> estimate.reaches(wantedPercent)))
                .put("wantedSharpPercent", wantedPercent)
                .put("unlimitedSharpPercent", unlimited.sharpPercent())
                .put("views", judged.views().size())
                .put("uncountedViews", uncountedViews())
                .put("unopenedTextures", facts.summary().unopened())
                .put("motionSeconds", judged.motionSeconds())
                .put("width", resolution.map(TraceEntry.Resolution::width).filter(width -> width > 0))
                .put("height", resolution.map(TraceEntry.Resolution::height))
                .put("decidingCamera", decidingCamera());
    }

    /** Counts the views whose sharpness is unknown, and for which the recommendation says nothing. */
    public int uncountedViews() {
        return itinerary.views().size() - unlimited.judgement().views().size();
    }
}
