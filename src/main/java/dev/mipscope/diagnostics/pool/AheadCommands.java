package dev.mipscope.diagnostics.pool;

import dev.mipscope.console.Console;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Reply;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.diagnostics.shared.GroupNames;
import dev.mipscope.diagnostics.shared.NameLookup;
import dev.mipscope.streaming.ForceTimers;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.StreamIns;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.Views;
import dev.mipscope.streaming.journal.Viewpoint;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The commands that stream ahead of need: forcing, prestreaming, extra views and boosts. */
public final class AheadCommands {
    private static final double MOST_SECONDS = 1e9;
    private static final double MOST_FACTOR = 1000;
    private static final double MOST_COORDINATE = 1e18;

    private final Console console;
    private final Streamer streamer;
    private final ForceTimers forces;
    private final NameLookup names;
    private final GroupNames groups;

    public AheadCommands(Console console, Streamer streamer, NameLookup names, GroupNames groups) {
        this.console = console;
        this.streamer = streamer;
        this.forces = streamer.inventory().forces();
        this.names = names;
        this.groups = groups;
    }

    public Command[] all() {
        Param[] point = Stream.of("x", "y", "z")
                .map(axis -> Param.number(axis, "A point, in the scene's units", -MOST_COORDINATE, MOST_COORDINATE))
                .toArray(Param[]::new);
        return new Command[] {
            Command.named("ForceMipsResident", "Makes textures want every allowed mip, ahead of all others, for a time")
                    .required(names.textureParam(), seconds("How long; 0 releases them"))
                    .option("-cinematic", "Loads their cinematic mips too")
                    .example("ForceMipsResident sign_01 30")
                    .runs(this::force),
            Command.named(
                            "PrestreamTextures",
                            "Loads every allowed mip of a level, an object or textures before they are seen")
                    .help(
                            "Until they are drawn they rank below forced textures, and above all that the estimate wants.")
                    .required(
                            Param.word("ID", "A level, a spawned or placed object, or else textures")
                                    .completing(names::idsAndTextures),
                            seconds("For at least how long; 0 releases them"))
                    .example("PrestreamTextures sign_02 10")
                    .runs(this::prestream),
            Command.named("AddViewLocation", "Streams for a second eye too, such as where a teleport leads")
                    .alias("AddViewSlaveLocation")
                    .help("It has the size and the field of the main view, and sees in every direction.")
                    .required(point)
                    .required(seconds("How long; 0 is one frame"))
                    .optional(Param.number("BOOST", "Multiplies its estimate; 1 by default", 0, MOST_FACTOR))
                    .example("AddViewLocation 0 2 -40 5")
                    .runs(this::addView),
            Command.named("Boost", "Multiplies the estimate of the view or of objects, for a time")
                    .required(
                            Param.word("ID", "The word view, or a level, or objects")
                                    .completing(() -> names.idsAndObjects("view")),
                            Param.number("FACTOR", "2 asks for one more mip", 0, MOST_FACTOR),
                            seconds("How long; 0 ends a boost"))
                    .example("Boost view 2 10")
                    .runs(this::boost),
            Command.named("StreamInTextures", "Streams in for objects or a place while frames go on, and reports once")
                    .help("It ends with one StreamInTextures event whose result is AllLoaded, AllThatFits or TimedOut."
                            + " With neither objects nor a place, it reports on what the present views want.")
                    .required(Param.number(
                            "SECONDS", "How long the demand lasts; also the time limit", 0.001, MOST_SECONDS))
                    .option("-objects", "Prestreams the textures of a level or of objects", names.objectParam())
                    .option("-at", "Adds a view location", point)
                    .option(
                            "-cinematic",
                            "Turns on the cinematic mips of groups, separated by commas",
                            Param.word("GROUPS", "").completing(groups::all))
                    .option("-wait", "Holds later commands until it has reported")
                    .example("StreamInTextures 10 -at 0 2 -40 -wait")
                    .runs(this::streamIn)
        };
    }

    private Result force(Args args) throws CommandException {
        List<ManagedTexture> textures = names.textures(args.text("NAME"));
        double seconds = args.number("SECONDS");
        textures.forEach(texture -> forces.force(texture, seconds, args.has("-cinematic")));
        return timedResult(textures, seconds, "Forcing", "Released the timed force on");
    }

