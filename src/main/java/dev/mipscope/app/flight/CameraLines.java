package dev.mipscope.app.flight;

import dev.mipscope.scene.model.CameraPose;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/**
 * Converts between a camera's pose and the arguments of Camera and Fly. It writes every digit, so that running the line
 * again gives the same pixels.
 */
public final class CameraLines {
    private CameraLines() {}

    public static String line(CameraPose pose) {
        return "Camera " + eyeAndTarget(pose) + " " + inFull(pose.fovYDegrees());
    }

    /** Splits a line at spaces, each of which may follow a comma. */
    public static List<String> words(String line) {
        return List.of(line.strip().split(",?\\s+", -1));
    }

    /**
     * Makes a pose from seven numbers: the eye, the target and the vertical field of view in degrees.
     *
     * @throws IllegalArgumentException with a message for the user, if they define no view
     */
    public static CameraPose pose(double[] numbers) {
        return new CameraPose(
                new Vector3f((float) numbers[0], (float) numbers[1], (float) numbers[2]),
                new Vector3f((float) numbers[3], (float) numbers[4], (float) numbers[5]),
                (float) numbers[6]);
    }

    static String eyeAndTarget(CameraPose pose) {
        return Stream.concat(coordinates(pose.eye()), coordinates(pose.target()))
                .map(CameraLines::inFull)
                .collect(Collectors.joining(" "));
    }

    private static String inFull(float number) {
        return new BigDecimal(Float.toString(number)).stripTrailingZeros().toPlainString();
    }

    public static Stream<Float> coordinates(Vector3fc point) {
        return Stream.of(point.x(), point.y(), point.z());
    }
}
