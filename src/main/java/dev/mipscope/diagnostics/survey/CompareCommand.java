package dev.mipscope.diagnostics.survey;

import dev.mipscope.base.ShortLists;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.shared.ListOutput;
import dev.mipscope.diagnostics.shared.PanelCells;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Compare, which says what changed between the surveys of two builds, and fails a run if the new one is worse. */
public final class CompareCommand {
    private static final double USUAL_TOLERANCE_PERCENT = 5;
    private static final int MOST_TEXTURES_SHOWN = 15;
    private static final int MOST_FAILURES_SHOWN = 5;

    private CompareCommand() {}

    public static Command of(Console console) {
        return Command.named("Compare", "Says what changed between two surveys, and fails if the new one is worse")
                .help("It fails, so that the run exits with 1, if a pool or the size of all textures grew by more than"
                        + " the tolerance, or a texture that was seen lost that much detail. It needs no GPU.")
                .required(
                        Param.inputFile("OLD", "The survey to hold the new one to"),
                        Param.inputFile("NEW", "The survey of the build in question"))
                .option(
                        "-tolerance",
                        "The change that is allowed; 5 by default",
                        Param.number("PERCENT", "", 0, Double.POSITIVE_INFINITY))
                .example("Compare baseline.json out/survey.json")
                .example("Compare baseline.json out/survey.json -tolerance 10")
                .runs(args -> {
                    try {
                        return compare(args);
                    } catch (CommandException e) {
                        console.failRun();
                        throw e;
                    }
                });
    }

    private static Result compare(Args args) throws CommandException {
        SurveyFile before;
        SurveyFile after;
        try {
            before = SurveyJson.read(args.path("OLD"));
            after = SurveyJson.read(args.path("NEW"));
        } catch (IOException e) {
            throw new CommandException(e);
        }
        double tolerance = args.number("PERCENT", USUAL_TOLERANCE_PERCENT);
        Comparison comparison = Comparison.of(before, after, tolerance);
        List<String> differences = differencesInMethod(before, after);
        JsonFields fields = new JsonFields()
                .put("tolerancePercent", tolerance)
                .put("oldSourceBytes", before.sourceBytes())
                .put("sourceBytes", after.sourceBytes())
                .putEach("profiles", comparison.profiles(), CompareCommand::fields)
                .putEach("textures", comparison.textures(), CompareCommand::fields)
                .put("failures", comparison.failures())
                .put("notes", differences);

        Text text = new Text()
                .heading("From " + args.path("OLD") + " to " + args.path("NEW"))
                .row(
                        "Textures",
                        change(Formats.megabytes(before.sourceBytes()), Formats.megabytes(after.sourceBytes())));
        differences.forEach(note -> text.row("Note", Style.WARNING.of(note)));
        if (!comparison.profiles().isEmpty()) {
            text.blank().table(profileTable(comparison.profiles()));
        }
        if (!comparison.textures().isEmpty()) {
            text.blank().table(textureTable(comparison.textures()));
            ListOutput.noteHidden(text, comparison.textures().size() - MOST_TEXTURES_SHOWN, ", which --json lists");
        }
        List<String> failures = comparison.failures();
        if (!failures.isEmpty()) {
            int hidden = Math.max(0, failures.size() - MOST_FAILURES_SHOWN);
            throw new CommandException(
                    String.join(" ", failures.subList(0, failures.size() - hidden))
                            + (hidden == 0 ? "" : " " + hidden + " more failed."),
                    Result.of(fields, text.blank()));
        }
        text.blank().line(Style.GOOD.of("Holds: "), "nothing grew or lost detail by more than ", tolerance, "%.");
        return Result.of(fields, text);
    }

