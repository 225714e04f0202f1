package dev.mipscope.app.viewer;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.base.Scalars;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.Picker;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.texel.TexelAlpha;
import java.io.IOException;
import java.util.OptionalDouble;

/** Gives picking the alpha that is on screen, by reading the texel of a resident mip from the texture's source. */
record ResidentAlpha(Engine engine) implements Picker.Alphas {

    @Override
    public OptionalDouble at(StreamedTexture texture, boolean inRed, double u, double v, double texelsPerPixel) {
        MipChainSource source = engine.binding(texture).spec().source();
        MipChain chain = source.chain();
        if (texture.residentMips() == 0) {
            // A placeholder shows, which is opaque.
            return OptionalDouble.of(1);
        }
        long sampledLevel = Math.round(Scalars.fastLog2(Math.max(1, texelsPerPixel)));
        int largestResidentLevel = chain.mipCount() - texture.residentMips();
        int level = (int) Math.min(chain.mipCount() - 1, Math.max(sampledLevel, largestResidentLevel));
        try {
            return OptionalDouble.of(TexelAlpha.read(
                    source, inRed, level, texel(u, chain.levelWidth(level)), texel(v, chain.levelHeight(level))));
        } catch (IOException e) {
            // The streamer reports a source that cannot be read.
            return OptionalDouble.empty();
        }
    }

    private static int texel(double coordinate, int size) {
        return Math.min(size - 1, (int) (coordinate * size));
    }
}
