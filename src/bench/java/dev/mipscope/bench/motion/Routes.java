package dev.mipscope.bench.motion;

import dev.mipscope.scene.model.CameraPose;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Makes the poses of a {@link Course}. Lengths are in metres. */
public final class Routes {
    private static final double STEP_SECONDS = 1.0 / Course.FRAMES_PER_SECOND;
    private static final double WALK_METRES_PER_SECOND = 1.8;

    /** A walker heads for the point of its path that lies this far on, which rounds the corners. */
    private static final double HEADING_METRES = 1.5;

    private static final double GLANCE_TURN_SECONDS = 0.4;
    private static final double PACE_CHANGE_SECONDS = 0.25;

    private Routes() {}

    /** Follows the first Camera line of a script, and the Fly lines up to the next. Each is flown at a steady speed. */
    public static List<CameraPose> ofScript(List<String> lines) {
        List<CameraPose> poses = new ArrayList<>();
        for (String line : lines) {
            String[] words = line.strip().split(" +", -1);
            if (words[0].equals("Camera")) {
                if (!poses.isEmpty()) {
                    break;
                }
                poses.add(pose(words, 1));
            } else if (words[0].equals("Fly")) {
                CameraPose from = poses.get(poses.size() - 1);
                long steps = Math.round(Double.parseDouble(words[1]) / STEP_SECONDS);
                for (int step = 1; step <= steps; step++) {
                    poses.add(from.towards(pose(words, 2), (double) step / steps));
                }
            }
        }
        return poses;
    }

    /**
     * Walks along a path as a player might. The head sways all the time. Every few seconds it turns quickly by 50 to
     * 130 degrees, stays for a second or two and turns back, and for a third of those looks the walker stops.
     */
    static List<CameraPose> walk(List<Vector3fc> path, double seconds, long seed) {
        Random random = new Random(seed);
        List<CameraPose> poses = new ArrayList<>();
        double phase = random.nextDouble(100);
        double metres = 0;
        double speed = 0;
        double glanceStart = 0;
        double glanceEnd = 0;
        double glanceRadians = 0;
        boolean stops = false;
        for (int frame = 0; frame < seconds * Course.FRAMES_PER_SECOND; frame++) {
            double now = frame * STEP_SECONDS;
            if (now >= glanceEnd + GLANCE_TURN_SECONDS) {
                glanceStart = now + random.nextDouble(1.5, 4.5);
                glanceEnd = glanceStart + random.nextDouble(1, 2.2);
                glanceRadians = Math.toRadians(random.nextDouble(50, 130)) * (random.nextBoolean() ? 1 : -1);
                stops = random.nextInt(3) == 0;
            }
            double wanted = stops && now > glanceStart ? 0 : WALK_METRES_PER_SECOND;
            speed += (wanted - speed) * STEP_SECONDS / PACE_CHANGE_SECONDS;
            metres += speed * STEP_SECONDS;
            Vector3f eye = pointAt(path, metres);
            Vector3f ahead = pointAt(path, metres + HEADING_METRES).sub(eye);
            double glance =
                    eased((now - glanceStart) / GLANCE_TURN_SECONDS) - eased((now - glanceEnd) / GLANCE_TURN_SECONDS);
            double yaw = Math.atan2(ahead.x, -ahead.z) + glance * glanceRadians + 0.2 * sway(now + phase);
            poses.add(CameraPose.heading(eye, yaw, 0.1 * sway(0.7 * now - phase), 5, CameraPose.DEFAULT_FOV_Y_DEGREES));
        }
        return poses;
    }

    /** Stands for a second, and then shakes the camera as a hand does: by up to 5 mm and a fifth of a degree in each frame. */
    static List<CameraPose> standAndTremble(CameraPose pose, double seconds) {
        Random random = new Random(1);
        List<CameraPose> poses = new ArrayList<>(Collections.nCopies(Course.FRAMES_PER_SECOND, pose));
        for (int frame = 0; frame < seconds * Course.FRAMES_PER_SECOND; frame++) {
            Vector3f eye = new Vector3f(
                            random.nextFloat(-0.005f, 0.005f),
                            random.nextFloat(-0.005f, 0.005f),
                            random.nextFloat(-0.005f, 0.005f))
                    .add(pose.eye());
            double yaw = pose.yawRadians() + Math.toRadians(random.nextDouble(-0.2, 0.2));
            double pitch = pose.pitchRadians() + Math.toRadians(random.nextDouble(-0.2, 0.2));
            poses.add(CameraPose.heading(eye, yaw, pitch, pose.distance(), pose.fovYDegrees()));
        }
        return poses;
    }

    /** Returns points from their coordinates, three for each. */
    static List<Vector3fc> points(double... coordinates) {
        List<Vector3fc> points = new ArrayList<>();
        for (int i = 0; i < coordinates.length; i += 3) {
            points.add(new Vector3f((float) coordinates[i], (float) coordinates[i + 1], (float) coordinates[i + 2]));
        }
        return points;
    }

    private static Vector3f pointAt(List<Vector3fc> path, double metres) {
        double left = metres;
        for (int i = 1; i < path.size(); i++) {
            double length = path.get(i - 1).distance(path.get(i));
            if (left < length) {
                return path.get(i - 1).lerp(path.get(i), (float) (left / length), new Vector3f());
            }
            left -= length;
        }
        throw new IllegalArgumentException("the path is shorter than metres=" + metres);
    }

    private static double eased(double progress) {
        double share = Math.max(0, Math.min(1, progress));
        return share * share * (3 - 2 * share);
    }

    /** Returns a smooth wander between -1 and 1. */
    private static double sway(double seconds) {
        return 0.7 * Math.sin(0.9 * seconds) + 0.3 * Math.sin(2.3 * seconds);
    }

    /** Reads an eye and a target from the six words that start at {@code first}. */
    public static CameraPose pose(String[] words, int first) {
        float[] numbers = new float[6];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Float.parseFloat(words[first + i]);
        }
        return new CameraPose(
                new Vector3f(numbers[0], numbers[1], numbers[2]),
                new Vector3f(numbers[3], numbers[4], numbers[5]),
                CameraPose.DEFAULT_FOV_Y_DEGREES);
    }
}
