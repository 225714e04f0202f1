package dev.mipscope.feedback;

import dev.mipscope.streaming.measure.CountedTexture;
import dev.mipscope.streaming.measure.DemandScale;
import java.util.List;

/**
 * The textures that one draw's shader samples. A pixel count keeps this record after the draw's object has gone, so it
 * holds no geometry.
 *
 * @param scale the demand multiplier of the draw's object
 * @param blended whether the draw is blended over what lies behind it
 */
public record DrawReads(DemandScale scale, boolean blended, List<Read> reads) {
    /**
     * One texture, whose level of detail is that of a feedback texel's channel plus an offset in quarters of a level.
     * {@link LodChannels} chooses both.
     */
    public record Read(int channel, CountedTexture texture, int lodOffset) {
        public Read(int channel, CountedTexture texture) {
            this(channel, texture, 0);
        }
    }
}
