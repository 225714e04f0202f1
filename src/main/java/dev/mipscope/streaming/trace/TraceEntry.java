package dev.mipscope.streaming.trace;

import dev.mipscope.base.Vec3;
import dev.mipscope.config.layers.SavedValue;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.PlanSettings;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.transfer.TransferEvent;
import dev.mipscope.texture.MipChain;
import java.util.List;

/**
 * One item of a trace. Textures go by id, and an id is used again once its texture has gone. Times are in seconds on
 * the recorded run's clock.
 */
public sealed interface TraceEntry {
    /** The settings from here on. A trace starts with them. {@code anisotropy} is the value of MaxAnisotropy in use. */
    record Configured(List<SavedValue> values, int anisotropy) implements TraceEntry {}

    /**
     * A texture was added, or starts afresh in another format. {@code chain} is its source's, and the group and the
     * cinematic mips are its defaults.
     *
     * @param readable false if the image could not be opened
     * @param isKeptAsPalette whether cooking left the image uncompressed because it is a palette
     */
    record TextureAdded(
            int texture,
            String name,
            String group,
            int cinematicMips,
            MipChain chain,
            boolean readable,
            boolean isKeptAsPalette)
            implements TraceEntry {}

    record TextureGone(int texture) implements TraceEntry {}

    /** How timers and objects force a texture from here on, apart from its own settings. */
    record Forcing(int texture, Force force, boolean cinematic) implements TraceEntry {}

    /** An entry of the planner's journal. */
    record Changed(JournalEntry change) implements TraceEntry {}

    /** The views from here on, the main one first. */
    record Views(List<Viewpoint> views) implements TraceEntry {}

    /** A plan was asked for, with the journal so far. */
    record Planned(double seconds, PlanSettings settings) implements TraceEntry {}

    /** The plan last asked for was taken, and this is its {@link dev.mipscope.streaming.plan.Plan#digest}. */
    record Digest(int digest) implements TraceEntry {}

    /** A frame's update has ended. */
    record Frame(double seconds) implements TraceEntry {}

    /**
     * The present view was cut to, stood at or looked at by a command. {@code counted} says whether the latest
     * measurement is of that view. Since version 2.
     */
    record Stop(double seconds, boolean counted) implements TraceEntry {}

    /** The host has stopped counting, and sharpness is unknown until the next measurement. Since version 2. */
    record CountExpired() implements TraceEntry {}

    /** A command reported the present sharpness, which therefore counts in the minimums. Since version 2. */
    record SharpnessReported() implements TraceEntry {}

    /** A command waited for a plan that knows all that has happened. Since version 2. */
    record Refreshed(double seconds) implements TraceEntry {}

    /** The picture's size in pixels from here on. {@code width} is 0 if the host does not tell it. Since version 2. */
    record Resolution(int width, int height) implements TraceEntry {}

    /** The camera was put somewhere else, or its eye jumped. Since version 2. */
    record Cut() implements TraceEntry {}

    /** The run begins to wait for streaming to settle, as {@code StreamAllResources} makes it do. */
    record Settling(double seconds, double limitSeconds) implements TraceEntry {}

    /** Something happened to a texture's storage. When a load starts, {@code toMips} is what it will bring. */
    record Moved(double seconds, int texture, TransferEvent event, int fromMips, int toMips) implements TraceEntry {}

    /**
     * The pool's figures, written ten times a second, when sharpness changes, and after a wait for streaming to settle.
     * {@code demandBytes} includes the non-streaming textures. {@code sharpPercent} is NaN while nothing has been
     * measured.
     */
    record Figures(double seconds, long poolSizeBytes, long poolUsedBytes, long demandBytes, double sharpPercent)
            implements TraceEntry {}

    /** A console command, as it was typed. */
    record Command(double seconds, String text) implements TraceEntry {}

    /** The host's camera from here on, as a command that puts it there. */
    record Camera(String command) implements TraceEntry {}

    /** The line of sight from here on, of a host that has no camera command. Since version 2. */
    record Facing(Vec3 forward) implements TraceEntry {}

    /** This many seconds before the next frame were idle, and count in no mean. Since version 2. */
    record Idle(double seconds) implements TraceEntry {}

    /** The recording was stopped. A trace without this was cut short. */
    record End() implements TraceEntry {}
}
