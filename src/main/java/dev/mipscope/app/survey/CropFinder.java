package dev.mipscope.app.survey;

import dev.mipscope.base.PictureSize;
import dev.mipscope.base.Scalars;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.diagnostics.survey.CutLoss;
import dev.mipscope.diagnostics.survey.SurveyIllustrator.CropRequest;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.streaming.journal.Measurement;
import org.joml.Vector3d;

/**
 * Finds the part of a view in which a report's cuts, its caps on the sizes of textures, would lose the most detail. It
 * zooms in step by step, each time on the best of nine overlapping parts, until a pixel of the crop covers as much of
 * the scene as a pixel does at the resolution of the request's profile.
 */
final class CropFinder {
    /** The offsets of the parts along each axis. The middle comes first, and so wins a tie. */
    private static final int[] SIDES = {0, -1, 1};

    private static final double WIDEST_FOV_DEGREES = 179;

    private CropFinder() {}

    static CameraPose find(SurveyCamera camera, CameraPose view, CropRequest request, PictureSize cropSize)
            throws CommandException {
        double zoom = (double) request.profile().size().height() / cropSize.height();
        int steps = (int) Math.ceil(Scalars.fastLog2(zoom));
        if (steps <= 0) {
            return part(view, 0, 0, zoom, cropSize);
        }
        double zoomPerStep = Math.pow(zoom, 1.0 / steps);
        CameraPose best = view;
        for (int step = 1; step <= steps; step++) {
            CameraPose whole = best;
            double zoomLeft = Math.pow(zoomPerStep, steps - step);
            double bestLoss = -1;
            for (int right : SIDES) {
                for (int up : SIDES) {
                    CameraPose part = part(whole, right, up, zoomPerStep, cropSize);
                    Measurement count = camera.count(part, request.profile().setup(), cropSize, /* exact= */ false);
                    double loss = CutLoss.of(count, zoomLeft, camera.textures(), request.subject());
                    if (loss > bestLoss) {
                        bestLoss = loss;
                        best = part;
                    }
                }
            }
        }
        return best;
    }

    /**
     * Returns a zoomed view of one part of a picture. {@code right} and {@code up} are each -1, 0 or 1, and choose the
     * middle, a side or a corner.
     */
    private static CameraPose part(CameraPose whole, int right, int up, double zoom, PictureSize size) {
        double halfHeight = Math.tan(Math.toRadians(whole.fovYDegrees()) / 2);
        double shift = halfHeight * (1 - 1 / zoom);
        Vector3d ahead = new Vector3d(right * shift * size.width() / size.height(), up * shift, -1)
                .rotateX(whole.pitchRadians())
                .rotateY(-whole.yawRadians());
        return CameraPose.heading(
                whole.eye(),
                Math.atan2(ahead.x, -ahead.z),
                Math.atan2(ahead.y, Math.hypot(ahead.x, ahead.z)),
                whole.distance(),
                (float) Math.min(WIDEST_FOV_DEGREES, Math.toDegrees(2 * Math.atan(halfHeight / zoom))));
    }
}
