package dev.mipscope.diagnostics.explain;

import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.host.Picking;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.diagnostics.shared.PanelCells;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.StatusReader;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.plan.UseEstimate;
import dev.mipscope.streaming.plan.ViewEstimate;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.policy.TexturePolicy;
import dev.mipscope.streaming.status.PixelUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** InvestigateTexture: why a texture has the mips that it has. */
public final class Investigation {
    private static final int MOST_INSTANCES_SHOWN = 12;

    /** What the user asked about. {@code objects} accepts the objects pointed at, or all if a texture was named. */
    private record Subject(List<ManagedTexture> textures, Predicate<PlacedObject> objects) {}

    private final Streamer streamer;
    private final SettingsAccess config;
    private final NameLookup names;
    private final Supplier<Picking> picking;

    public Investigation(Streamer streamer, SettingsAccess config, NameLookup names, Supplier<Picking> picking) {
        this.streamer = streamer;
        this.config = config;
        this.names = names;
        this.picking = picking;
    }

    public Command command() {
        return Command.named("InvestigateTexture", "Says what limits a texture, and what to change")
                .help("Without a name it takes the textures under the crosshair, or with -at those at a pixel. It sees"
                        + " through the holes of a mask, and a blended surface counts together with what is behind it.")
                .optional(names.textureParam())
                .option(
                        "-at",
                        "A pixel, counted from the top left",
                        Param.integer("X", "The column", 0, Integer.MAX_VALUE),
                        Param.integer("Y", "The row", 0, Integer.MAX_VALUE))
                .option("-all", "Prints every use, and not only the twelve that need the most")
                .example("InvestigateTexture sign_01")
                .example("InvestigateTexture -at 640 600")
                .runs(this::run);
    }

    private Result run(Args args) throws CommandException {
        if (args.has("NAME") && args.has("-at")) {
            throw new CommandException("Give a texture's name or -at X Y, not both.");
        }
        Text text = new Text();
        Subject subject = args.has("NAME")
                ? new Subject(names.textures(args.text("NAME")), object -> true)
                : pointedAt(args, text);
        streamer.countEveryPixel();
        streamer.refresh();
        StatusReader reader = streamer.status();
        LargestResidents largestResidents = LargestResidents.of(reader);
        List<JsonFields> answers = new ArrayList<>();
        CureTrials trials = new CureTrials(streamer, config.current());
        long surfaceBytes = args.has("NAME") ? 0 : neededBudgetBytes(subject.textures(), reader);
        for (ManagedTexture texture : subject.textures()) {
            TextureFacts facts = TextureFacts.of(reader, texture);
            Advice advice = new Advice(
                    facts,
                    new Cures(texture, facts.status(), trials, surfaceBytes),
                    config.current(),
                    subject.objects(),
                    reader.untrackedUsers(texture),
                    largestResidents);
            List<ViewEstimate> views = reader.views(texture);
            int shown = args.has("-all") ? Integer.MAX_VALUE : MOST_INSTANCES_SHOWN;
            describe(facts, views, shown, answers.isEmpty() ? text : text.blank());
            text.blank().paragraph(advice.text());
            advice.commands().forEach(command -> text.line("    ", Style.NAME.of(command)));
            boolean budget = facts.status().limit() == Limit.BUDGET;
            answers.add(fields(facts, views, advice)
                    .put("morePoolMB", budget ? advice.moreMb() : null)
                    .put("holders", budget ? largestResidents.fields(facts.status()) : List.of()));
        }
        return Result.of(new JsonFields().put("textures", answers), text);
    }

    /** A pixel is sharp only when all its textures are, so those of one surface are advised the same pool. */
    private static long neededBudgetBytes(List<ManagedTexture> textures, StatusReader reader) {
        return textures.stream()
                .map(reader::of)
                .filter(status -> status.limit() == Limit.BUDGET && (status.blurryPixels() > 0 || !status.isMeasured()))
                .mapToLong(status -> new TextureFacts(status, List.of()).neededBudgetBytes())
                .max()
                .orElse(0);
    }

    private Subject pointedAt(Args args, Text text) throws CommandException {
        Optional<Picking.Pixel> pixel = args.has("-at")
                ? Optional.of(new Picking.Pixel(args.integer("X"), args.integer("Y")))
                : Optional.empty();
        String place = pixel.map(at -> "At " + at.x() + " " + at.y()).orElse("Under the crosshair");
        List<Picking.Surface> surfaces = picking.get().surfacesAt(pixel);
        List<String> objects =
                surfaces.stream().map(Picking.Surface::object).distinct().toList();
        List<ManagedTexture> textures = names.texturesNamed(surfaces.stream()
                .flatMap(surface -> surface.textures().stream())
                .toList());
        if (objects.isEmpty()) {
            text.line(place, " there is nothing but sky.");
        } else {
            text.line(
                    place,
                    ": ",
                    Style.NAME.of(String.join(", ", objects)),
                    ", with ",
                    Formats.count(textures.size(), "texture"),
                    ".");
        }
        return new Subject(textures, object -> objects.contains(object.name()));
    }

