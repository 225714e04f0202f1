package dev.mipscope.app.demo.world;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.app.demo.paint.Noise;
import java.util.List;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;

class ToursTest {
    private static final Forest FOREST = new Forest(new Noise(7), 7);

    @Test
    void theTourLastsAboutTwoMinutes() {
        assertThat(seconds(FOREST.tours.full)).isBetween(105.0, 135.0);
    }

    @Test
    void noTourChangesASetting() {
        assertThat(FOREST.tours.full.lines).noneMatch(line -> line.startsWith("Set"));
        assertThat(FOREST.tours.brief.lines).noneMatch(line -> line.startsWith("Set"));
    }

    @Test
    void theTourDespawnsAllThatItSpawns() {
        assertThat(firstArguments(FOREST.tours.full, "Spawn"))
                .hasSize(2)
                .containsExactlyInAnyOrderElementsOf(firstArguments(FOREST.tours.full, "Despawn"));
    }

    @Test
    void noFlightTouchesTheGroundATrunkABoulderOrASign() {
        for (TourScript.Flight flight : FOREST.tours.full.flights) {
            for (int step = 0; step <= 100; step++) {
                Vector3d eye = flight.from().lerp(flight.to(), step / 100.0, new Vector3d());
                GroundPoint spot = new GroundPoint(eye.x, eye.z);
                if (eye.z < GroundPoint.CAVE_MOUTH.z()) {
                    // The tunnel is nowhere less than three metres wide.
                    assertThat(eye.distance(Tunnel.point(GroundPoint.CAVE_MOUTH.z() - eye.z, 0, 1.6)))
                            .isLessThan(1);
                    continue;
                }
                assertThat(eye.y - FOREST.terrain.height(spot))
                        .as("the height at %s", spot)
                        .isGreaterThan(0.8);
                assertThat(FOREST.props).noneMatch(thing -> spot.distanceTo(thing.spot()) < 1.2 * thing.radius() + 0.5);
                assertThat(Sign.all()).noneMatch(sign -> spot.distanceTo(sign.spot()) < 1);
            }
        }
    }

    private static double seconds(TourScript script) {
        return firstArguments(script, "Fly|Wait").stream()
                .mapToDouble(word -> Double.parseDouble(word.replace("s", "")))
                .sum();
    }

    private static List<String> firstArguments(TourScript script, String commandPattern) {
        return script.lines.stream()
                .map(line -> line.split(" ", -1))
                .filter(words -> words[0].matches(commandPattern))
                .map(words -> words[1])
                .toList();
    }
}
