package dev.mipscope.diagnostics.analysis;

import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ReplayOverrides;
import dev.mipscope.streaming.clock.FadeClock;
import dev.mipscope.streaming.journal.Budget;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.streaming.replay.Replanner;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.transfer.TransferEvent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Reconstructs the state of the recorded run at each entry of a trace. */
public final class Playback {
    /** A trace does not hold the plans themselves, so the planner is run again to get them. */
    private final Replanner replanner = new Replanner();

    private final FadeClock fades = new FadeClock();
    private final Map<Integer, TracedTexture> byId = new LinkedHashMap<>();
    private final Map<String, TracedTexture> byName = new HashMap<>();
    private final List<TracedTexture> all = new ArrayList<>();
    private Config config = Config.defaults();

    /** The budget of the latest plan. */
    private Budget budget = new Budget(0, 0);

    private TracedPicture picture = TracedPicture.NONE;
    private String camera = "";
    private double firstSeconds = Double.NaN;
    private double nowSeconds;

    /** The time of the frame on screen. It is NaN before the first frame, and during a blocking stream-in. */
    private double frameSeconds = Double.NaN;

    private double shownSeconds;

    void accept(TraceEntry entry) {
        replanner.accept(entry).ifPresent(this::applyPlan);
        if (entry instanceof TraceEntry.Changed changed) {
            applyChange(changed.change());
        } else if (entry instanceof TraceEntry.Frame frame) {
            advanceTo(frame.seconds());
            showUntil(frame.seconds());
            frameSeconds = frame.seconds();
        } else if (entry instanceof TraceEntry.Refreshed refreshed) {
            showUntil(refreshed.seconds());
        } else if (entry instanceof TraceEntry.Planned planned) {
            advanceTo(planned.seconds());
        } else if (entry instanceof TraceEntry.Moved moved && moved.event() != TransferEvent.LOAD_STARTED) {
            resize(moved);
        } else if (entry instanceof TraceEntry.Settling settling) {
            showUntil(settling.seconds());
            frameSeconds = Double.NaN;
            fades.finishAll();
        } else if (entry instanceof TraceEntry.TextureAdded added) {
            add(added);
        } else if (entry instanceof TraceEntry.TextureGone gone) {
            byId.remove(gone.texture());
        } else if (entry instanceof TraceEntry.Camera moved) {
            camera = moved.command();
        } else if (entry instanceof TraceEntry.Configured configured) {
            configure(configured);
        }
    }

    /** Returns the textures that exist at this point of the trace. */
    Collection<TracedTexture> textures() {
        return byId.values();
    }

    /** Returns every texture so far, including removed ones, in order of {@link TracedTexture#index}. */
    List<TracedTexture> everyTexture() {
        return all;
    }

    TracedTexture texture(int id) {
        return Objects.requireNonNull(byId.get(id), "a texture that was never added");
    }

    /** Returns how many of a texture's mips are resident and have faded in. */
    int shownMips(TracedTexture texture) {
        return fades.shownMips(texture.fade, texture.residentMips);
    }

    /** Returns whether this version's planner has made any plan that differs from the recorded one. */
    public boolean differsFromRecording() {
        return replanner.differingPlans() > 0;
    }

    Config config() {
        return config;
    }

    Budget budget() {
        return budget;
    }

    TracedPicture picture() {
        return picture;
    }

    /** Returns the command that restores the camera, which is empty if the host has none. */
    String camera() {
        return camera;
    }

    /** Returns the time since the start of the trace. */
    double seconds() {
        return Double.isNaN(firstSeconds) ? 0 : nowSeconds - firstSeconds;
    }

    /** Returns the time for which frames have been shown, which leaves out blocking stream-ins. */
    double shownSeconds() {
        return shownSeconds;
    }

    private void advanceTo(double seconds) {
        firstSeconds = Double.isNaN(firstSeconds) ? seconds : firstSeconds;
        nowSeconds = seconds;
        fades.setNow(seconds);
    }

    /** Counts the frame on screen, if there is one, as shown until the given time. */
    private void showUntil(double seconds) {
        if (seconds > frameSeconds) {
            shownSeconds += seconds - frameSeconds;
            frameSeconds = seconds;
        }
    }

    private void applyPlan(Plan plan) {
        budget = plan.budget();
        byId.forEach((id, texture) -> {
            Decision decision = plan.decision(id);
            texture.type = decision.type();
            texture.wantedMips = texture.source.readable() ? texture.rules.clamp(decision.wantedMips()) : 0;
            texture.mostWantedMips = Math.max(texture.mostWantedMips, texture.wantedMips);
            texture.mostEstimatedMips = Math.max(texture.mostEstimatedMips, decision.estimatedMips());
            texture.targetMips = decision.targetMips();
        });
    }

    private void add(TraceEntry.TextureAdded added) {
        TracedTexture texture = byName.computeIfAbsent(added.name(), name -> new TracedTexture(all.size(), added));
        if (texture.index == all.size()) {
            all.add(texture);
        }
        texture.source = added;
        texture.tailMips = 0;
        texture.residentMips = 0;
        byId.put(added.texture(), texture);
    }

    private void resize(TraceEntry.Moved moved) {
        TracedTexture texture = byId.get(moved.texture());
        if (texture != null && moved.toMips() != moved.fromMips()) {
            fades.setNow(moved.seconds());
            boolean atOnce = moved.fromMips() == 0 || Double.isNaN(frameSeconds);
            texture.fade =
                    atOnce ? FadeClock.Fade.NONE : fades.resized(texture.fade, moved.toMips() - moved.fromMips());
            texture.residentMips = moved.toMips();
        }
    }

    private void applyChange(JournalEntry change) {
        if (change instanceof JournalEntry.Measured measured) {
            picture = TracedPicture.of(measured.measurement(), byId::get);
        } else if (change instanceof JournalEntry.MeasurementExpired) {
            picture = TracedPicture.NONE;
        } else if (change instanceof JournalEntry.TextureRemoved removed) {
            picture = picture.without(removed.texture());
        } else if (change instanceof JournalEntry.TextureSet set && byId.containsKey(set.texture())) {
            texture(set.texture()).rules = set.rules();
        } else if (change instanceof JournalEntry.Held held && byId.containsKey(held.texture())) {
            texture(held.texture()).tailMips = held.tailMips();
            texture(held.texture()).residentMips = held.residentMips();
        }
    }

    private void configure(TraceEntry.Configured configured) {
        try {
            config = ReplayOverrides.NONE.over(configured.values());
        } catch (ConfigException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        fades.setDuration(config.get(Settings.MIP_FADE_IN_TIME));
    }
}
