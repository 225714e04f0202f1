package dev.mipscope.diagnostics.pool;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.megabytes;

import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.overlay.Panels;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.StreamingDetails;
import dev.mipscope.streaming.StreamingDetails.Share;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.status.StreamingStats;
import dev.mipscope.streaming.transfer.TexturePool;
import dev.mipscope.streaming.transfer.TransferCounts;
import dev.mipscope.streaming.transfer.TransferMeter;
import java.util.function.Supplier;

/** The Stat StreamingDetails command, which shows demand by stream type, the transfers, and what streaming costs. */
public final class DetailsCommand {
    private DetailsCommand() {}

    public static Command of(Streamer streamer, Supplier<Panels> panels) {
        return Command.named(
                        "Stat StreamingDetails", "Shows demand by stream type, the requests, and what streaming costs")
                .help(
                        "In a window it also toggles the live panel. Latency runs from reserving a load's storage to showing"
                                + " it. A reload brings back a mip within 30 s of its leaving. The two CPU times are real time, so they differ between fixed-step runs.")
                .runs(args -> {
                    streamer.refresh();
                    panels.get()
                            .toggle("StreamingDetails", () -> result(streamer).lines());
                    return result(streamer);
                });
    }

    private static Result result(Streamer streamer) {
        StreamingDetails details = streamer.status().details();
        StreamingStats stats = streamer.status().stats();
        return Result.of(fields(details, stats), text(details, stats));
    }

    static JsonFields fields(Share share) {
        return new JsonFields()
                .put("textures", share.textures())
                .put("residentBytes", share.residentBytes())
                .put("wantedBytes", share.wantedBytes())
                .put("diskBytes", share.diskBytes());
    }

    private static JsonFields fields(StreamingDetails details, StreamingStats stats) {
        JsonFields types = new JsonFields();
        details.types().forEach((type, share) -> types.put(type.toString(), fields(share)));
        TransferMeter meter = details.meter();
        TexturePool pool = details.pool();
        return new JsonFields()
                .put("streamTypes", types)
                .put("lightmaps", fields(details.lightmaps()))
                .put("shadowmaps", fields(details.shadowmaps()))
                .put("underBudgetBytes", stats.budget().poolBytes() == 0 ? null : underBudgetBytes(stats))
                .put("inFlightBytes", stats.inFlightBytes())
                .put("fillingBytes", details.requests().fillingBytes())
                .put("retiringBytes", pool.retiringBytes())
                .put(
                        "requests",
                        new JsonFields()
                                .put("queued", details.requests().queued())
                                .put("reading", details.requests().reading())
                                .put("uploading", details.requests().uploading())
                                .put("retiring", pool.retiringCount()))
                .put("grows", meter.grows())
                .put("shrinks", meter.shrinks())
                .put("reloads", meter.reloads())
                .put("cancels", meter.cancels())
                .put("failures", meter.failures())
                .put("lastResorts", meter.lastResorts())
                .put("panics", details.panics())
                .put("defragmentations", pool.defragmentations())
                .put("holes", pool.fragmentation().map(TexturePool.Fragmentation::holes))
                .put(
                        "largestFreeBytes",
                        pool.fragmentation()
                                .filter(unused -> stats.budget().poolBytes() > 0)
                                .map(TexturePool.Fragmentation::largestFreeBytes))
                .put("meanLatencySeconds", meter.meanLatencySeconds())
                .put("worstLatencySeconds", meter.worstLatencySeconds())
                .put("bytesPerSecond", details.bytesPerSecond())
                .put("peakBytesPerSecond", meter.peakBytesPerSecond())
                .put("views", details.views())
                .put("paused", details.paused())
                .put("mainThreadSeconds", details.mainThreadSeconds())
                .put("plannerSeconds", details.plannerSeconds());
    }

    private static Text text(StreamingDetails details, StreamingStats stats) {
        Table types = new Table().left("Stream type").right("Textures", "Resident", "Wanted");
        details.types().forEach((type, share) -> {
            if (share.textures() > 0) {
                types.row(
                        type == StreamType.NONE ? "Non-streaming" : type.toString(),
                        share.textures(),
                        megabytes(share.residentBytes()),
                        megabytes(share.wantedBytes()));
            }
        });
        Text text = new Text()
                .heading("Streaming details" + (details.paused() ? " (paused)" : ""))
                .table(types);
        if (details.lightmaps().textures() > 0) {
            text.row("Lightmaps", onDisk(details.lightmaps()));
        }
        if (details.shadowmaps().textures() > 0) {
            text.row("Shadowmaps", onDisk(details.shadowmaps()));
        }
        TransferCounts requests = details.requests();
        TexturePool pool = details.pool();
        TransferMeter meter = details.meter();
        text.row(
                        "Under budget",
                        stats.budget().poolBytes() == 0 ? "no limit" : megabytes(underBudgetBytes(stats)),
                        Style.DIM.of("  " + count(details.views(), "view")))
                .row(
                        "In flight",
                        megabytes(requests.fillingBytes()) + " filling, " + megabytes(pool.retiringBytes())
                                + " retiring")
                .row(
                        "Requests",
                        requests.queued() + " queued, " + requests.reading() + " reading, " + requests.uploading()
                                + " uploading")
                .row(
                        "Resizes",
                        count(meter.grows(), "grow") + ", " + count(meter.shrinks(), "shrink") + ", "
                                + count(meter.reloads(), "reload") + ", " + meter.lastResorts() + " via the tail")
                .row(
                        "Mishaps",
                        count(meter.cancels(), "cancel") + ", " + count(meter.failures(), "failure") + ", "
                                + count(details.panics(), "panic"))
                .row(
                        "Heap",
                        count(pool.defragmentations(), "defragmentation")
                                + pool.fragmentation()
                                        .map(free -> ", " + count(free.holes(), "hole"))
                                        .orElse(", not contiguous"))
                .row(
                        "Latency",
                        Double.isNaN(meter.meanLatencySeconds())
                                ? "no load yet"
                                : millis(meter.meanLatencySeconds(), 0) + " mean, "
                                        + millis(meter.worstLatencySeconds(), 0) + " worst")
                .row(
                        "Bandwidth",
                        megabytes(details.bytesPerSecond()) + "/s, peak " + megabytes(meter.peakBytesPerSecond())
                                + "/s");
        return text.row(
                "CPU",
                millis(details.mainThreadSeconds(), 2) + " a frame, " + millis(details.plannerSeconds(), 2)
                        + " a plan");
    }

    private static long underBudgetBytes(StreamingStats stats) {
        return Math.max(0, stats.budget().plannedBytes() - stats.demandBytes());
    }

    private static String onDisk(Share share) {
        return megabytes(share.residentBytes()) + " resident of " + megabytes(share.diskBytes()) + " on disk";
    }

    private static String millis(double seconds, int decimals) {
        return Formats.decimal(seconds * 1000, decimals) + " ms";
    }
}