    private Result prestream(Args args) throws CommandException {
        List<ManagedTexture> textures = names.texturesOfIdOrName(args.text("ID"));
        double seconds = args.number("SECONDS");
        textures.forEach(texture -> forces.prestream(texture, seconds));
        return timedResult(textures, seconds, "Prestreaming", "No longer prestreaming");
    }

    private Result addView(Args args) throws CommandException {
        double seconds = args.number("SECONDS");
        String name = streamer.views().add(viewAt(args), (float) args.number("BOOST", 1), seconds);
        return Result.line(
                new JsonFields().put("view", name).put("seconds", seconds),
                "Streaming for ",
                Style.NAME.of(name),
                seconds == 0 ? " for one frame." : " for " + Formats.number(seconds) + " s.");
    }

    private Result boost(Args args) throws CommandException {
        float factor = (float) args.number("FACTOR");
        double seconds = args.number("SECONDS");
        List<String> boosted = List.of("view");
        if (args.text("ID").equalsIgnoreCase("view")) {
            streamer.views().boost(factor, seconds);
        } else {
            List<PlacedObject> objects = names.levelOrObjects(args.text("ID"), "view");
            objects.forEach(object -> streamer.inventory().objects().boost(object, factor, seconds));
            boosted = objects.stream().map(PlacedObject::name).toList();
        }
        String what = boosted.size() == 1 ? boosted.get(0) : Formats.count(boosted.size(), "object");
        return Result.line(
                new JsonFields().put("names", boosted).put("factor", factor).put("seconds", seconds),
                seconds == 0
                        ? "No longer boosting " + what + "."
                        : "Boosting " + what + " by " + Formats.number(factor) + " for " + Formats.number(seconds)
                                + " s.");
    }

    private Reply streamIn(Args args) throws CommandException {
        List<String> cinematic = new ArrayList<>();
        for (String group : args.optionalText("GROUPS")
                .map(list -> List.of(list.split(",", -1)))
                .orElse(List.of())) {
            cinematic.add(groups.named(group.strip()));
        }
        StreamIns.Request request = new StreamIns.Request(
                args.number("SECONDS"),
                args.has("-objects") ? names.levelOrObjects(args.text("GLOB")) : List.of(),
                args.has("-at") ? Optional.of(viewAt(args)) : Optional.empty(),
                cinematic);
        CompletableFuture<StreamIns.Report> report =
                streamer.streamIns().start(request).thenApply(this::announce);
        if (!args.has("-wait")) {
            return Result.silent(new JsonFields().put("seconds", request.seconds()));
        }
        return (Pending) () -> report.isDone() ? Optional.of(Result.silent(fields(report.join()))) : Optional.empty();
    }

    private StreamIns.Report announce(StreamIns.Report report) {
        String lacking = report.shortTextures() == 0
                ? ""
                : ", with " + Formats.count(report.shortTextures(), "texture") + " short of mips";
        console.event(
                "StreamInTextures",
                fields(report),
                Line.of(
                        "StreamInTextures: ",
                        StreamAllCommand.styledLabel(report.outcome()),
                        " after " + Formats.decimal(report.seconds(), 2) + " s" + lacking + "."));
        return report;
    }

    private Viewpoint viewAt(Args args) throws CommandException {
        Viewpoint main = streamer.views()
                .main()
                .orElseThrow(
                        () -> new CommandException("There is no main view yet whose size an extra one could take."));
        if (streamer.views().isFull()) {
            throw new CommandException(
                    "There are " + Views.MOST_EXTRA_VIEWS + " extra views already, which is the limit.");
        }
        return main.movedTo((float) args.number("x"), (float) args.number("y"), (float) args.number("z"));
    }

    private static JsonFields fields(StreamIns.Report report) {
        return new JsonFields()
                .put("result", StreamAllCommand.label(report.outcome()))
                .put("seconds", report.seconds())
                .put("shortTextures", report.shortTextures());
    }

    private static Result timedResult(List<ManagedTexture> textures, double seconds, String started, String released) {
        String what = textures.size() == 1 ? textures.get(0).label() : Formats.count(textures.size(), "texture");
        return Result.line(
                new JsonFields()
                        .put(
                                "names",
                                textures.stream().map(ManagedTexture::name).toList())
                        .put("seconds", seconds),
                seconds == 0
                        ? released + " " + what + "."
                        : started + " " + what + " for " + Formats.number(seconds) + " s.");
    }

    private static Param seconds(String help) {
        return Param.number("SECONDS", help, 0, MOST_SECONDS);
    }
}
