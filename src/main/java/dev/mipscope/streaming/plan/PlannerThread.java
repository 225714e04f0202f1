package dev.mipscope.streaming.plan;

import dev.mipscope.base.DaemonThreads;
import dev.mipscope.base.Units;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.PlanRequest;
import dev.mipscope.streaming.journal.PlanSettings;
import dev.mipscope.streaming.journal.Viewpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects the journal and runs the planner on its own thread, one plan at a time. Call it on the frame thread. */
public final class PlannerThread implements AutoCloseable {
    private final Planner planner;
    private final Executor executor;

    private List<JournalEntry> journal = new ArrayList<>();
    private List<Viewpoint> views = List.of();
    private Consumer<JournalEntry> tap = change -> {};
    private volatile double lastPlanSeconds;
    private PlanSettings settings;
    private boolean inputsChanged = true;
    private long lastSerial;
    private @Nullable CompletableFuture<Plan> running;

    private PlannerThread(Planner planner, PlanSettings settings, Executor executor) {
        this.planner = planner;
        this.settings = settings;
        this.executor = executor;
    }

    public static PlannerThread start(PlanSettings settings) {
        return new PlannerThread(
                new Planner(), settings, Executors.newSingleThreadExecutor(DaemonThreads.factory("mipscope-planner")));
    }

    /**
     * Creates a planner that runs on the caller's thread, for a replay, which has nothing else to do while it waits.
     * Its plans are the same as those made on a thread.
     */
    public static PlannerThread inline(PlanSettings settings, PlanCache cache) {
        return new PlannerThread(new Planner(cache), settings, Runnable::run);
    }

    public void record(JournalEntry change) {
        journal.add(change);
        tap.accept(change);
        inputsChanged = true;
    }

    public void setViews(List<Viewpoint> newViews) {
        inputsChanged |= !newViews.equals(views);
        views = newViews;
    }

    /** Returns the wall-clock time that the latest plan took. */
    public double lastPlanSeconds() {
        return lastPlanSeconds;
    }

    public void configure(PlanSettings newSettings) {
        inputsChanged |= !newSettings.equals(settings);
        settings = newSettings;
    }

    /**
     * Returns a journal that brings a new planner to the present state, grace periods aside. No plan may be running.
     */
    public List<JournalEntry> snapshot() {
        List<JournalEntry> changes = new ArrayList<>(planner.state.snapshot());
        changes.addAll(journal);
        return changes;
    }

    /**
     * Gives a listener a {@link #snapshot} and then each new entry, and ends the grace periods. No plan may be running.
     */
    public void tap(Consumer<JournalEntry> listener) {
        snapshot().forEach(listener);
        tap = listener;
        record(new JournalEntry.PastForgotten());
    }

    public void untap() {
        tap = change -> {};
    }

    /** Makes another plan due although nothing has changed. */
    public void invalidate() {
        inputsChanged = true;
    }

    /** Returns whether anything has changed since the last request. */
    public boolean inputsChanged() {
        return inputsChanged;
    }

    /** Returns the serial of the first plan that will include what is recorded now. */
    public long nextSerial() {
        return lastSerial + 1;
    }

    public boolean isRunning() {
        return running != null;
    }

    public boolean hasFinished() {
        return running != null && running.isDone();
    }

    public PlanRequest request(double seconds) {
        if (running != null) {
            throw new IllegalStateException("plan " + lastSerial + " has not been taken");
        }
        PlanRequest request = new PlanRequest(++lastSerial, seconds, journal, views, settings);
        journal = new ArrayList<>();
        inputsChanged = false;
        running = CompletableFuture.supplyAsync(
                () -> {
                    long startNanos = System.nanoTime();
                    Plan plan = planner.plan(request);
                    lastPlanSeconds = Units.secondsSince(startNanos);
                    return plan;
                },
                executor);
        return request;
    }

    /** Waits for the plan that was requested. */
    public Plan take() {
        if (running == null) {
            throw new IllegalStateException("no plan was requested");
        }
        CompletableFuture<Plan> result = running;
        running = null;
        return result.join();
    }

    @Override
    public void close() {
        if (executor instanceof ExecutorService thread) {
            thread.shutdownNow();
        }
    }
}
