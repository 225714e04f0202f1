package dev.mipscope.streaming;

import dev.mipscope.config.Config;
import dev.mipscope.config.ObjectOptions;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.PlanRequest;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.streaming.plan.Planner;
import dev.mipscope.streaming.policy.TexturePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Tells where the present view would settle after a change, by running a planner of its own on a copy of the journal.
 * It changes and loads nothing. Owned by the frame thread, and valid until the streamer next changes.
 */
public final class Forecaster {
    private final TextureInventory inventory;
    private final List<JournalEntry> snapshot;
    private final Views views;
    private final double seconds;

    Forecaster(TextureInventory inventory, List<JournalEntry> snapshot, Views views, double seconds) {
        this.inventory = inventory;
        this.snapshot = snapshot;
        this.views = views;
        this.seconds = seconds;
    }

    /** Returns how many journal entries each forecast works through, which is a measure of its cost. */
    public int journalSize() {
        return snapshot.size();
    }

    public Forecast forecast(WhatIf whatIf) {
        Config config = whatIf.config();
        List<JournalEntry> entries = new ArrayList<>(snapshot);
        for (ManagedTexture texture : inventory.textures().all()) {
            TexturePolicy policy = inventory.policyOf(config, texture.name(), texture.spec, forces(texture, whatIf));
            entries.add(new JournalEntry.TextureSet(texture.id, policy.rules()));
        }
        for (PlacedObject object : whatIf.objects()) {
            if (object.isTracked()) {
                changeObject(object, config.object(object.name()), entries);
            }
        }
        entries.add(new JournalEntry.PastForgotten());
        entries.add(new JournalEntry.IncumbentsForgotten());
        Plan plan = new Planner()
                .plan(new PlanRequest(1, seconds, entries, views.under(config), Streamer.planSettings(config)));
        return new Forecast(inventory, plan, entries);
    }

    /** Returns what would force a texture after the change. */
    private static ForceTimers.State forces(ManagedTexture texture, WhatIf whatIf) {
        ForceTimers.State state = new ForceTimers.State();
        Boolean forced = whatIf.timers().get(texture);
        if (forced == null) {
            state.forcedUntilSeconds = texture.forces.forcedUntilSeconds;
            state.prestreamedUntilSeconds = texture.forces.prestreamedUntilSeconds;
            state.cinematic = texture.forces.cinematic;
        } else if (forced) {
            state.forcedUntilSeconds = Double.POSITIVE_INFINITY;
            state.cinematic = true;
        }
        state.forcingObjects = texture.forces.forcingObjects;
        for (PlacedObject object : whatIf.objects()) {
            boolean forces =
                    object.shown && whatIf.config().object(object.name()).forceMipStreaming();
            for (PlacedObject.Use use : object.uses()) {
                state.forcingObjects += use.texture() == texture ? Boolean.compare(forces, object.forces) : 0;
            }
        }
        return state;
    }

    /** Edits a journal as if an object had other options. The object keeps its boosts. */
    private static void changeObject(PlacedObject object, ObjectOptions options, List<JournalEntry> entries) {
        double old = object.options.streamingDistanceMultiplier();
        double boosts = old == 0 ? 1 : object.multiplier() / old;
        float multiplier = (float) (boosts * options.streamingDistanceMultiplier());
        entries.replaceAll(entry -> entry instanceof JournalEntry.Measured measured
                ? new JournalEntry.Measured(rescaled(measured.measurement(), object, multiplier))
                : entry);
        entries.add(new JournalEntry.ObjectSet(
                object.id, object.placement(), multiplier, options.forceMipStreaming(), object.isDynamic()));
    }

    /**
     * Returns a measurement in which an object's pixels have another multiplier. A measurement names no objects, so
     * those pixels are taken to be the ones with the object's textures and its present multiplier.
     */
    private static Measurement rescaled(Measurement measurement, PlacedObject object, float multiplier) {
        Set<Integer> textures =
                object.uses().stream().map(use -> use.texture().id).collect(Collectors.toSet());
        List<Measurement.Surface> surfaces = new ArrayList<>();
        for (Measurement.Surface surface : measurement.surfaces()) {
            boolean isOfObject = IntStream.range(0, surface.columns())
                    .allMatch(column ->
                            textures.contains(surface.texture(column)) && surface.scale(column) == object.multiplier());
            surfaces.add(isOfObject ? surface.withScale(multiplier) : surface);
        }
        // Building the measurement afresh joins the surfaces that now have the same multipliers.
        Measurement.Builder builder = new Measurement.Builder();
        builder.addAll(new Measurement(measurement.exact(), surfaces), 1);
        return builder.build(measurement.exact());
    }
}
