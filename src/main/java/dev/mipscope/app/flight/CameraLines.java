package dev.mipscope.app.flight;

import dev.mipscope.scene.model.CameraPose;
import java.math.BigDecimal;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joml.Vector3fc;

/** Writes a camera's pose as the arguments of Camera and Fly, with every digit, so that they give the same pixels. */
public final class CameraLines {
    private CameraLines() {}

    public static String line(CameraPose pose) {
        return "Camera " + eyeAndTarget(pose) + " " + inFull(pose.fovYDegrees());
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
