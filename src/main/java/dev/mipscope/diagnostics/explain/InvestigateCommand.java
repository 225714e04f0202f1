package dev.mipscope.diagnostics.explain;

import dev.mipscope.config.Config;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.host.Picking;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.StatusReader;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.policy.Limit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** InvestigateTexture, which says why a texture has the mips that it has. */
public final class InvestigateCommand {
    /** What the user asked about. {@code objects} accepts the objects pointed at, or all if a texture was named. */
    private record Question(List<ManagedTexture> textures, Predicate<PlacedObject> objects) {}

    private final Streamer streamer;
    private final SettingsAccess settings;
    private final NameLookup names;
    private final Supplier<Picking> picking;

    public InvestigateCommand(Streamer streamer, SettingsAccess settings, NameLookup names, Supplier<Picking> picking) {
        this.streamer = streamer;
        this.settings = settings;
        this.names = names;
        this.picking = picking;
    }

    public Command command() {
        return Command.named("InvestigateTexture", "Says what limits a texture, and what to change")
                .help(
                        "Without a name it takes the clicked surface or else that under the crosshair, or with -at those at a pixel. It sees"
                                + " through the holes of a mask, and a blended surface counts together with what is behind it.")
                .help(
                        "The verdict and the cure come first. One texture that is named also gets the figures behind them.")
                .optional(names.textureParam())
                .option(
                        "-at",
                        "A pixel, counted from the top left",
                        Param.integer("X", "The column", 0, Integer.MAX_VALUE),
                        Param.integer("Y", "The row", 0, Integer.MAX_VALUE))
                .option("-all", "Prints the figures of every texture, with every use")
                .example("InvestigateTexture sign_01")
                .example("InvestigateTexture -at 640 600")
                .runs(this::run);
    }

    private Result run(Args args) throws CommandException {
        if (args.has("NAME") && args.has("-at")) {
            throw new CommandException("Give a texture's name or -at X Y, not both.");
        }
        Text text = new Text();
        Question question = args.has("NAME")
                ? new Question(names.textures(args.text("NAME")), object -> true)
                : pointedAt(args, text);
        streamer.countEveryPixel();
        streamer.refresh();
        StatusReader reader = streamer.status();
        LargestResidents largestResidents = LargestResidents.of(reader);
        Config config = settings.current();
        CureTrials trials = new CureTrials(streamer, config);
        long surfaceBytes = args.has("NAME") ? 0 : neededBudgetBytes(question.textures(), reader);
        List<InvestigatedTexture> subjects = new ArrayList<>();
        for (ManagedTexture texture : question.textures()) {
            TextureFacts facts = TextureFacts.of(reader, texture);
            CureAdvisor cures = new CureAdvisor(texture, facts.status(), trials, surfaceBytes);
            subjects.add(new InvestigatedTexture(texture, facts, cures, config, question.objects()));
        }
        List<InvestigatedTexture> worst = subjects.stream()
                .sorted(Comparator.comparing(InvestigatedTexture::facts, DiagnosisText.WORST_FIRST))
                .limit(DiagnosisText.MOST_CURED_TOGETHER)
                .toList();
        // The combined cure is made first, before the single textures use up the command's forecasts.
        CombinedCure together = new CombinedCure(worst, trials);
        List<Diagnosis> diagnoses = new ArrayList<>();
        for (InvestigatedTexture subject : subjects) {
            ManagedTexture texture = subject.texture();
            CombinedCure cure = new CombinedCure(List.of(subject), trials);
            Advice advice = new Advice(subject, reader.untrackedUsers(texture), largestResidents);
            diagnoses.add(new Diagnosis(
                    texture.label(question.objects()), subject.facts(), reader.views(texture), advice, cure));
        }
        if (args.has("-all") || (args.has("NAME") && diagnoses.size() == 1)) {
            DiagnosisText.full(diagnoses, args.has("-all"), text);
        } else {
            DiagnosisText.brief(diagnoses, together, text);
        }
        JsonFields fields =
                new JsonFields().putEach("textures", diagnoses, diagnosis -> diagnosis.fields(largestResidents));
        return Result.of(fields.put("cureAll", together.commands()), text);
    }

    /**
     * Returns the pool, less its margin, that gives room to all of a surface's textures. A pixel is sharp only when all
     * its textures are, so they are all advised the same pool.
     */
    private static long neededBudgetBytes(List<ManagedTexture> textures, StatusReader reader) {
        return textures.stream()
                .map(reader::of)
                .filter(status -> status.limit() == Limit.BUDGET && (status.blurryPixels() > 0 || !status.isMeasured()))
                .mapToLong(status -> new TextureFacts(status, List.of()).neededBudgetBytes())
                .max()
                .orElse(0);
    }

    private Question pointedAt(Args args, Text text) throws CommandException {
        Optional<Picking.Pixel> pixel = args.has("-at")
                ? Optional.of(new Picking.Pixel(args.integer("X"), args.integer("Y")))
                : Optional.empty();
        String place = pixel.map(at -> "At " + at.x() + " " + at.y())
                .orElse(picking.get().hasPick() ? "Picked" : "Under the crosshair");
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
        return new Question(textures, object -> objects.contains(object.name()));
    }
}
