package dev.mipscope.diagnostics.explain;

import dev.mipscope.config.Config;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.TextureStatus;
import java.util.function.Predicate;

/**
 * One texture of an InvestigateTexture command, with all that its advice is made from.
 *
 * @param askedAbout accepts the objects that the advice may name: those pointed at, or all if a texture was named
 */
record InvestigatedTexture(
        ManagedTexture texture,
        TextureFacts facts,
        CureAdvisor cures,
        Config config,
        Predicate<PlacedObject> askedAbout) {
    TextureStatus status() {
        return facts.status();
    }

    SettingCauses settings() {
        return new SettingCauses(this);
    }
}
