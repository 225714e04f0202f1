package dev.mipscope.scene;

import static dev.mipscope.scene.model.CameraTest.assertNear;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.mipscope.scene.model.CameraPose;
import java.nio.file.Path;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StartViewTest {
    private static final int[] FACING_IN = {
        0, 1, 3, 0, 3, 2, 4, 7, 5, 4, 6, 7, 0, 4, 5, 0, 5, 1, 2, 3, 7, 2, 7, 6, 0, 2, 6, 0, 6, 4, 1, 5, 7, 1, 7, 3
    };

    @TempDir
    Path folder;

    @Test
    void theFirstPerspectiveCameraIsUsed() throws Exception {
        CameraPose pose = start(GltfFile.quad().set("""
                {cameras:[{orthographic:{}}, {perspective:{yfov:0.5235988}}, {perspective:{yfov:1}}],
                 nodes:[{mesh:0, camera:0}, {camera:2}, {camera:1, translation:[8,0,0], rotation:[0,1,0,1]}]}"""));

        assertNear(pose.eye(), 8, 0, 0);
        assertNear(pose.target(), 0, 0, 0);
        assertThat(pose.fovYDegrees()).isCloseTo(30, within(1e-4f));
    }

    @Test
    void aFlatPictureIsSeenSquarelyAndFillsNineTenthsOfTheHeight() throws Exception {
        // 1 / (0.9 * tan 30 degrees)
        assertNear(start(GltfFile.quad()).eye(), 0, 0, 1.9245f);
    }

    @ParameterizedTest
    @CsvSource({"1, 1.7", "1000, 1600"})
    void aHallIsEnteredAtEyeHeightAndSeenAlongItsLength(float unit, float eyeHeight) throws Exception {
        CameraPose pose = start(box(unit).indices(FACING_IN));

        assertThat(pose.eye().y()).isCloseTo(eyeHeight, within(unit / 1000));
        assertThat(pose.eye().x()).isBetween(0f, 30 * unit);
        assertThat(pose.eye().z()).isCloseTo(4 * unit, within(unit));
        assertThat(Math.abs(new Vector3f(pose.target()).sub(pose.eye()).normalize().x))
                .isGreaterThan(0.99f);
    }

    @Test
    void aSolidOfTheSameShapeIsSeenFromTheFrontAndAbove() throws Exception {
        int[] facingOut = new int[FACING_IN.length];
        for (int i = 0; i < facingOut.length; i++) {
            facingOut[i] = FACING_IN[facingOut.length - 1 - i];
        }

        CameraPose pose = start(box(1).indices(facingOut));

        assertNear(pose.target(), 15, 2, 4);
        assertThat(pose.eye().z()).isGreaterThan(8);
        assertThat(pose.eye().y()).isGreaterThan(4);
    }

    /** 30 by 4 by 8 units. */
    private static GltfFile box(float unit) {
        float[] corners = new float[24];
        for (int corner = 0; corner < 8; corner++) {
            corners[3 * corner] = (corner & 1) * 30 * unit;
            corners[3 * corner + 1] = ((corner >> 1) & 1) * 4 * unit;
            corners[3 * corner + 2] = (corner >> 2) * 8 * unit;
        }
        return GltfFile.of(corners);
    }

    private CameraPose start(GltfFile file) throws Exception {
        return new FakeMipscope().load(file.write(folder)).startPose();
    }
}
