package dev.mipscope.app.demo.world;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.joml.Vector3dc;

/** Builds a tour's console commands, on one thread, and remembers the straight flights that they make. */
final class TourScript {
    record Flight(Vector3dc from, Vector3dc to) {}

    final List<String> lines = new ArrayList<>();
    final List<Flight> flights = new ArrayList<>();

    private Vector3dc eye;

    TourScript(Vector3dc eye) {
        this.eye = eye;
    }

    static String words(Vector3dc point) {
        return String.format(Locale.ROOT, "%.2f %.2f %.2f", point.x(), point.y(), point.z());
    }

    TourScript run(String line) {
        lines.add(line);
        return this;
    }

    TourScript say(String caption) {
        return run("Caption \"" + caption + "\"");
    }

    /** Shows a caption with a command for the user to try. */
    TourScript suggest(String caption, String command) {
        return say(caption + " Type: " + command);
    }

    /** Shows a caption with a command, and runs that command. */
    TourScript perform(String caption, String command) {
        return suggest(caption, command).run(command);
    }

    /** Lets a frame pass, so that the view is drawn, and then waits for the streamer. */
    TourScript settle() {
        return run("Wait 1").run("StreamAllResources");
    }

    TourScript pause(double seconds) {
        return run("Wait " + seconds + "s");
    }

    /** Makes the camera jump to a view. */
    TourScript cut(Vector3dc to, Vector3dc target) {
        eye = to;
        return run("Camera " + words(to) + " " + words(target));
    }

    TourScript fly(double seconds, Vector3dc to, Vector3dc target) {
        flights.add(new Flight(eye, to));
        eye = to;
        return run("Fly " + seconds + " " + words(to) + " " + words(target));
    }
}
