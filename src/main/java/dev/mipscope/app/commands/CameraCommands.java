package dev.mipscope.app.commands;

import dev.mipscope.app.flight.CameraLines;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.runtime.FrameClock;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.streaming.clock.Timers;
import java.util.List;
import java.util.Optional;

/** The commands that move the camera to a given view: Camera jumps there, and Fly glides there. */
public final class CameraCommands {
    /** The names of a pose's seven numbers: the eye, the target, and the vertical field of view in degrees. */
    public static final List<String> POSE_NAMES = List.of("x", "y", "z", "tx", "ty", "tz", "fovY");

    private final Viewer viewer;
    private final FrameClock frames;

    /** The frame in which the latest Fly arrived, or -1 before the first. */
    private long arrivalFrame = -1;

    /** How long after it was due the latest Fly arrived. */
    private double arrivalLateSeconds;

    CameraCommands(Viewer viewer, FrameClock frames) {
        this.viewer = viewer;
        this.frames = frames;
    }

    Command[] all() {
        Command camera = Command.named("Camera", "Cuts to a view, or prints the present one as a line to paste")
                .optional(eyeAndTarget())
                .optional(Param.number("fovY", "The vertical field of view in degrees; 60 by default", 1, 179))
                .example("Camera 0 1.7 5 0 1.5 0")
                .runs(this::camera);
        Command fly = Command.named("Fly", "Glides to a view, holding later commands until it arrives")
                .required(Param.number("SECONDS", "How long the flight takes", 0, Double.POSITIVE_INFINITY))
                .required(eyeAndTarget())
                .option(
                        "-steady",
                        "Keeps one speed and the beat of the Fly before, so that a row of them is one flight")
                .example("Fly 2 0 1.7 -20 0 1.5 -30")
                .runs(this::fly);
        return new Command[] {camera, fly};
    }

    /** Makes a pose from seven numbers, in the order of {@link #POSE_NAMES}. */
    public static CameraPose pose(double[] numbers) throws CommandException {
        try {
            return CameraLines.pose(numbers);
        } catch (IllegalArgumentException e) {
            throw new CommandException("That is not a view: " + e.getMessage() + ".", e);
        }
    }

    private Result camera(Args args) throws CommandException {
        if (args.has("x")) {
            CameraPose pose = pose(args, args.number("fovY", CameraPose.DEFAULT_FOV_Y_DEGREES));

            viewer.jumpTo(pose);
            return Result.silent(fields());
        }
        return Result.line(fields(), CameraLines.line(viewer.camera().pose()));
    }

    private Pending fly(Args args) throws CommandException {
        CameraPose from = viewer.camera().pose();
        CameraPose to = pose(args, from.fovYDegrees());
        double duration = args.number("SECONDS");
        boolean steady = args.has("-steady");
        // A flight arrives at the first frame after it is due. A steady flight that follows at once makes up that
        // delay, or a row of short flights would fall behind.
        double start = frames.seconds() - (steady && arrivalFrame == frames.frame() ? arrivalLateSeconds : 0);
        if (duration <= Timers.ROUNDING_SECONDS) {
            viewer.recorder().cutTo(to);
        } else {
            viewer.recorder().corner();
        }
        return () -> {
            viewer.paceFlight();
            double elapsed = frames.seconds() - start;
            if (Timers.isOver(duration, elapsed)) {
                arrivalFrame = frames.frame();
                arrivalLateSeconds = elapsed - duration;
                if (steady && duration > Timers.ROUNDING_SECONDS) {
                    viewer.cutTo(to);
                } else {
                    viewer.stopAt(to);
                }
                viewer.recorder().corner();
                return Optional.of(Result.silent(fields()));
            }
            double progress = elapsed / duration;
            viewer.camera().setPose(steady ? from.towards(to, progress) : from.glideTo(to, progress));
            viewer.followCamera();
            return Optional.empty();
        };
    }

    private static CameraPose pose(Args args, double fovYDegrees) throws CommandException {
        return pose(POSE_NAMES.stream()
                .mapToDouble(name -> name.equals("fovY") ? fovYDegrees : args.number(name))
                .toArray());
    }

    private static Param[] eyeAndTarget() {
        return POSE_NAMES.subList(0, 6).stream()
                .map(name -> Param.number(
                        name,
                        name.length() == 1 ? "The eye, in the scene's units; Y is up" : "The point that it looks at"))
                .toArray(Param[]::new);
    }

    private JsonFields fields() {
        return fields(viewer.camera().pose());
    }

    static JsonFields fields(CameraPose pose) {
        return new JsonFields()
                .put("eye", CameraLines.coordinates(pose.eye()).toList())
                .put("target", CameraLines.coordinates(pose.target()).toList())
                .put("fovY", pose.fovYDegrees())
                .put("line", CameraLines.line(pose));
    }
}
