package dev.mipscope.streaming;

import dev.mipscope.streaming.journal.Viewpoint;
import org.jspecify.annotations.Nullable;

/**
 * Notices the camera cuts that a host does not announce: a step of the eye that is far longer than the steps in the
 * frames before and after it. Comparing steps works in a world of any scale.
 */
final class EyeJumps {
    private static final double JUMP_RATIO = 10;

    private @Nullable Viewpoint eye;
    private double lastStep;
    private double stepBeforeLast;

    /** Takes the eye of each frame, and returns whether it jumped in the frame before. */
    boolean jumped(Viewpoint now) {
        double step = eye == null ? 0 : Math.hypot(Math.hypot(now.x() - eye.x(), now.y() - eye.y()), now.z() - eye.z());
        boolean jumped = lastStep > JUMP_RATIO * Math.max(stepBeforeLast, step);
        eye = now;
        stepBeforeLast = lastStep;
        lastStep = step;
        return jumped;
    }
}
