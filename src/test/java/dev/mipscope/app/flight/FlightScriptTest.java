package dev.mipscope.app.flight;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.mipscope.base.FileGuard;
import dev.mipscope.console.TestConsole;
import dev.mipscope.scene.model.CameraPose;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightScriptTest {
    /** Looking along -Z. */
    private static CameraPose at(double x, double z) {
        return new CameraPose(new Vector3f((float) x, 0, (float) z), new Vector3f((float) x, 0, (float) z - 1), 60);
    }

    @Test
    void restingAndFlyingStraightAreOneLineEach() {
        FlightScript script = new FlightScript(10, at(0, 0), 0.001);
        for (int step = 1; step <= 30; step++) {
            script.add(10 + step / 10.0, at(Math.max(0, Math.min(10, step - 10)), -Math.max(0, step - 20)));
        }

        assertThat(script.lines())
                .containsExactly(
                        "Camera 0 0 0 0 0 -1 60",
                        "Fly 1 0 0 0 0 0 -1 -steady",
                        "Fly 1 10 0 0 10 0 -1 -steady",
                        "Fly 1 10 0 -10 10 0 -11 -steady");
    }

    /** A chord that spans an angle a of a circle of radius r misses it by r (1 - cos(a / 2)): 0.01 at 70 to a turn. */
    @Test
    void aCircleTakesAboutAsManyLinesAsItsToleranceCallsFor() {
        FlightScript script = new FlightScript(0, at(10, 0), 0.01);
        for (int step = 1; step <= 10_000; step++) {
            double angle = step * 2 * Math.PI / 10_000;
            script.add(step / 1000.0, at(10 * Math.cos(angle), 10 * Math.sin(angle)));
        }

        List<String> flights = script.lines().subList(1, script.lines().size());
        assertThat(flights).hasSizeBetween(70, 140);
        assertThat(flights.stream()
                        .mapToLong(line -> Math.round(1e6 * Double.parseDouble(line.split(" ", -1)[1])))
                        .sum())
                .isEqualTo(10_000_000);
    }

    @Test
    void aFlightEndsWithTheLastLineThatAScriptHasRoomFor(@TempDir Path folder) throws Exception {
        // Tiny coordinates have many digits, so few lines fill the script.
        CameraPose pose = new CameraPose(new Vector3f(1e-37f), new Vector3f(1e-37f, 1e-37f, -1), 60);
        FlightScript script = new FlightScript(0, at(0, 0), 1);
        for (int second = 1; second < 100_000; second++) {
            script.add(second, pose);
            script.cut(second, pose);
        }
        Path file = Files.writeString(folder.resolve("flight.txt"), String.join("\n", script.lines()) + "\n");

        assertThat(script.isFull()).isTrue();
        assertThat(Files.size(file)).isBetween((16L << 20) - 300, 16L << 20);
        assertThatCode(() -> new TestConsole().console.submitScript(file)).doesNotThrowAnyException();
        assertThatCode(new FileGuard().output(file, FlightScript.KIND)::check).doesNotThrowAnyException();
    }

    @Test
    void aGlanceAsideIsKeptThoughTheEyeStandsStill() {
        FlightScript script = new FlightScript(0, at(0, 0), 1);
        script.add(1, new CameraPose(new Vector3f(), new Vector3f(0.01f, 0, -1), 60));
        script.add(2, at(0, 0));

        assertThat(script.lines())
                .containsExactly(
                        "Camera 0 0 0 0 0 -1 60", "Fly 1 0 0 0 0.01 0 -1 -steady", "Fly 1 0 0 0 0 0 -1 -steady");
    }
}