    private static JsonFields fields(TextureFacts facts, List<ViewEstimate> views, Advice advice) {
        TextureStatus status = facts.status();
        List<JsonFields> instances = facts.instances().stream()
                .map(use -> new JsonFields()
                        .put("object", use.object().name())
                        .put("material", use.material())
                        .put("slot", use.slot())
                        .put("distance", use.estimate().distance())
                        .put("texelFactor", use.estimate().texelFactor())
                        .put("wantedMips", facts.known(use.estimate().wantedMips()))
                        .put("multiplier", use.object().multiplier())
                        .put("view", use.estimate().view())
                        .put("dynamic", use.object().isDynamic())
                        .put("level", use.object().level()))
                .toList();
        return facts.fields()
                .put("advice", advice.text())
                .put("commands", advice.commands())
                .put("untrackedCostBytes", facts.untrackedCostBytes())
                .put(
                        "views",
                        views.stream().map(estimate -> fields(facts, estimate)).toList())
                .put("estimatedMips", facts.known(status.decision().estimatedMips()))
                .put("measuredMips", status.pixels().isPresent() ? facts.known(status.measuredMips()) : null)
                .put("texelsPerPixel", facts.texelsPerPixel().orElse(Double.NaN))
                .put("pixels", status.pixels().map(PixelUse::pixels))
                .put("blurryPixels", status.pixels().map(PixelUse::blurryPixels))
                .put("targetMips", status.decision().targetMips())
                .put("anisotropy", status.policy().anisotropy())
                .put("instances", instances);
    }

    private static JsonFields fields(TextureFacts facts, ViewEstimate estimate) {
        return new JsonFields()
                .put("name", estimate.view().name())
                .put(
                        "eye",
                        List.of(
                                estimate.view().x(),
                                estimate.view().y(),
                                estimate.view().z()))
                .put("boost", estimate.view().boost())
                .put("wantedMips", facts.known(estimate.wantedMips()));
    }

    private static void describe(TextureFacts facts, List<ViewEstimate> views, int instancesShown, Text text) {
        TextureStatus status = facts.status();
        text.heading(status.name()).row("File", Style.DIM.of(status.origin()));
        if (!status.isUnreadable()) {
            describeMips(facts, text);
        }
        text.row("Limit", TextureFacts.styled(status.limit()));
        if (!facts.instances().isEmpty()) {
            for (ViewEstimate estimate : views) {
                String eye = Stream.of(
                                estimate.view().x(),
                                estimate.view().y(),
                                estimate.view().z())
                        .map(TextureTables::length)
                        .collect(Collectors.joining(" "));
                String boost = estimate.view().boost() == 1
                        ? ""
                        : ", boosted by " + Formats.number(estimate.view().boost());
                text.row(
                        "View",
                        estimate.view().name(),
                        " wants ",
                        facts.size(estimate.wantedMips()),
                        Style.DIM.of("  at " + eye + boost));
            }
            text.blank().table(instanceTable(facts, instancesShown));
        }
        int hidden = facts.instances().size() - instancesShown;
        if (hidden > 0) {
            text.line(Style.DIM.of(
                    "and " + Formats.count(hidden, "more use") + ", none of which needs more; -all prints them"));
        }
    }

    private static void describeMips(TextureFacts facts, Text text) {
        TextureStatus status = facts.status();
        TexturePolicy policy = status.policy();
        Decision decision = status.decision();
        String streams = policy.nonStreamingReason()
                .map(reason -> "does not stream (" + reason + ")")
                .orElse("stream type " + facts.streamType());

        String boost = policy.rules().boost() == 1
                ? ""
                : ", with a boost of " + Formats.number(policy.rules().boost());
        String fade = status.minLod() > 0 ? ", still fading in" : "";
        String priority =
                decision.priority() > 0 ? "; its next mip has priority " + Formats.decimal(decision.priority(), 1) : "";
        text.row(
                        "Group",
                        policy.group().name(),
                        Style.DIM.of("  " + streams + ", anisotropy " + PanelCells.anisotropy(policy.anisotropy())))
                .row("Source", mips(facts, status.chain().mipCount(), facts.format()))
                .row(
                        "Allowed",
                        mips(
                                facts,
                                policy.rules().allowedMips(),
                                "never below " + facts.size(policy.rules().floorMips())))
                .row(
                        "Estimated",
                        facts.instances().isEmpty()
                                ? Line.of(Style.DIM.of("nothing: no tracked object uses it"))
                                : mips(facts, decision.estimatedMips(), "from distance and texel factor" + boost));
        status.pixels()
                .ifPresent(use -> text.row(
                        "Measured",
                        mips(
                                facts,
                                status.measuredMips(),
                                "on " + Formats.count(use.pixels(), "pixel")
                                        + facts.texelsPerPixel().stream()
                                                .mapToObj(texels ->
                                                        ", down to " + Formats.decimal(texels, 2) + " texels a pixel")
                                                .collect(Collectors.joining()))));
        text.row("Wanted", mips(facts, decision.wantedMips(), Formats.megabytes(status.wantedBytes())))
                .row(
                        "Resident",
                        mips(facts, status.residentMips(), Formats.megabytes(status.residentBytes()) + fade + priority))
                .row("Drawn", TextureTables.drawn(status));
    }

    private static Line mips(TextureFacts facts, int mips, String remark) {
        String count = (mips < 10 ? " " : "") + Formats.count(mips, "mip");
        String size = facts.size(mips);
        return Line.of(count, "  ", size, " ".repeat(Math.max(2, 11 - size.length())), Style.DIM.of(remark));
    }

    private static Table instanceTable(TextureFacts facts, int rows) {
        Table table = new Table()
                .left("Object", "Type", "Material", "Slot", "View")
                .right("Distance", "Texel factor", "Multiplier", "Wants")
                .expendable("View", "Type", "Material", "Multiplier", "Slot");
        facts.instances().stream().limit(rows).forEach(use -> {
            UseEstimate estimate = use.estimate();
            table.row(
                    Style.NAME.of(use.object().name()),
                    use.object().isDynamic() ? "Dynamic" : "Static",
                    use.material(),
                    use.slot(),
                    estimate.view(),
                    TextureTables.length(estimate.distance()),
                    TextureTables.length(estimate.texelFactor()),
                    Formats.number(use.object().multiplier()),
                    facts.size(estimate.wantedMips()) + (use.object().options().forceMipStreaming() ? " forced" : ""));
        });
        return table;
    }
}
