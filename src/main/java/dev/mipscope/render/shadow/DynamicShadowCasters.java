package dev.mipscope.render.shadow;

import dev.mipscope.api.Bounds;
import dev.mipscope.render.draw.Drawable;
import dev.mipscope.render.draw.Frustum;
import dev.mipscope.render.draw.LightSpaceBox;
import dev.mipscope.render.draw.ShadowWindow;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the dynamic objects whose shadows may be visible, and fits a shadow map's window round them. */
final class DynamicShadowCasters {
    static final int MAP_SIDE = 1024;

    /** The shadow of the object that looks largest on screen is at least about this many texels wide. */
    private static final double MIN_TEXELS_OF_LARGEST = 16;

    private final List<Drawable> chosen = new ArrayList<>();
    private final LightSpaceBox box = new LightSpaceBox();
    private List<Drawable> candidates = List.of();

    void setCandidates(List<Drawable> dynamic) {
        candidates = dynamic;
    }

    List<Drawable> chosen() {
        return chosen;
    }

    /**
     * Chooses the casters and returns their window, or null if no dynamic shadow can be visible.
     *
     * @param staticTexel the world-space size of a texel of the near static map, which these shadows should resemble; 0
     *     if there are no static casters
     */
    @Nullable
    ShadowWindow choose(Frustum frustum, double staticTexel, @Nullable ShadowWindow last) {
        chosen.clear();
        LightSpaceBox largest = null;
        double largestApparentSize = 0;
        for (int i = 0; i < candidates.size(); i++) {
            Drawable candidate = candidates.get(i);
            Bounds bounds = candidate.object.bounds();
            if (frustum.touchesShadowOf(bounds)) {
                chosen.add(candidate);
                double width = candidate.transform.sunBox.width();
                double apparentSize = width / (width + frustum.distanceToCenter(bounds));
                if (apparentSize > largestApparentSize) {
                    largestApparentSize = apparentSize;
                    largest = candidate.transform.sunBox;
                }
            }
        }
        return largest == null ? null : fit(largest, staticTexel, last);
    }

    /** Fits the window, dropping casters so far from the largest that covering them would blur every shadow. */
    private ShadowWindow fit(LightSpaceBox largest, double staticTexel, @Nullable ShadowWindow last) {
        double reach = Math.max(largest.width() / MIN_TEXELS_OF_LARGEST, 4 * staticTexel) * MAP_SIDE / 2;
        box.clear();
        int kept = 0;
        for (int i = 0; i < chosen.size(); i++) {
            LightSpaceBox other = chosen.get(i).transform.sunBox;
            if (other.overlaps(largest.centerX(), largest.centerY(), reach)) {
                box.add(other);
                chosen.set(kept++, chosen.get(i));
            }
        }
        while (chosen.size() > kept) {
            chosen.remove(chosen.size() - 1);
        }
        double needed = Math.max(box.width() * ShadowWindow.MARGIN, staticTexel / 2 * MAP_SIDE);
        // The width is a power of two, so that the texel size seldom changes.
        double width = Math.scalb(1.0, Math.getExponent(Math.nextDown(needed)) + 1);
        return ShadowWindow.at(box.centerX(), box.centerY(), width, MAP_SIDE, box, last);
    }
}
