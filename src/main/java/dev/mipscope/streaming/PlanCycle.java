package dev.mipscope.streaming;

import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.PlanRequest;
import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.plan.DecisionInputs;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.streaming.plan.PlannerThread;
import dev.mipscope.streaming.status.TextureChange;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Asks for plans when they are due, and hands each one that comes back to the textures and the transfers. */
final class PlanCycle {
    private static final int MOST_REPLANS = 3;
    private final Clock clock;
    private final PlannerThread planner;
    private final TextureInventory inventory;
    private final Views views;
    private final StatusReader reader;
    private final Supplier<Optional<Recording>> recording;
    private final Consumer<Plan> afterFollowing;
    private Plan plan;
    private double requestSeconds;
    private double nextPlanSeconds;

    PlanCycle(
            Clock clock,
            PlannerThread planner,
            Plan first,
            TextureInventory inventory,
            Views views,
            StatusReader reader,
            Supplier<Optional<Recording>> recording,
            Consumer<Plan> afterFollowing) {
        this.clock = clock;
        this.planner = planner;
        this.plan = first;
        this.inventory = inventory;
        this.views = views;
        this.reader = reader;
        this.recording = recording;
        this.afterFollowing = afterFollowing;
        inventory.observe(this::notePredictedMips);
    }

    Plan latest() {
        return plan;
    }

    /** Lets the next plan be asked for at once. */
    void planSoon() {
        nextPlanSeconds = 0;
    }

    /** Takes the plan that is being made, if it is ready. Only a fixed-step clock waits for it. */
    void takeIfReady() {
        if (clock.isFixedStep() ? planner.isRunning() : planner.hasFinished()) {
            takePlan();
        }
    }

    void awaitRunningPlan() {
        if (planner.isRunning()) {
            takePlan();
        }
    }

    void requestIfDue() {
        if (!planner.isRunning() && clock.seconds() >= nextPlanSeconds && isPlanOutdated()) {
            requestPlan();
        }
    }

    /** Blocks until the latest plan knows all that is in the journal. */
    void replan() {
        inventory.drawn.commitIfMarked(clock.seconds());
        awaitRunningPlan();
        boolean outdated = isPlanOutdated();
        for (int round = 0; round < MOST_REPLANS && outdated; round++) {
            requestPlan();
            takePlan();
            // Taking a plan can itself add to the journal, by evicting textures or cancelling loads.
            outdated = planner.inputsChanged();
        }
    }

    /** Journals the pending moves and views, and returns whether the planner has anything new to read. */
    boolean inputsChanged() {
        inventory.objects().flush();
        planner.setViews(views.all());
        return planner.inputsChanged();
    }

    private boolean isPlanOutdated() {
        return inputsChanged() || (plan.changesWithTime() && clock.seconds() > requestSeconds);
    }

    private void requestPlan() {
        inventory.transfers.planRequested();
        requestSeconds = clock.seconds();
        PlanRequest request = planner.request(requestSeconds);
        recording.get().ifPresent(trace -> trace.requested(request));
        nextPlanSeconds = requestSeconds + Timers.TENTH_SECOND;
    }

    private void takePlan() {
        Plan last = plan;
        plan = planner.take();
        recording.get().ifPresent(trace -> trace.taken(plan));
        reader.planned(plan, planner.lastPlanSeconds());
        inventory.faults.planned(
                plan, texturesOf(plan.starved()).toList(), inventory.forces().holdsAny());
        texturesOf(plan.changed()).forEach(texture -> applyDecision(texture, last));
        inventory.transfers.follow(plan);
        afterFollowing.accept(plan);
    }

    /** Copies the latest plan's decision to a texture, and tells the observers how it differs from the last plan's. */
    private void applyDecision(ManagedTexture texture, Plan last) {
        DecisionInputs now = plan.inputs(texture.id);
        DecisionInputs before = texture.residency.isKnownTo(last) ? last.inputs(texture.id) : now;
        TextureChange change =
                new TextureChange.Planned(texture.type, texture.wantedMips, texture.targetMips, before, now);
        Decision decision = plan.decision(texture.id);
        texture.type = decision.type();
        texture.wantedMips = decision.wantedMips();
        texture.targetMips = decision.targetMips();
        inventory.notifyObservers(texture, change);
    }

    /** Records which of the mips that a texture has just gained were loaded only for a predicted camera. */
    private void notePredictedMips(ManagedTexture texture, TextureChange change) {
        if (change instanceof TextureChange.Moved moved && texture.residentMips() > moved.mipsBefore()) {
            Decision decision = reader.knows(texture) ? plan.decision(texture.id) : null;
            texture.unpredictedMips = decision != null && decision.isPredicted(texture.residentMips())
                    ? Math.max(decision.visibleMips(), Math.min(texture.unpredictedMips, moved.mipsBefore()))
                    : Integer.MAX_VALUE;
        }
    }

    /** Returns the textures that the latest plan means by some ids, without those that have been removed since. */
    private Stream<ManagedTexture> texturesOf(IntStream ids) {
        return ids.mapToObj(inventory.textures()::get).filter(texture -> texture != null && reader.knows(texture));
    }
}
