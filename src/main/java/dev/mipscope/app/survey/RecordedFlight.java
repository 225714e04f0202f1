package dev.mipscope.app.survey;

import dev.mipscope.app.flight.CameraLines;
import dev.mipscope.base.FileFaults;
import dev.mipscope.console.Script;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.LineParser;
import dev.mipscope.console.command.Numbers;
import dev.mipscope.diagnostics.survey.WalkPricer;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceException;
import dev.mipscope.streaming.trace.TraceReader;
import dev.mipscope.streaming.trace.TraceWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads the camera's path from a trace, or from the Camera and Fly lines of a script. It gives a pose for each tenth of
 * a second in motion, and leaves out the time spent standing.
 */
final class RecordedFlight {
    /** The most poses that are read, which amount to more than a day in motion. */
    private static final int MOST_POSES = 1_000_000;

    private final List<List<CameraPose>> stretches = new ArrayList<>();
    private List<CameraPose> stretch = new ArrayList<>();
    private CameraPose pose;
    private int poseCount;

    /** How long ago, in time spent moving, the last pose was kept. */
    private double sinceKeptSeconds;

    // These fields are used only while a trace is being read. A Camera line waits in unreachedCamera until the next
    // timestamp says when the camera got there.
    private String unreachedCamera = "";
    private double traceSeconds;
    private boolean wasCut = true;

    private RecordedFlight(CameraPose start) {
        pose = start;
    }

    /**
     * Returns the poses, in one list for each stretch between camera cuts. A script that starts with Fly starts from
     * {@code start}.
     */
    static List<List<CameraPose>> read(Path file, CameraPose start) throws CommandException {
        RecordedFlight flight = new RecordedFlight(start);
        try {
            if (TraceWriter.KIND.recogniser().recognises(file)) {
                TraceReader.read(file, flight::follow);
            } else {
                flight.readScript(file);
            }
        } catch (TraceException e) {
            throw new CommandException(e);
        } catch (IOException e) {
            throw new CommandException("Cannot read " + file + ": " + FileFaults.cause(e) + ".", e);
        }
        if (flight.stretches.isEmpty()) {
            throw new CommandException(
                    file + " holds no flight. It must be a trace of the viewer, or a script with Camera or Fly lines.");
        }
        return flight.stretches;
    }

    private void readScript(Path file) throws CommandException {
        List<String> lines = Script.lines(file);
        for (int line = 0; line < lines.size(); line++) {
            try {
                LineParser.parse(lines.get(line)).forEach(statement -> run(statement.text()));
            } catch (IllegalArgumentException e) {
                throw new CommandException(file + ":" + (line + 1) + ": " + e.getMessage() + ".", e);
            }
        }
    }

    private void run(String command) {
        List<String> words = new ArrayList<>(CameraLines.words(command));
        boolean steady = words.removeIf("-steady"::equalsIgnoreCase);
        if (words.isEmpty()) {
            return;
        } else if (words.get(0).equalsIgnoreCase("Camera") && words.size() > 1) {
            cutTo(pose(words.subList(1, words.size()), CameraPose.DEFAULT_FOV_Y_DEGREES));
        } else if (words.get(0).equalsIgnoreCase("Fly")) {
            if (words.size() != 8) {
                throw new IllegalArgumentException("Fly takes a time and six numbers");
            }
            flyTo(pose(words.subList(2, 8), pose.fovYDegrees()), number(words.get(1)), steady);
        }
    }

    private void follow(TraceEntry entry) {
        if (entry instanceof TraceEntry.Camera moved) {
            unreachedCamera = moved.command();
        } else if (entry instanceof TraceEntry.Cut) {
            wasCut = true;
        } else if (entry instanceof TraceEntry.Frame frame) {
            reach(frame.seconds());
        } else if (entry instanceof TraceEntry.Stop stop) {
            reach(stop.seconds());
        }
    }

    /**
     * Advances to a trace's next timestamp, and flies to the latest camera that the trace has given since the previous
     * one.
     */
    private void reach(double now) {
        if (!unreachedCamera.isEmpty()) {
            List<String> words = CameraLines.words(unreachedCamera);
            flyTo(pose(words.subList(1, words.size()), pose.fovYDegrees()), wasCut ? 0 : now - traceSeconds, true);
            unreachedCamera = "";
            wasCut = false;
        }
        traceSeconds = now;
    }

    private void cutTo(CameraPose next) {
        pose = next;
        stretch = new ArrayList<>(List.of(next));
        stretches.add(stretch);
        sinceKeptSeconds = 0;
    }

    private void flyTo(CameraPose next, double flightSeconds, boolean steady) {
        if (flightSeconds <= 0) {
            cutTo(next);
            return;
        } else if (stretches.isEmpty()) {
            cutTo(pose);
        }
        if (next.equals(pose)) {
            return;
        }
        double step = WalkPricer.STEP_SECONDS;
        double at = step - sinceKeptSeconds;
        for (; at <= flightSeconds + Timers.ROUNDING_SECONDS; at += step) {
            if (++poseCount > MOST_POSES) {
                throw new IllegalArgumentException("the flight is longer than " + (int) (MOST_POSES * step) + " s");
            }
            stretch.add(steady ? pose.towards(next, at / flightSeconds) : pose.glideTo(next, at / flightSeconds));
        }
        sinceKeptSeconds = flightSeconds - (at - step);
        pose = next;
    }

    private static CameraPose pose(List<String> words, float fovYDegrees) {
        if (words.size() != 6 && words.size() != 7) {
            throw new IllegalArgumentException("a view takes six numbers, and perhaps a field of view");
        }
        double[] numbers = {0, 0, 0, 0, 0, 0, fovYDegrees};
        for (int i = 0; i < words.size(); i++) {
            numbers[i] = number(words.get(i));
        }
        return CameraLines.pose(numbers);
    }

    private static float number(String word) {
        try {
            return (float) Numbers.parse("a number", word, -Float.MAX_VALUE, Float.MAX_VALUE);
        } catch (CommandException e) {
            throw new IllegalArgumentException("'" + word + "' is not a number", e);
        }
    }
}
