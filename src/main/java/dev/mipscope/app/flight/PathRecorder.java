package dev.mipscope.app.flight;

import dev.mipscope.base.OutputFile;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Style;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.model.CameraPose;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The RecordPath command, which records the camera's flight as a script of Camera and Fly lines. Owned by the frame
 * thread.
 */
public final class PathRecorder {
    private final Camera camera;
    private final DoubleSupplier frameSeconds;
    private @Nullable FlightRecording recording;
    private boolean writeFailed;

    /** {@code frameSeconds} must give the same time throughout a frame. */
    public PathRecorder(Camera camera, DoubleSupplier frameSeconds) {
        this.camera = camera;
        this.frameSeconds = frameSeconds;
    }

    public Command command(Output output) {
        return Command.named("RecordPath", "Writes the flight as a script of Camera and Fly lines")
                .help("StopRecording or the end of the run writes the file, and Exec or --script flies it again, over"
                        + " this scene or a changed one. Cuts stay cuts. Only the camera is recorded.")
                .required(Param.outputFile("FILE", "Where to write it", FlightScript.KIND))
                .example("RecordPath route.txt")
                .runs(args -> start(args.output("FILE"), output));
    }

    /** Records the camera's pose. Call it once a frame, after whatever moves the camera. */
    public void sample() {
        if (recording != null) {
            recording.extend(script -> script.add(frameSeconds.getAsDouble(), camera.pose()));
        }
    }

    /** Marks the current pose as the start or the end of a glide. */
    public void corner() {
        sample();
        extend(FlightScript::corner);
    }

    /** Records a cut. Call it before the camera jumps. */
    public void cutTo(CameraPose pose) {
        sample();
        extend(script -> script.cut(frameSeconds.getAsDouble(), pose));
    }

    /** Writes the flight, if one is being recorded, and returns its file. After a failure it goes on recording. */
    public Optional<Path> stop() throws CommandException {
        FlightRecording ended = recording;
        if (ended == null) {
            return Optional.empty();
        }
        corner();
        try {
            ended.finish();
        } catch (IOException e) {
            writeFailed = true;
            throw new CommandException(
                    e.getMessage() + " The flight is kept: try again, or name another file with RecordPath.", e);
        }
        recording = null;
        return Optional.of(ended.file().path());
    }

    public void stopAtExit(Console console) {
        corner();
        if (recording != null && !recording.finishOrRescue()) {
            console.failRun();
        }
        recording = null;
    }

    private void extend(Consumer<FlightScript> change) {
        if (recording != null) {
            recording.extend(change);
        }
    }

    private Result start(OutputFile file, Output output) throws CommandException {
        if (recording == null) {
            // Nothing nearer than the near plane is drawn, so an error of half that is small at any scale.
            FlightScript script = new FlightScript(frameSeconds.getAsDouble(), camera.pose(), camera.nearPlane() / 2);
            recording = new FlightRecording(file, script, output);
        } else if (writeFailed) {
            recording.redirect(file);
        } else {
            throw new CommandException(
                    "The flight is already being recorded to " + recording.file() + ". StopRecording ends that.");
        }
        writeFailed = false;
        return Result.line(
                new JsonFields().put("file", file.path()),
                "Recording the flight. StopRecording writes it to ",
                Style.NAME.of(file.toString()),
                ".");
    }
}
