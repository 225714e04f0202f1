package dev.mipscope.streaming.replay;

import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.PlanRequest;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.streaming.plan.Planner;
import dev.mipscope.streaming.trace.TraceEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** Makes a trace's plans again with the real planner, and compares each with the recorded decisions. */
public final class Replanner {
    private final Planner planner = new Planner();
    private List<JournalEntry> journal = new ArrayList<>();
    private List<Viewpoint> views = List.of();
    private @Nullable Plan plan;
    private double planSeconds;
    private int plans;
    private int differingPlans;
    private OptionalDouble firstDifferenceSeconds = OptionalDouble.empty();

    /** Takes each entry in turn, and returns the plan if that entry asked for one. */
    public Optional<Plan> accept(TraceEntry entry) {
        if (entry instanceof TraceEntry.Changed changed) {
            journal.add(changed.change());
        } else if (entry instanceof TraceEntry.Views seen) {
            views = seen.views();
        } else if (entry instanceof TraceEntry.Planned planned) {
            planSeconds = planned.seconds();
            plan = planner.plan(new PlanRequest(++plans, planSeconds, journal, views, planned.settings()));
            journal = new ArrayList<>();
            return Optional.of(plan);
        } else if (entry instanceof TraceEntry.Digest digest && plan != null && digest.digest() != plan.digest()) {
            firstDifferenceSeconds = differingPlans++ == 0 ? OptionalDouble.of(planSeconds) : firstDifferenceSeconds;
        }
        return Optional.empty();
    }

    public int plans() {
        return plans;
    }

    /** Returns how many plans differ, which is 0 unless the planner has changed since the trace was recorded. */
    public int differingPlans() {
        return differingPlans;
    }

    public OptionalDouble firstDifferenceSeconds() {
        return firstDifferenceSeconds;
    }
}
