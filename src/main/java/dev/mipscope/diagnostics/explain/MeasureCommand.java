package dev.mipscope.diagnostics.explain;

import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.host.SampleCheck;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.diagnostics.shared.ListOutput;
import dev.mipscope.diagnostics.shared.PanelCells;
import dev.mipscope.diagnostics.shared.PoolAdvice;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.status.SharpnessStats;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** The Measure command, which counts the picture's pixels and says how many are sharp and what pool the view needs. */
public final class MeasureCommand {
    private static final int MOST_TEXTURES_SHOWN = 10;

    /** The columns of a table of textures whose pixels lack mips. */
    private record Shortage(
            String title,
            ToLongFunction<TextureStatus> pixels,
            String mipsTitle,
            ToIntFunction<TextureStatus> mips,
            String causeTitle,
            Function<TextureStatus, Limit> cause) {}

    private static final Shortage BLURRY = new Shortage(
            "Blurry texture",
            TextureStatus::blurryPixels,
            "Has",
            TextureStatus::residentMips,
            "Limit",
            TextureStatus::limit);
    private static final Shortage CAPPED = new Shortage(
            "Capped texture",
            TextureStatus::cappedPixels,
            "Allowed",
            status -> status.policy().rules().allowedMips(),
            "By",
            status -> status.policy().cap());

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
                        PanelCells.sharpness(stats.sourcePercent(), Formats.percent(stats.percent())),
                        Style.DIM.of("  of " + Formats.count(stats.pixels(), "textured pixel")
                                + (stats.exact() ? "" : ", sampled") + ", anisotropy "
                                + PanelCells.anisotropy(anisotropy)));
        if (stats.sourcePercent() < stats.percent()) {
            text.row(
                    "Against the sources",
                    PanelCells.sharpness(stats.sourcePercent(), Formats.percent(stats.sourcePercent())),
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
        describe(BLURRY, seen, text);
        describe(CAPPED, seen, text);
        JsonFields fields = new JsonFields()
                .put("sharpPercent", stats.percent())
                .put("neededBytes", stats.neededBytes())
                .put("neededPoolMB", poolMb)
                .put("sourceSharpPercent", stats.sourcePercent())
                .put("pixels", stats.pixels())
                .put("anisotropy", anisotropy)
                .putEach("textures", seen, MeasureCommand::fields);
        return Result.of(fields, text);
    }

    /**
     * Returns the bytes that forced and boosted textures take beyond the mips that pixels read. A pool that makes the
     * picture sharp must hold these too, as they compete with the mips that are read.
     */
    private static long forcedAndBoostedBytes(Streamer streamer) {
        long bytes = 0;
        for (TextureStatus status : streamer.status().statuses()) {
            TextureRules rules = status.policy().rules();
            int readMips = rules.clamp(status.measuredMips());
            boolean forced = rules.force() == Force.FORCED || (status.decision().forced() && status.isInSight());
            int takenMips = forced
                    ? rules.allowedMips()
                    : Math.max(readMips, status.decision().visibleMips());
            bytes += rules.costBytes(takenMips) - rules.costBytes(readMips);
        }
        return bytes;
    }

    private static void describe(Shortage shortage, List<TextureStatus> seen, Text text) {
        List<TextureStatus> textures = seen.stream()
                .filter(status -> shortage.pixels().applyAsLong(status) > 0)
                .sorted(Comparator.comparingLong(shortage.pixels()).reversed())
                .toList();
        if (textures.isEmpty()) {
            return;
        }
        Table table = new Table()
                .left(shortage.title())
                .right("Pixels", "Needs", shortage.mipsTitle())
                .left(shortage.causeTitle());
        for (TextureStatus status : textures.subList(0, Math.min(textures.size(), MOST_TEXTURES_SHOWN))) {
            table.row(
                    TextureTables.name(status.name(), status.label()),
                    shortage.pixels().applyAsLong(status),
                    TextureFacts.size(status, status.measuredMips()),
                    TextureFacts.size(status, shortage.mips().applyAsInt(status)),
                    TextureFacts.styled(shortage.cause().apply(status)));
        }
        text.blank().table(table);
        ListOutput.noteHidden(text, textures.size() - MOST_TEXTURES_SHOWN, ", on fewer pixels");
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
