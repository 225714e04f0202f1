package dev.mipscope.app.survey;

import dev.mipscope.api.Bounds;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.OutputFile;
import dev.mipscope.base.PictureSize;
import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Defaults;
import dev.mipscope.config.Profile;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.SettingSlot;
import dev.mipscope.config.Settings;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.LineParser;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Reply;
import dev.mipscope.diagnostics.survey.SurveyAnswer;
import dev.mipscope.diagnostics.survey.SurveyFile;
import dev.mipscope.diagnostics.survey.SurveyJson;
import dev.mipscope.diagnostics.survey.SurveyProfile;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.model.CameraPose;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.joml.Vector3d;
import org.joml.Vector3f;

/** The Survey command, which finds the pool that the scene needs on each platform. */
public final class SurveyCommand {
    private static final List<String> BOX = List.of("minX", "minY", "minZ", "maxX", "maxY", "maxZ");
    private static final List<String> POINT = List.of("x", "y", "z");
    private static final List<PictureSize> USUAL_SIZES =
            List.of(new PictureSize(1280, 720), new PictureSize(1920, 1080), new PictureSize(3840, 2160));

    /**
     * These settings act on the scene as it loads, so a survey accounts for a profile's value only if the program was
     * started with that {@code --profile}.
     */
    private static final List<Setting<?>> SET_AT_LOAD =
            List.of(Settings.COMPRESSION, Settings.USE_DYNAMIC_STREAMING, Settings.BOOST_PLAYER_TEXTURES);

    private final Engine engine;
    private final Viewer viewer;
    private final Console console;

    public SurveyCommand(Engine engine, Viewer viewer, Console console) {
        this.engine = engine;
        this.viewer = viewer;
        this.console = console;
    }

    public Command definition() {
        return Command.named("Survey", "Looks at the whole scene, and finds the pool that each platform needs")
                .help(
                        "It stands on every floor that has head room and looks all round, or circles a lone object. It"
                                + " prices the ini files' [Profile] sections, or 720p, 1080p and 2160p if there are none. The"
                                + " same scene and settings give the same file, which Compare reads. Report then writes a page with pictures and cuts.")
                .required(Param.outputFile("FILE", "The JSON file to write", SurveyJson.KIND))
                .option(
                        "-profiles",
                        "Prices these profiles, with commas between them",
                        Param.word("NAMES", "").completing(this::profileNames))
                .option("-box", "Keeps the eye in a box", coordinates(BOX))
                .option("-from", "Goes only where it can get to from a point", coordinates(POINT))
                .option("-flight", "Stays on the flight of a trace or a script", Param.inputFile("FLIGHT", ""))
                .option("-fly", "Goes wherever a flying camera fits")
                .option("-walk", "Walks, even on what looks like a lone object")
                .option("-orbit", "Circles the scene as a lone object")
                .option(
                        "-eye",
                        "The eye's height in the scene's units, which scales the walker; usually 1.7",
                        Param.number("HEIGHT", "", 0.001, 100_000))
                .option(
                        "-density",
                        "A factor on the number of places; 1 by default",
                        Param.number("FACTOR", "", 0.01, 20))
                .option("-seed", "Chooses other places; 0 by default", Param.integer("SEED", "", 0, Integer.MAX_VALUE))
                .example("Survey survey.json")
                .example("Survey quick.json -fly -density 0.1 -profiles 720p")
                .runs(this::run);
    }

    private Reply run(Args args) throws CommandException {
        SurveyScope scope = scope(args);
        List<SurveyProfile> profiles = profiles(args.optionalText("NAMES"));
        if (!engine.gpu().device().caps().drawsPixels()) {
            throw new CommandException(
                    "A survey counts pixels, and the none device draws none. Run with --device offscreen.");
        }
        SurveyRun.Outcome outcome;
        try (SurveyRun run = new SurveyRun(engine, viewer, console, profiles)) {
            outcome = run.run(scope);
        } catch (CancellationException e) {
            // The console answers for a cancelled command that has no result.
            return (Pending) Optional::empty;
        }
        SurveyResult survey = outcome.survey();
        SurveyFile saved = SurveyFile.of(survey);
        OutputFile file = args.output("FILE");
        engine.latestSurvey().set(survey, outcome.illustrator());
        CommandException.wrapping(() -> file.writeText(SurveyJson.write(saved)));
        if (!saved.unopened().isEmpty()) {
            console.output()
                    .warning("The survey leaves out " + SurveyAnswer.someOf(saved.unopened())
                            + ", which could not be opened. The whole scene may need a larger pool.");
        }
        console.output().notice(SurveyAnswer.inOneLine(saved));
        return SurveyAnswer.of(survey, saved, file.path());
    }

