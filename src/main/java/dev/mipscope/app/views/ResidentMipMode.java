package dev.mipscope.app.views;

import dev.mipscope.render.tint.Tint;
import dev.mipscope.streaming.ManagedTexture;
import java.util.List;

/**
 * Colours materials by the longer side of the largest resident mip, since sizes, unlike levels, compare across
 * textures.
 */
final class ResidentMipMode implements ViewMode {
    private static final int SMALLEST_SIDE = 64;
    private static final List<LegendEntry> SCALE =
            LegendEntry.scale("64 or less", "128", "256", "512", "1024", "2048", "4096 or more");

    @Override
    public String title() {
        return "Largest resident mip, in texels";
    }

    @Override
    public List<LegendEntry> legend() {
        return SCALE;
    }

    @Override
    public Tint paint(List<Use> uses) {
        ManagedTexture texture = uses.get(0).texture();
        int side = texture.residentMips() == 0 ? 0 : texture.chain().sideOfSmallest(texture.residentMips());
        int step = 0;
        while (step < SCALE.size() - 1 && side > SMALLEST_SIDE << step) {
            step++;
        }
        return SCALE.get(step).paint();
    }
}