    /** Lists what was not compared, and what makes the two surveys' figures differ even for the same art. */
    private static List<String> differencesInMethod(SurveyFile before, SurveyFile after) {
        List<String> notes = new ArrayList<>();
        if (!before.scene().equals(after.scene())) {
            notes.add("The scene was " + before.scene() + ", and is now " + after.scene() + ".");
        }
        before.profilesNotIn(after)
                .forEach(name -> notes.add(name + " is only in the old survey, so it was not compared."));
        after.profilesNotIn(before)
                .forEach(name -> notes.add(name + " is only in the new survey, so it was not compared."));
        if (!before.method().equals(after.method())) {
            notes.add("The camera was " + before.method() + ", and is now " + after.method() + ".");
        }
        for (SurveyFile.Profile now : after.profiles()) {
            before.findProfile(now.name())
                    .filter(old -> !platform(old).equals(platform(now)))
                    .ifPresent(old ->
                            notes.add(now.name() + " was " + platform(old) + ", and is now " + platform(now) + "."));
        }
        return notes;
    }

    private static String platform(SurveyFile.Profile profile) {
        return profile.width() + "x" + profile.height() + " with anisotropy "
                + PanelCells.anisotropy(profile.anisotropy())
                + profile.priceAs().map(format -> " in " + format).orElse("");
    }

    private static Table profileTable(List<Comparison.ChangedProfile> profiles) {
        Table table = new Table().left("Profile").right("Standing", "Moving", "Estimate alone");
        for (Comparison.ChangedProfile profile : profiles) {
            List<Object> cells = new ArrayList<>();
            cells.add((profile.fails() ? Style.ERROR : Style.NAME).of(profile.name()));
            for (Comparison.Pool pool : Comparison.Pool.ALL) {
                cells.add(change(
                        pool.of(profile.before()).map(String::valueOf).orElse("-"),
                        pool.of(profile.after()).map(String::valueOf).orElse("-")));
            }
            table.row(cells.toArray());
        }
        return table;
    }

    private static Table textureTable(List<ChangedTexture> textures) {
        Table table = new Table()
                .left("Texture", "Materials", "Source")
                .right("All mips", "Needed")
                .left("Detail")
                .expendable("Needed", "All mips");
        for (ChangedTexture texture : textures.subList(0, Math.min(textures.size(), MOST_TEXTURES_SHOWN))) {
            String name = texture.latest().name();
            String oldName = texture.before().map(SurveyFile.Texture::name).orElse(name);
            table.row(
                    (texture.fails() ? Style.ERROR : Style.NAME).of(change(oldName, name)),
                    ShortLists.of(texture.materials(), 2),
                    change(source(texture.before()), source(texture.after())),
                    signed(texture.sourceGrowthBytes()),
                    signed(texture.neededGrowthBytes()),
                    texture.loss()
                            .map(loss -> loss.fromSize() + " -> " + loss.toSize())
                            .orElse(""));
        }
        return table;
    }

    private static String change(String before, String after) {
        return before.equals(after) ? after : before + " -> " + after;
    }

    private static String source(Optional<SurveyFile.Texture> texture) {
        return texture.map(
                        each -> each.opened() ? each.width() + "x" + each.height() + " " + each.format() : "unopened")
                .orElse("none");
    }

    private static String signed(long bytes) {
        return bytes == 0 ? "" : (bytes > 0 ? "+" : "") + Formats.megabytes(bytes);
    }

    private static JsonFields fields(Comparison.ChangedProfile profile) {
        JsonFields fields = new JsonFields().put("name", profile.name()).put("fails", profile.fails());
        JsonFields old = new JsonFields();
        for (Comparison.Pool pool : Comparison.Pool.ALL) {
            fields.put(pool.field(), pool.of(profile.after()));
            old.put(pool.field(), pool.of(profile.before()));
        }
        return fields.put("old", profile.before().map(unused -> old));
    }

    private static JsonFields fields(ChangedTexture texture) {
        return new JsonFields()
                .put("name", texture.latest().name())
                .put("materials", texture.materials())
                .put("fails", texture.fails())
                .put("sourceGrowthBytes", texture.sourceGrowthBytes())
                .put("neededGrowthBytes", texture.neededGrowthBytes())
                .put(
                        "lostDetailPercent",
                        texture.loss().map(ChangedTexture.Loss::percent).orElse(0.0))
                .put("old", texture.before().map(SurveyJson::source))
                .put("new", texture.after().map(SurveyJson::source));
    }
}
