package dev.mipscope.diagnostics.pool;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.megabytes;
import static dev.mipscope.diagnostics.shared.PanelCells.amount;
import static dev.mipscope.diagnostics.shared.PanelCells.padded;
import static dev.mipscope.diagnostics.shared.PanelCells.remark;

import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.diagnostics.shared.PanelCells;
import dev.mipscope.diagnostics.shared.PoolAdvice;
import dev.mipscope.diagnostics.shared.StreamingFigures;
import dev.mipscope.overlay.Panels;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.status.SharpnessStats;
import dev.mipscope.streaming.status.StreamingStats;
import java.util.function.Supplier;

/** Stat Streaming, Stat None and ResetStats. The answer of Stat Streaming and its live panel have the same lines. */
public final class StatCommands {
    private static final int BAR_COLUMNS = 32;

    private final Streamer streamer;
    private final SettingsAccess config;
    private final Supplier<Panels> panels;

    public StatCommands(Streamer streamer, SettingsAccess config, Supplier<Panels> panels) {
        this.streamer = streamer;
        this.config = config;
        this.panels = panels;
    }

    public Command streaming() {
        return Command.named("Stat Streaming", "Shows the pool, what is wanted, and whether that fits")
                .help("In a window it also toggles the live panel. Over Budget is how far the wanted and the"
                        + " non-streaming textures pass PoolSize less MemoryMargin, whether or not they found room. Spare mips are resident but not"
                        + " wanted; they stay until something needs the room. Once pixels have been measured, it also"
                        + " shows how many are sharp, and how much of Over Budget is on screen.")
                .runs(args -> {
                    streamer.refreshSharpness();
                    panels.get().toggle("Streaming", () -> text().lines());
                    return Result.of(fields(), text());
                });
    }

    public Command reset() {
        return Command.named("ResetStats", "Restarts the peaks, minimums, means and totals from now")
                .runs(args -> {
                    streamer.refresh();
                    streamer.status().reset();
                    return Result.line(new JsonFields(), "The peaks and totals start again.");
                });
    }

    public Command none() {
        return Command.named("Stat None", "Hides every live panel").runs(args -> {
            panels.get().hideAll();
            return Result.silent(new JsonFields());
        });
    }

    /** Returns the figures of Stat Streaming, each a number or null. */
    public JsonFields fields() {
        return StreamingFigures.toJson(StreamingFigures.of(streamer));
    }

    private Text text() {
        StreamingStats stats = streamer.status().stats();
        long poolBytes = stats.budget().poolBytes();
        boolean over = stats.overBudgetBytes() > 0;
        Text text = new Text().heading(streamer.controls().isPaused() ? "Streaming (paused)" : "Streaming");
        if (poolBytes == 0) {
            text.row("Pool", amount(stats.poolUsedBytes()), remark("no limit"));
        } else {
            text.row(
                            "Pool",
                            amount(stats.poolUsedBytes()),
                            remark("of " + megabytes(poolBytes) + ", peak " + megabytes(stats.poolPeakBytes())))
                    .row(
                            "",
                            Line.bar(
                                    (double) stats.poolUsedBytes() / poolBytes,
                                    BAR_COLUMNS,
                                    over ? Style.WARNING : Style.GOOD));
        }
        text.row(
                        "Streaming",
                        amount(stats.streamingBytes()),
                        remark(count(stats.streamingTextures(), "texture") + ", " + megabytes(stats.spareBytes())
                                + " spare"))
                .row(
                        "Non-streaming",
                        amount(stats.nonStreamingBytes()),
                        remark(count(stats.nonStreamingTextures(), "texture")))
                .row(
                        "In flight",
                        amount(stats.inFlightBytes()),
                        remark(count(stats.pendingRequests(), "pending request")))
                .row("Margin", amount(stats.budget().marginBytes()), remark("kept free for resizes"))
                .row("Wanted", amount(stats.wantedBytes()), remark("peak " + megabytes(stats.peakWantedBytes())));
        text.row("Sources", amount(stats.sourceBytes()), remark("all mips of all textures"));
        describeShortfall(stats, text);
        streamer.status().sharpness().ifPresent(sharp -> describeSharpness(sharp, text));
        if (stats.unreadableTextures() > 0) {
            errorRow(
                    text,
                    "Unreadable",
                    padded(stats.unreadableTextures()),
                    Formats.plural(stats.unreadableTextures(), "texture"));
        }
        Style shortStyle = stats.shortTextures() > 0 ? Style.WARNING : Style.PLAIN;
        text.row(
                        "Short of mips",
                        shortStyle.of(padded(stats.shortTextures())),
                        remark(Formats.plural(stats.shortTextures(), "texture")))
                .row("Streamed in", amount(stats.streamedInBytes()), remark("in all"))
                .row("Streamed out", amount(stats.streamedOutBytes()));
        if (stats.ootmCount() > 0) {
            errorRow(text, "Out of memory", padded(stats.ootmCount()), Formats.plural(stats.ootmCount(), "time"));
        }
        return text;
    }

    private void describeShortfall(StreamingStats stats, Text text) {
        if (stats.overBudgetBytes() == 0) {
            text.row("Over Budget", Style.GOOD.of(amount(0)));
            return;
        }
        String cure = stats.refusedBytes() > 0
                ? "the GPU has less than PoolSize"
                : "PoolSize=" + PoolAdvice.poolMbFor(stats.demandBytes(), config.current()) + " would fit";
        errorRow(text, "Over Budget", amount(stats.overBudgetBytes()), cure);
        streamer.status().sharpness().ifPresent(sharp -> {
            long onScreen = Math.min(stats.overBudgetBytes(), sharp.visibleOverBudgetBytes());
            text.row(
                            "  on screen",
                            (onScreen > 0 ? Style.ERROR : Style.GOOD).of(amount(onScreen)),
                            remark(onScreen > 0 ? "pixels lack this" : "what is seen fits"))
                    .row(
                            "  in prefetch",
                            amount(stats.overBudgetBytes() - onScreen),
                            remark("for what a turn may show"));
        });
        if (stats.missingBytes() > 0) {
            errorRow(text, "No room for", amount(stats.missingBytes()), "non-streaming");
        }
        if (stats.refusedBytes() > 0) {
            errorRow(text, "Refused", amount(stats.refusedBytes()), "by the GPU");
        }
    }

    private void describeSharpness(SharpnessStats sharp, Text text) {
        text.row(
                "Sharp",
                PanelCells.sharpness(sharp.sourcePercent(), padded(Formats.percent(sharp.percent()))),
                remark((sharp.exact() ? "" : "sampled, ") + "least " + Formats.percent(sharp.minPercent())
                        + ", anisotropy "
                        + PanelCells.anisotropy(streamer.inventory().anisotropy())));
        if (sharp.sourcePercent() < sharp.percent() || sharp.minSourcePercent() < sharp.minPercent()) {
            text.row(
                    "  of the sources",
                    PanelCells.sharpness(sharp.sourcePercent(), padded(Formats.percent(sharp.sourcePercent()))),
                    remark("least " + Formats.percent(sharp.minSourcePercent()) + "; settings withhold mips"));
        }
    }

    private static void errorRow(Text text, String label, String value, String remark) {
        text.row(Style.ERROR.of(label), Style.ERROR.of(value), remark(remark));
    }
}