    private static SurveyScope scope(Args args) throws CommandException {
        refuseTogether(args, "-fly", List.of("-walk"));
        refuseTogether(args, "-orbit", List.of("-fly", "-walk", "-box", "-from", "-eye", "-flight"));
        refuseTogether(args, "-flight", List.of("-fly", "-walk", "-box", "-from", "-eye"));

        Optional<Bounds> box = Optional.empty();
        if (args.has("-box")) {
            Vector3f corner = point(args, BOX.subList(0, 3));
            Vector3f opposite = point(args, BOX.subList(3, 6));
            box = Optional.of(Boxes.of(new Vector3f(corner).min(opposite), new Vector3f(corner).max(opposite)));
        }
        return new SurveyScope(
                movement(args),
                box,
                args.has("-from") ? Optional.of(new Vector3d(point(args, POINT))) : Optional.empty(),
                args.has("-flight") ? Optional.of(args.path("FLIGHT")) : Optional.empty(),
                args.has("-eye") ? OptionalDouble.of(args.number("HEIGHT")) : OptionalDouble.empty(),
                args.number("FACTOR", 1),
                args.has("-seed") ? args.integer("SEED") : 0);
    }

    private static SurveyScope.Movement movement(Args args) {
        if (args.has("-fly")) {
            return SurveyScope.Movement.FLY;
        } else if (args.has("-walk")) {
            return SurveyScope.Movement.WALK;
        }
        return args.has("-orbit") ? SurveyScope.Movement.ORBIT : SurveyScope.Movement.AUTO;
    }

    private static void refuseTogether(Args args, String option, List<String> others) throws CommandException {
        for (String other : others) {
            if (args.has(option) && args.has(other)) {
                throw new CommandException(option + " and " + other + " cannot be given together.");
            }
        }
    }

    private List<SurveyProfile> profiles(Optional<String> names) throws CommandException {
        List<String> asked = names.map(list ->
                        Stream.of(list.split(",", -1)).map(String::strip).toList())
                .orElseGet(this::profileNames);
        List<SurveyProfile> profiles = new ArrayList<>();
        for (String name : asked) {
            SurveyProfile profile = profile(name, profiles);
            if (profiles.stream().noneMatch(earlier -> earlier.name().equals(profile.name()))) {
                profiles.add(profile);
                warnOfUnpriced(profile);
            }
        }
        return profiles;
    }

    /** Returns the names of the profiles whose pools are found unless {@code -profiles} names others. */
    private List<String> profileNames() {
        List<String> sections = engine.settings().profiles().stream()
                .filter(profile -> profile.kind() == Profile.Kind.PLAIN)
                .map(Profile::name)
                .toList();
        return sections.isEmpty()
                ? USUAL_SIZES.stream().map(SurveyCommand::nameOf).toList()
                : sections;
    }

    private SurveyProfile profile(String name, List<SurveyProfile> earlier) throws CommandException {
        try {
            Profile profile = engine.settings().profile(name);
            Config config = engine.settings().under(profile);

            return SurveyProfile.of(
                    profile.name(),
                    config.get(Settings.RESOLUTION).orElse(viewer.screen().size()),
                    config,
                    earlier);
        } catch (ConfigException unknown) {
            return USUAL_SIZES.stream()
                    .filter(size -> nameOf(size).equalsIgnoreCase(name))
                    .findFirst()
                    .map(size -> SurveyProfile.of(nameOf(size), size, engine.config(), earlier))
                    .orElseThrow(() -> new CommandException(
                            unknown.getMessage() + " Survey also knows 720p, 1080p and 2160p.", unknown));
        }
    }

    /** Warns of the profile's settings that the survey cannot apply, because the scene was loaded with other values. */
    private void warnOfUnpriced(SurveyProfile profile) {
        Set<String> keys = new TreeSet<>();
        Map<SettingSlot, Assignment> now = engine.config().values();
        profile.config().values().forEach((slot, assignment) -> {
            Setting<?> setting = assignment.setting();
            boolean actsAtLoad = SET_AT_LOAD.contains(setting) || setting.scope() == SettingScope.OBJECT;
            if (actsAtLoad
                    && !assignment
                            .value()
                            .equals(now.getOrDefault(slot, Defaults.of(setting)).value())) {
                keys.add(assignment.key());
            }
        });
        if (!keys.isEmpty()) {
            console.output()
                    .warning("The survey prices " + profile.name() + " without its " + String.join(", ", keys)
                            + ". To include that, run with --profile " + LineParser.quote(profile.name()) + ".");
        }
    }

    private static String nameOf(PictureSize size) {
        return size.height() + "p";
    }

    private static Param[] coordinates(List<String> names) {
        return names.stream().map(name -> Param.number(name, "")).toArray(Param[]::new);
    }

    private static Vector3f point(Args args, List<String> names) throws CommandException {
        Vector3f point = new Vector3f();
        for (int axis = 0; axis < 3; axis++) {
            double coordinate = args.number(names.get(axis));
            if (Math.abs(coordinate) > CameraPose.MAX_COORDINATE) {
                throw new CommandException(names.get(axis) + " must be from -1e18 to 1e18.");
            }
            point.setComponent(axis, (float) coordinate);
        }
        return point;
    }
}
