package dev.mipscope.scene.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.Camera;
import org.joml.Vector3f;
import org.joml.Vector3fc;
import org.junit.jupiter.api.Test;

public class CameraTest {
    private static final CameraPose START = pose(0, 0, 0, 0, 0, -1);
    private final Camera camera = new Camera(START, new Bounds(0, 0, 0, 30, 40, 0));

    @Test
    void aViewPastTheLimitIsRefusedAndNoFlightPassesIt() {
        assertThatThrownBy(() -> new CameraPose(new Vector3f(3e38f), new Vector3f(-3e38f, 0, 0), 60))
                .hasMessage("each coordinate must be from -1e18 to 1e18");

        CameraPose from = new CameraPose(new Vector3f((float) 1e18), new Vector3f(-(float) 1e18), 60);
        CameraPose to = new CameraPose(new Vector3f(-(float) 1e18), new Vector3f((float) 1e18), 60);
        Camera fleeing = new Camera(from.towards(to, 0.5), new Bounds(0, 0, 0, 1, 1, 1));
        // Speed grows with distance, so holding a key down leaves any range.
        for (int second = 0; second < 2000; second++) {
            fleeing.move(-fleeing.moveSpeed(), 0, 0);
        }
        assertThat(fleeing.eye().length()).isBetween((float) 1e17, (float) 1e18);
        assertThat(fleeing.nearPlane()).isFinite();
    }

    @Test
    void theViewPutsTheTargetAheadAndYUp() {
        camera.setPose(pose(1, 2, 3, 6, 2, 3));

        assertNear(camera.viewMatrix().transformPosition(new Vector3f(6, 3, 5)), 2, 1, -5);
    }

    @Test
    void lookingStraightDownGivesOnePictureWhateverCameBefore() {
        camera.turn(1, 0);
        camera.setPose(pose(0, 5, 0, 0, 0, 0));

        assertNear(camera.viewMatrix().transformPosition(new Vector3f(1, 0, -2)), 1, 2, -5);
    }

    @Test
    void anEyeAtItsTargetIsRefusedAndChangesNothing() {
        assertThatThrownBy(() -> camera.setPose(pose(1, 1, 1, 1, 1, 1))).hasMessageContaining("same point");
        assertThat(camera.pose()).isEqualTo(START);
    }

    @Test
    void movesFollowTheHeading() {
        camera.turn(Math.PI / 2, 0);
        camera.move(3, 2, 1);

        assertNear(camera.eye(), 3, 1, 2);
    }

    @Test
    void turningStopsShortOfTheVertical() {
        camera.turn(0, 3);

        assertNear(camera.pose().target(), 0, 0.99985f, -0.01745f);
    }

    @Test
    void theEyeAndTargetReproduceAViewFarFromTheOrigin() {
        camera.turn(0.7, -0.3);
        camera.move(1e8, 0, 0);
        Camera copy = new Camera(START, new Bounds(0, 0, 0, 1, 1, 1));
        copy.setPose(new CameraPose(camera.eye(), camera.pose().target(), START.fovYDegrees()));

        assertThat(copy.viewMatrix()).isEqualTo(camera.viewMatrix());
        assertThat(copy.pose().yawRadians()).isCloseTo(0.7, within(1e-4));
    }

    @Test
    void speedAndNearPlaneFollowTheScenesSize() {
        assertThat(camera.moveSpeed()).isEqualTo(5);
        assertThat(camera.nearPlane()).isCloseTo(0.025f, within(1e-6f));
        camera.move(-1000, 0, 0);
        assertThat(camera.nearPlane()).isEqualTo(50);
    }

    @Test
    void aGlideEasesAndTurnsTheShortWay() {
        CameraPose from = pose(0, 0, 0, 1, 0, 1);
        CameraPose to = pose(0, 32, 0, -1, 32, 1);

        assertNear(from.glideTo(to, 0.25).eye(), 0, 5, 0);
        assertNear(from.glideTo(to, 0.5).target(), 0, 16, 1.41421f);
        assertThat(from.glideTo(to, 1)).isEqualTo(to);
    }

    private static CameraPose pose(float x, float y, float z, float targetX, float targetY, float targetZ) {
        return new CameraPose(new Vector3f(x, y, z), new Vector3f(targetX, targetY, targetZ), 60);
    }

    public static void assertNear(Vector3fc actual, float... expected) {
        assertThat(new float[] {actual.x(), actual.y(), actual.z()}).containsExactly(expected, within(1e-4f));
    }
}
