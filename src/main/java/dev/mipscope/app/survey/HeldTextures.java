package dev.mipscope.app.survey;

import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.measure.CountedTexture;
import java.util.Set;

/** Forces one set of textures at a time to be resident, whatever the viewer's own camera sees. */
final class HeldTextures {
    private final Streamer streamer;
    private Set<ManagedTexture> held = Set.of();

    HeldTextures(Streamer streamer) {
        this.streamer = streamer;
    }

    /**
     * Forces these textures in place of the previous set, and blocks until all their mips that fit the pool are
     * resident.
     */
    void streamIn(Set<ManagedTexture> textures) {
        textures.forEach(texture -> streamer.inventory().forces().hold(texture, true));
        release();
        held = textures;
        streamer.measuring().setSampleSuffices(true);
        try {
            streamer.withoutSimulatedDisk(() -> streamer.settle(Double.POSITIVE_INFINITY, () -> false));
        } finally {
            streamer.measuring().setSampleSuffices(false);
        }
    }

    void release() {
        held.stream()
                .filter(texture -> texture.plannerId() != CountedTexture.REMOVED)
                .forEach(texture -> streamer.inventory().forces().hold(texture, false));
        held = Set.of();
    }
}
