package dev.mipscope.diagnostics.explain;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.diagnostics.explain.SettingCauses.LimitCause;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.Plan.ViewEstimate;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.status.PixelUse;
import dev.mipscope.texture.CompressionError;
import java.util.List;
import java.util.Optional;

/**
 * All that InvestigateTexture has found out about one texture.
 *
 * @param label the texture's name for people. If it includes a material, that is the material of an object that was
 *     asked about
 * @param views what the distance estimate wants from each viewpoint
 * @param advice the explanation of the texture's first limit
 * @param cure all its limits, and the commands that lift them
 */
record Diagnosis(String label, TextureFacts facts, List<ViewEstimate> views, Advice advice, CombinedCure cure) {
    Health health() {
        return Health.of(facts);
    }

    List<LimitCause> causes() {
        return cure.causes();
    }

    JsonFields fields(LargestResidents largestResidents) {
        TextureStatus status = facts.status();
        Optional<CompressionError> error = status.compressionError().filter(unused -> !status.isUnreadable());
        boolean lacksRoom = status.limit() == Limit.BUDGET;
        return facts.fields()
                .put("advice", advice.text())
                .put("commands", advice.commands())
                .put("untrackedCostBytes", facts.untrackedCostBytes())
                .putEach("views", views, this::fields)
                .put("estimatedMips", facts.zeroIfUnreadable(status.decision().estimatedMips()))
                .put("measuredMips", status.pixels().isPresent() ? facts.zeroIfUnreadable(status.measuredMips()) : null)
                .put("predictedMips", status.decision().predictedMips())
                .put("mipsLoadedByPrediction", status.mipsLoadedByPrediction())
                .put("texelsPerPixel", facts.texelsPerPixel())
                .put("pixels", status.pixels().map(PixelUse::pixels))
                .put("blurryPixels", status.pixels().map(PixelUse::blurryPixels))
                .put("targetMips", status.decision().targetMips())
                .put("anisotropy", status.policy().anisotropy())
                .putEach("instances", facts.instances(), this::fields)
                .put("morePoolMB", lacksRoom ? advice.moreMb() : null)
                .put("holders", lacksRoom ? largestResidents.fields(status) : List.of())
                .put("compressionPsnrDb", error.map(CompressionError::psnrDb).filter(Double::isFinite))
                .put("compressionRmsError", error.map(known -> (double) known.rms()))
                .put("compressionWorstError", error.map(CompressionError::worst))
                .put("verdict", health().toString())
                .putEach(
                        "causes",
                        causes(),
                        cause -> new JsonFields().put("limit", cause.limit()).put("reason", cause.reason()))
                .put("cureAll", cure.commands());
    }

    private JsonFields fields(TextureStatus.Instance use) {
        return new JsonFields()
                .put("object", use.object().name())
                .put("material", use.material())
                .put("slot", use.slot())
                .put("distance", use.estimate().distance())
                .put("texelFactor", use.estimate().texelFactor())
                .put("wantedMips", facts.zeroIfUnreadable(use.estimate().wantedMips()))
                .put("multiplier", use.object().multiplier())
                .put("view", use.estimate().view())
                .put("dynamic", use.object().isDynamic())
                .put("level", use.object().level());
    }

    private JsonFields fields(ViewEstimate estimate) {
        Viewpoint view = estimate.view();
        return new JsonFields()
                .put("name", view.name())
                .put("eye", List.of(view.x(), view.y(), view.z()))
                .put("boost", view.boost())
                .put("wantedMips", facts.zeroIfUnreadable(estimate.wantedMips()));
    }
}
