package dev.mipscope.streaming.plan;

import dev.mipscope.base.Vec3;
import dev.mipscope.streaming.journal.ObjectPatches;
import dev.mipscope.streaming.journal.Prediction;
import dev.mipscope.streaming.journal.Viewpoint;

/**
 * The distance estimate for each use of one page, from one view or, after {@link #raiseTo}, from the view that needs
 * the most.
 */
final class PageEstimate {
    /** The offset of the texel factor within a patch. */
    private static final int FACTOR = ObjectPatches.PATCH_FLOATS - 1;

    // For each use, the values at its patch with the greatest ratio of texel factor to distance.
    final float[] distances;
    final float[] texelFactors;
    final float[] texels;

    /** For each use, the index of the view that its values come from. */
    final byte[] views;

    PageEstimate(int uses) {
        distances = new float[uses];
        texelFactors = new float[uses];
        texels = new float[uses];
        views = new byte[uses];
    }

    /** Estimates every use from one view. {@code boosts} is indexed by texture. */
    void estimate(InstancePage page, Viewpoint eye, float[] boosts) {
        findPatches(page, eye.x(), eye.y(), eye.z(), (double) eye.leastDistance() * eye.leastDistance());
        double eyeBoost = eye.boost();
        double pixelsPerUnit = eye.pixelsPerUnit();
        for (int use = 0; use < page.useCount(); use++) {
            double scale = (double) texelFactors[use] * page.multipliers[use] * boosts[page.texture(use)] * eyeBoost;
            texels[use] = scale == 0 ? 0 : (float) (scale * pixelsPerUnit / distances[use]);
        }
    }

    /** Takes away the demand of each use that has no patch in the cone of a predicted view. */
    void keepOnlyInSight(InstancePage page, Prediction prediction) {
        double sine = StrictMath.sin(prediction.halfAngleRadians());
        double cosine = StrictMath.cos(prediction.halfAngleRadians());
        boolean inSight = false;
        for (int use = 0; use < texels.length; use++) {
            if (!page.sharesPreviousSurface(use)) {
                inSight = false;
                for (int i = page.patchStarts[use];
                        i < page.patchEnds[use] && !inSight;
                        i += ObjectPatches.PATCH_FLOATS) {
                    inSight = touchesCone(page.patches, i, prediction, sine, cosine);
                }
            }
            texels[use] = inSight ? texels[use] : 0;
        }
    }

    /** Tests a patch's bounding sphere against the cone. A sphere just behind the cone's tip may pass too. */
    private static boolean touchesCone(float[] patches, int i, Prediction cone, double sine, double cosine) {
        double halfX = ((double) patches[i + 3] - patches[i]) / 2;
        double halfY = ((double) patches[i + 4] - patches[i + 1]) / 2;
        double halfZ = ((double) patches[i + 5] - patches[i + 2]) / 2;
        double x = patches[i] + halfX - cone.eye().x();
        double y = patches[i + 1] + halfY - cone.eye().y();
        double z = patches[i + 2] + halfZ - cone.eye().z();
        Vec3 axis = cone.forward();
        double along = x * axis.x() + y * axis.y() + z * axis.z();
        double outside = cosine * Math.sqrt(Math.max(0, x * x + y * y + z * z - along * along)) - sine * along;
        return outside <= 0 || outside * outside <= halfX * halfX + halfY * halfY + halfZ * halfZ;
    }

    /** Takes another view's estimate for each use that needs more from there. */
    void raiseTo(PageEstimate other, int view) {
        for (int use = 0; use < texels.length; use++) {
            if (other.texels[use] > texels[use]) {
                distances[use] = other.distances[use];
                texelFactors[use] = other.texelFactors[use];
                texels[use] = other.texels[use];
                views[use] = (byte) view;
            }
        }
    }

    /** Finds the most demanding patch of each use. */
    private void findPatches(InstancePage page, double x, double y, double z, double leastSquared) {
        float[] patches = page.patches;
        for (int use = 0; use < page.useCount(); use++) {
            int start = page.patchStarts[use];
            int end = page.patchEnds[use];
            if (end - start == ObjectPatches.PATCH_FLOATS) {
                distances[use] = (float) Math.sqrt(atLeast(leastSquared, squaredDistance(patches, start, x, y, z)));
                texelFactors[use] = patches[start + FACTOR];
            } else if (page.sharesPreviousSurface(use)) {
                distances[use] = distances[use - 1];
                texelFactors[use] = texelFactors[use - 1];
            } else {
                searchPatches(use, patches, start, end, x, y, z, leastSquared);
            }
        }
    }

    private void searchPatches(
            int use, float[] patches, int start, int end, double x, double y, double z, double leastSquared) {
        double bestSquared = Double.POSITIVE_INFINITY;
        double bestFactor = 0;
        for (int i = start; i < end; i += ObjectPatches.PATCH_FLOATS) {
            double squared = atLeast(leastSquared, squaredDistance(patches, i, x, y, z));
            double factor = patches[i + FACTOR];
            // Compares factor / distance without dividing, as a distance may be 0.
            double need = factor * factor * bestSquared;
            double bestNeed = bestFactor * bestFactor * squared;
            if (i == start || need > bestNeed || (need == bestNeed && factor > bestFactor)) {
                bestSquared = squared;
                bestFactor = factor;
            }
        }
        distances[use] = (float) Math.sqrt(bestSquared);
        texelFactors[use] = (float) bestFactor;
    }

    /**
     * Returns the larger value, faster than {@link Math#max}, because in a perspective view the branch always goes one
     * way.
     */
    private static double atLeast(double least, double value) {
        return value < least ? least : value;
    }

    private static double squaredDistance(float[] patches, int i, double x, double y, double z) {
        double dx = twiceDistance(x, patches[i], patches[i + 3]);
        double dy = twiceDistance(y, patches[i + 1], patches[i + 4]);
        double dz = twiceDistance(z, patches[i + 2], patches[i + 5]);
        return (dx * dx + dy * dy + dz * dz) * 0.25;
    }

    /** Returns twice the distance to an interval. It has no branch, as the side of the eye is unpredictable. */
    private static double twiceDistance(double point, double min, double max) {
        double below = min - point;
        double above = point - max;
        return (below + Math.abs(below)) + (above + Math.abs(above));
    }
}
