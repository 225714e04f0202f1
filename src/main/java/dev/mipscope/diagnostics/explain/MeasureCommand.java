package dev.mipscope.diagnostics.explain;

import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.host.SampleCheck;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.diagnostics.shared.PoolAdvice;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.status.SharpnessStats;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Measure. */
public final class MeasureCommand {
    private static final int MOST_TEXTURES_SHOWN = 10;

    private MeasureCommand() {}

    public static Command of(Streamer streamer, SettingsAccess config, Supplier<SampleCheck> sampleCheck) {
        return Command.named("Measure", "Counts every pixel: how many are sharp, and how large a pool this view needs")
                .help("A pixel is sharp when each texture that it reads has the finest allowed mip that it would read"
                        + " with all mips present. Where settings such as LODBias withhold mips that pixels would read, it also"
                        + " gives the share that is sharp against the sources, and names the capped textures.")
                .runs(args -> {
                    if (!streamer.countEveryPixel()) {
                        sampleCheck.get().requireSample();
                    }
                    streamer.refreshSharpness();
                    return report(streamer, config);
                });
    }

    public static Span styled(double percent, String text) {
        return (percent >= 99 ? Style.GOOD : percent >= 90 ? Style.WARNING : Style.ERROR).of(text);
    }

    private static Result report(Streamer streamer, SettingsAccess config) {
        SharpnessStats stats = streamer.status().sharpness().orElseThrow();
        List<TextureStatus> seen = streamer.status().statuses().stream()
                .filter(status -> status.pixels().isPresent())
                .sorted(Comparator.comparingLong(status -> -status.blurryPixels()))
                .toList();
        int anisotropy = streamer.inventory().anisotropy();
        long extraBytes = forcedAndBoostedBytes(streamer);
        long poolMb = PoolAdvice.poolMbFor(stats.neededBytes() + extraBytes, config.current());
        Text text = new Text()
                .heading("Measured")
                .row(
                        "Sharp",
                        styled(stats.sourcePercent(), Formats.percent(stats.percent())),
                        Style.DIM.of("  of " + Formats.count(stats.pixels(), "textured pixel")
                                + (stats.exact() ? "" : ", sampled") + ", anisotropy "
                                + (anisotropy > 1 ? anisotropy + "x" : "off")));
        if (stats.sourcePercent() < stats.percent()) {
            text.row(
                    "Against the sources",
                    styled(stats.sourcePercent(), Formats.percent(stats.sourcePercent())),
                    Style.DIM.of("  the settings withhold mips that pixels would read"));
        }
        text.row(
                "Needed",
                Formats.megabytes(stats.neededBytes()),
                Style.DIM.of("  by " + Formats.count(seen.size(), "visible texture") + " and all tails; PoolSize="
                        + poolMb + " would hold that"
                        + (extraBytes > 0
                                ? " and the " + Formats.megabytes(extraBytes) + " that is forced or boosted"
                                : "")));
        describeBlurry(seen.stream().filter(status -> status.blurryPixels() > 0).toList(), text);
        describeCapped(seen, text);
        JsonFields fields = new JsonFields()
                .put("sharpPercent", stats.percent())
                .put("neededBytes", stats.neededBytes())
                .put("neededPoolMB", poolMb)
                .put("sourceSharpPercent", stats.sourcePercent())
                .put("pixels", stats.pixels())
                .put("anisotropy", anisotropy)
                .put("textures", seen.stream().map(MeasureCommand::fields).toList());
        return Result.of(fields, text);
    }

    /** The room beyond what pixels read that goes to forced and boosted textures before the picture is served in full. */
    private static long forcedAndBoostedBytes(Streamer streamer) {
        long bytes = 0;
        for (TextureStatus status : streamer.status().statuses()) {
            TextureRules rules = status.policy().rules();
            int readMips = rules.clamp(status.measuredMips());
            boolean forced = rules.force() == Force.FORCED || (status.decision().forced() && status.isInSight());
            int takenMips = forced
                    ? rules.allowedMips()
                    : Math.max(readMips, status.decision().visibleMips());
            bytes += rules.costBytes(rules.floorMips(), takenMips) - rules.costBytes(rules.floorMips(), readMips);
        }
        return bytes;
    }

    private static void describeBlurry(List<TextureStatus> blurry, Text text) {
        Table table = new Table()
                .left("Blurry texture")
                .right("Pixels", "Needs", "Has")
                .left("Limit");
        list(
                blurry,
                table,
                text,
                status -> table.row(
                        Style.NAME.of(status.name()),
                        status.blurryPixels(),
                        TextureFacts.size(status, status.measuredMips()),
                        TextureFacts.size(status, status.residentMips()),
                        TextureFacts.styled(status.limit())));
    }

    private static void describeCapped(List<TextureStatus> seen, Text text) {
        List<TextureStatus> capped = seen.stream()
                .filter(status -> status.cappedPixels() > 0)
                .sorted(Comparator.comparingLong(status -> -status.cappedPixels()))
                .toList();
        Table table = new Table()
                .left("Capped texture")
                .right("Pixels", "Needs", "Allowed")
                .left("By");
        list(
                capped,
                table,
                text,
                status -> table.row(
                        Style.NAME.of(status.name()),
                        status.cappedPixels(),
                        TextureFacts.size(status, status.measuredMips()),
                        TextureFacts.size(status, status.policy().rules().allowedMips()),
                        TextureFacts.styled(status.policy().cap())));
    }

    /** Prints a table of the first textures, if there are any, and counts the rest. */
    private static void list(List<TextureStatus> textures, Table table, Text text, Consumer<TextureStatus> addRow) {
        if (textures.isEmpty()) {
            return;
        }
        textures.stream().limit(MOST_TEXTURES_SHOWN).forEach(addRow);
        text.blank().table(table);
        if (textures.size() > MOST_TEXTURES_SHOWN) {
            text.line(Style.DIM.of("and " + (textures.size() - MOST_TEXTURES_SHOWN) + " more, on fewer pixels"));
        }
    }

    private static JsonFields fields(TextureStatus status) {
        return new JsonFields()
                .put("name", status.name())
                .put("pixels", status.pixels().orElseThrow().pixels())
                .put("blurryPixels", status.blurryPixels())
                .put("measuredMips", status.measuredMips())
                .put("residentMips", status.residentMips())
                .put("limit", status.limit())
                .put("cappedPixels", status.cappedPixels())
                .put("allowedMips", status.policy().rules().allowedMips())
                .put("cap", status.policy().cap());
    }
}
