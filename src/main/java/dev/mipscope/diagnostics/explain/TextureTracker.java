package dev.mipscope.diagnostics.explain;

import dev.mipscope.console.Console;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.host.Picking;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.status.TextureChange;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * The commands TrackTexture, UntrackTexture and ListTrackedTextures. It prints an event, with its cause, for each
 * change in a tracked texture.
 */
public final class TextureTracker {
    private static final double BURST_EVENTS = 1000;
    private static final double EVENTS_PER_SECOND = 100;
    private static final double SECONDS_BETWEEN_NOTICES = 1;

    private final Console console;
    private final Streamer streamer;
    private final NameLookup names;
    private final Supplier<Picking> picking;
    private final DoubleSupplier seconds;
    private final Set<ManagedTexture> tracked = new HashSet<>();
    private final Set<ManagedTexture> trackedView = Collections.unmodifiableSet(tracked);

    /** How many events may still be printed. It refills at a steady rate, as in a token bucket. */
    private double credit = BURST_EVENTS;

    private double creditAtSeconds;
    private long dropped;
    private double nextNoticeSeconds;

    public TextureTracker(
            Console console, Streamer streamer, NameLookup names, Supplier<Picking> picking, DoubleSupplier seconds) {
        this.console = console;
        this.streamer = streamer;
        this.names = names;
        this.picking = picking;
        this.seconds = seconds;
        streamer.inventory().observe(this::changed);
    }

    public Command track() {
        return Command.named("TrackTexture", "Prints each change in a texture, with its cause")
                .help(
                        "Without a name it takes the clicked surface, or else that under the crosshair."
                                + " A window also stripes the surfaces that use it, as does Screenshot -overlay."
                                + " After a burst of 1000 lines, at most 100 a second are printed, and a line says how many were dropped.")
                .optional(names.textureParam())
                .example("TrackTexture sign_01")
                .runs(args -> {
                    List<ManagedTexture> textures = names.texturesOrPick(args.optionalText("NAME"), picking.get());
                    streamer.refresh();
                    tracked.addAll(textures);
                    return listed(textures, "Tracking " + Formats.count(textures.size(), "texture") + ":");
                });
    }

    public Command untrack() {
        return Command.named("UntrackTexture", "Stops tracking textures")
                .help("Without a name it takes the clicked surface, or else that under the crosshair.")
                .optional(names.textureParam())
                .example("UntrackTexture *")
                .runs(args -> {
                    List<ManagedTexture> stopped =
                            names.texturesOrPick(args.optionalText("NAME"), picking.get()).stream()
                                    .filter(tracked::remove)
                                    .toList();
                    if (stopped.isEmpty()) {
                        throw new CommandException("No tracked texture "
                                + (args.has("NAME") ? "matches \"" + args.text("NAME") + "\"" : "is on that surface")
                                + ". ListTrackedTextures shows them.");
                    }
                    String what =
                            stopped.size() == 1 ? stopped.get(0).label() : Formats.count(stopped.size(), "texture");
                    return Result.line(
                            new JsonFields().putEach("names", stopped, ManagedTexture::name),
                            "No longer tracking ",
                            what,
                            ".");
                });
    }

    public Command list() {
        return Command.named("ListTrackedTextures", "Lists the textures that are tracked")
                .runs(args -> {
                    streamer.refresh();
                    List<ManagedTexture> textures = tracked.stream()
                            .sorted(Comparator.comparing(ManagedTexture::name, String.CASE_INSENSITIVE_ORDER))
                            .toList();
                    return listed(textures, textures.isEmpty() ? "No texture is tracked." : "Tracked:");
                });
    }

    /** Returns a live, unmodifiable view of the tracked textures. */
    public Set<ManagedTexture> tracked() {
        return trackedView;
    }

    /**
     * Stops tracking while a scene is replaced by its next version. Run the result afterwards to track the new textures
     * of the same names.
     */
    public Runnable suspend() {
        List<ManagedTexture> before = List.copyOf(tracked);
        tracked.clear();
        return () -> {
            for (ManagedTexture old : before) {
                ManagedTexture now =
                        streamer.inventory().textures().named(old.name()).orElse(null);
                tracked.add(now == null ? old : now);
                if (now == null) {
                    changed(old, new TextureChange.Removed());
                }
            }
        };
    }

    /** Reports dropped events at most once a second. Call it once a frame. */
    public void update() {
        if (dropped > 0 && seconds.getAsDouble() >= nextNoticeSeconds) {
            flush();
        }
    }

    /** Reports how many events were dropped, if any were. */
    public void flush() {
        if (dropped > 0) {
            console.event(
                    "TrackTextureDropped",
                    new JsonFields().put("count", dropped),
                    Line.of(Style.WARNING.of("Dropped " + Formats.count(dropped, "tracking line")
                            + ". Track fewer textures to see them all.")));
            dropped = 0;
            nextNoticeSeconds = seconds.getAsDouble() + SECONDS_BETWEEN_NOTICES;
        }
    }

    private Result listed(List<ManagedTexture> textures, String title) {
        List<TextureFacts> rows = textures.stream().map(this::facts).toList();
        // The table has the columns of ListStreamingTextures: each texture's ranking, and its resident megabytes.
        Text text = new Text().line(title);
        return Result.of(
                new JsonFields().putEach("textures", rows, TextureFacts::fields),
                rows.isEmpty() ? text : text.table(TextureTables.table(rows, false, false)));
    }

    private void changed(ManagedTexture texture, TextureChange change) {
        if (change instanceof TextureChange.Removed) {
            if (tracked.remove(texture) && mayPrintEvent()) {
                announce(texture, 0, 0, new ChangeCauses.Cause("Unloaded", "unloaded, and no longer tracked"));
            }
        } else if (tracked.contains(texture) && streamer.status().knows(texture) && mayPrintEvent()) {
            TextureFacts facts = facts(texture);
            int wantedMips = facts.zeroIfUnreadable(facts.status().decision().wantedMips());
            announce(texture, facts.status().residentMips(), wantedMips, ChangeCauses.of(change, facts));
        }
    }

    private void announce(ManagedTexture texture, int resident, int wanted, ChangeCauses.Cause cause) {
        console.event(
                "TrackTexture",
                new JsonFields()
                        .put("name", texture.name())
                        .put("residentMips", resident)
                        .put("wantedMips", wanted)
                        .put("cause", cause.name())
                        .put("detail", cause.detail()),
                Line.of(
                        Style.DIM.of(Formats.decimal(seconds.getAsDouble(), 2) + " s  "),
                        Style.NAME.of(texture.label()),
                        (resident < wanted ? Style.WARNING : Style.GOOD).of("  " + holding(resident, wanted) + "  "),
                        cause.detail()));
    }

    private static String holding(int residentMips, int wantedMips) {
        return residentMips > wantedMips
                ? residentMips + " mips, " + (residentMips - wantedMips) + " spare"
                : residentMips + " of " + wantedMips + " mips";
    }

    /** Takes one event's credit, or counts the event as dropped if there is none. */
    private boolean mayPrintEvent() {
        double now = seconds.getAsDouble();
        credit = Math.min(BURST_EVENTS, credit + (now - creditAtSeconds) * EVENTS_PER_SECOND);
        creditAtSeconds = now;
        if (credit < 1) {
            dropped++;
            return false;
        }
        credit--;
        return true;
    }

    private TextureFacts facts(ManagedTexture texture) {
        return TextureFacts.of(streamer.status(), texture);
    }
}
