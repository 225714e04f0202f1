package dev.mipscope.streaming.plan;

import dev.mipscope.streaming.journal.Prediction;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.Plan.UseEstimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The distance estimate for each tracked use of a texture. {@link DistanceEstimates} reduces it to one for each
 * texture. A use is one texture on one surface of an object. Uses are numbered from 0, through one {@link InstancePage}
 * after another.
 */
final class InstanceEstimates {
    /** The viewpoint used when there is no view, so that uses still count as tracked. */
    private static final Viewpoint NO_VIEW = new Viewpoint("", 0, 0, 0, 0, 0);

    /** Receives the texels that each use of a page needs from one view. */
    interface Receiver {
        void estimated(int view, InstancePage page, int firstIndex, float[] texels);
    }

    /** The host's views, and then the predicted one if there is one. */
    final List<Viewpoint> views;

    final @Nullable Prediction prediction;

    /** The same as {@link #views}, or just {@link #NO_VIEW} if that list is empty. */
    final List<Viewpoint> eyes;

    private final InstancePage[] pages;

    /** For each page, the number of uses on the pages before it. */
    private final int[] usesBefore;

    /** The pages' estimates, which stay null if a {@link PlanCache} makes {@link #estimate} unnecessary. */
    private final @Nullable PageEstimate[] pageEstimates;

    InstanceEstimates(InstancePage[] pages, List<Viewpoint> hostViews, @Nullable Prediction prediction) {
        this.pages = pages;
        this.prediction = hostViews.isEmpty() ? null : prediction;
        views = new ArrayList<>(hostViews);
        if (this.prediction != null) {
            views.add(
                    this.prediction.eye().with(Viewpoint.AHEAD, hostViews.get(0).boost()));
        }
        eyes = views.isEmpty() ? List.of(NO_VIEW) : views;
        pageEstimates = new PageEstimate[pages.length];
        usesBefore = new int[pages.length + 1];
        for (int page = 0; page < pages.length; page++) {
            usesBefore[page + 1] = usesBefore[page] + pages[page].useCount();
        }
    }

    /** Estimates every use from every view, a page at a time. {@code boosts} is indexed by texture. */
    void estimate(float[] boosts, Receiver receiver) {
        for (int index = 0; index < pages.length; index++) {
            InstancePage page = pages[index];
            PageEstimate greatest = new PageEstimate(page.useCount());
            pageEstimates[index] = greatest;
            greatest.estimate(page, eyes.get(0), boosts);
            receiver.estimated(0, page, usesBefore[index], greatest.texels);
            if (eyes.size() == 1) {
                continue;
            }
            PageEstimate other = new PageEstimate(page.useCount());
            for (int view = 1; view < eyes.size(); view++) {
                other.estimate(page, eyes.get(view), boosts);
                if (prediction != null && view == eyes.size() - 1) {
                    other.keepOnlyInSight(page, prediction);
                }
                receiver.estimated(view, page, usesBefore[index], other.texels);
                greatest.raiseTo(other, view);
            }
        }
    }

    /** Returns the multiplier of a use's object. */
    float multiplier(int index) {
        int page = pageOf(index);
        return pages[page].multipliers[index - usesBefore[page]];
    }

    /**
     * Returns the distance from the eye to a use, but at least the distance at which the use needs mip 0. A move that
     * is small compared with the result hardly changes the mips that the use needs.
     */
    double detailDistance(int index, RuleTable table) {
        int page = pageOf(index);
        int use = index - usesBefore[page];
        PageEstimate estimate = estimateOf(page);
        return Math.max(
                estimate.distances[use],
                estimate.texelFactors[use] * eyes.get(0).pixelsPerUnit() / table.sideTexels);
    }

    UseEstimate use(int object, int objectUse, IntFunction<RuleTable> tables) {
        int page = object / InstancePage.OBJECTS;
        int use = pages[page].firstUse(object) + objectUse;
        RuleTable table = tables.apply(pages[page].texture(use));
        PageEstimate estimate = estimateOf(page);
        float texels = estimate.texels[use];
        return new UseEstimate(
                eyes.get(estimate.views[use]).name(),
                views.isEmpty() ? Float.POSITIVE_INFINITY : estimate.distances[use],
                views.isEmpty() ? 0 : estimate.texelFactors[use],
                texels,
                pages[page].isForced(object) ? table.allowedMips : table.clamp(table.mipsForTexels(texels)));
    }

    private PageEstimate estimateOf(int page) {
        return Objects.requireNonNull(
                pageEstimates[page], "a plan from a shared cache has no estimates of single uses");
    }

    private int pageOf(int index) {
        int found = Arrays.binarySearch(usesBefore, index);
        int page = found < 0 ? -found - 2 : found;
        while (pages[page].useCount() == 0) {
            page++;
        }
        return page;
    }
}
