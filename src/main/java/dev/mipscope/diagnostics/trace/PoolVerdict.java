package dev.mipscope.diagnostics.trace;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.percent;

import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.shared.PanelCells;
import dev.mipscope.diagnostics.shared.PoolAdvice;
import dev.mipscope.streaming.replay.Judgement;
import dev.mipscope.streaming.replay.TraceSummary;
import dev.mipscope.streaming.trace.Itinerary;
import dev.mipscope.streaming.trace.TraceEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says in sentences which pool size a trace needs and how that was judged, for SweepPool and Report. */
public record PoolVerdict(PoolSizing sizing) {
    /** Returns the whole answer, as short paragraphs. */
    public List<String> paragraphs() {
        List<String> paragraphs = new ArrayList<>(List.of(recommendation()));
        unopened().ifPresent(paragraphs::add);
        withheld().ifPresent(paragraphs::add);
        estimateOnly().ifPresent(paragraphs::add);
        paragraphs.add(grounds());
        uncounted().ifPresent(paragraphs::add);
        return paragraphs;
    }

    public String recommendation() {
        Judgement unlimited = sizing.unlimited().judgement();
        if (unlimited.isUnknown()) {
            return "No pixels were counted in this trace, so it tells only whether the estimate fits. For sharpness,"
                    + " record in a window or with --device offscreen.";
        } else if (sizing.isReachable()) {
            return sizing.best()
                    .map(best -> setting(best.poolMb()) + " is the smallest that is " + goal() + " " + scope() + ".")
                    .orElse("None of these is " + goal() + " " + scope() + ". A larger pool is.");
        }
        return "No pool is " + goal() + " " + scope() + ": with no limit, " + shortfall(unlimited) + ". "
                + sizing.best()
                        .map(best -> setting(best.poolMb()) + " is the smallest that comes within a point of that,"
                                + " and is " + goal() + " wherever any pool is.")
                        .orElse("None of these comes within a point of that.");
    }

    /** Says what the recommendation was judged on. */
    public String grounds() {
        Itinerary itinerary = sizing.itinerary();
        Judgement judged = sizing.unlimited().judgement();
        int views =
                judged.isUnknown() ? itinerary.views().size() : judged.views().size();
        double motionSeconds = judged.isUnknown() ? itinerary.motionSeconds() : judged.motionSeconds();
        TraceSummary summary = sizing.facts().summary();
        String size = summary.resolution().map(PoolVerdict::size).orElse("a size that the trace does not tell");
        return "Judged on " + count(views, "view") + " and " + Formats.decimal(motionSeconds, 1) + " s in motion, at "
                + size + " with anisotropy " + PanelCells.anisotropy(summary.anisotropy()) + ".";
    }

    /** Says which pool the distance estimate alone would need, if the search found one. */
    public Optional<String> estimateOnly() {
        return sizing.estimateOnly().map(estimate -> {
            String pool = setting(estimate.poolMb());
            if (estimate.unlimited().isUnknown()) {
                return pool + " holds all that the estimate wants.";
            }
            String start = "By the estimate alone, as in an engine that counts no pixels, ";
            return estimate.unlimited().reaches(sizing.wantedPercent())
                    ? start + "it takes " + pool + "."
                    : start + "no pool is " + goal() + ": with no limit, " + shortfall(estimate.unlimited())
                            + ". It takes " + pool + " to come within a point of that.";
        });
    }

    /**
     * Warns if settings such as LODBias withhold mips from a view. The recommendation ignores that blur, since no pool
     * would cure it.
     */
    public Optional<String> withheld() {
        Judgement unlimited = sizing.unlimited().judgement();
        return unlimited.worstViewPercent() - unlimited.worstViewSourcePercent() >= 0.01
                ? Optional.of(
                        "Settings such as LODBias withhold mips, so against the sources the worst view is at most "
                                + percent(unlimited.worstViewSourcePercent()) + " sharp in any pool.")
                : Optional.empty();
    }

    /** Warns if images could not be opened, since every pool size then leaves their textures out. */
    public Optional<String> unopened() {
        List<String> names = sizing.facts().summary().unopened();
        return PoolAdvice.leavesOut(names).map(words -> "This " + words + " The whole scene may need a larger pool.");
    }

    /** Warns if the pixels of some views were never counted, so that the recommendation does not cover them. */
    public Optional<String> uncounted() {
        int views = sizing.uncountedViews();
        return views == 0 || sizing.unlimited().judgement().isUnknown()
                ? Optional.empty()
                : Optional.of("The pixels of " + count(views, "more view") + " were never counted, so it is unknown"
                        + " whether any pool is enough there.");
    }

    private static String setting(double poolMb) {
        return "PoolSize=" + Formats.number(poolMb);
    }

    private String goal() {
        return Formats.number(sizing.wantedPercent()) + "% sharp";
    }

    private String scope() {
        Judgement judged = sizing.unlimited().judgement();
        String views = sizing.uncountedViews() > 0 ? "at every counted view" : "at every view";
        return judged.views().isEmpty() ? "in motion" : judged.hasMotion() ? views + " and in motion" : views;
    }

    private String shortfall(Judgement unlimited) {
        List<String> parts = new ArrayList<>();
        if (unlimited.worstViewPercent() < sizing.wantedPercent()) {
            String camera = unlimited.worstView().orElseThrow().view().camera();
            parts.add("the worst view is " + percent(unlimited.worstViewPercent()) + " sharp"
                    + (camera.isEmpty() ? "" : " (" + camera + ")"));
        }
        if (unlimited.motionPercent() < sizing.wantedPercent()) {
            parts.add("motion is " + percent(unlimited.motionPercent()) + " sharp");
        }
        return String.join(" and ", parts);
    }

    private static String size(TraceEntry.Resolution resolution) {
        return resolution.width() > 0
                ? resolution.width() + "x" + resolution.height()
                : "a height of " + resolution.height();
    }
}
