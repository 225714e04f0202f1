package dev.mipscope.diagnostics.explain;

import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.explain.CureTrials.Cure;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.policy.TexturePolicy;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * The part of the {@link Advice} that says why a texture wants more than the views call for, and what would end that.
 */
final class ExcessDemand {
    private final TextureFacts facts;
    private final TextureStatus status;
    private final Decision decision;
    private final TexturePolicy policy;
    private final CureAdvisor cures;
    private final Config config;
    private final Predicate<PlacedObject> askedAbout;

    ExcessDemand(InvestigatedTexture subject) {
        this.facts = subject.facts();
        this.status = subject.status();
        this.decision = status.decision();
        this.policy = status.policy();
        this.cures = subject.cures();
        this.config = subject.config();
        this.askedAbout = subject.askedAbout();
    }

    /** Returns sentences that each start with a space, or an empty text. */
    String text() {
        return sharing() + wantsAll();
    }

    /** Says what it costs that an untracked effect shares a texture with tracked geometry. */
    private String sharing() {
        if (facts.instances().isEmpty() || facts.untrackedCostBytes() == 0) {
            return "";
        }
        return " Something untracked, such as a particle or a spawned decal, shares it, which costs "
                + Formats.megabytes(facts.untrackedCostBytes()) + ": it wants " + facts.size(decision.wantedMips())
                + " until 90 s after that was last drawn, where the tracked geometry needs "
                + facts.size(facts.trackedMips())
                + ". Give the effect a smaller texture of its own.";
    }

    /** Says which force or setting makes the texture want more than the views call for. */
    private String wantsAll() {
        boolean all = decision.forced() || (status.streams() && policy.rules().wantsAll());
        if (!all || decision.wantedMips() <= Math.max(facts.trackedMips(), decision.visibleMips())) {
            return "";
        }
        return " It wants every allowed mip, wherever the view is, as " + whyAll() + ".";
    }

    private String whyAll() {
        Optional<PlacedObject> forcer = facts.instances().stream()
                .map(TextureStatus.Instance::object)
                .filter(object -> object.options().forceMipStreaming())
                .findFirst();
        if (!decision.forced() && config.get(Settings.USE_TEXTURE_STREAMING)) {
            return Settings.FULLY_LOAD_USED.key() + " is on"
                    + endedBy(CureAdvisor.set(Settings.FULLY_LOAD_USED, "False"));
        } else if (!decision.forced()) {
            return "streaming is off" + endedBy(CureAdvisor.set(Settings.USE_TEXTURE_STREAMING, "True"));
        } else if (policy.options().forceResident()) {
            return "its own flag forces it" + endedBy(cures.setTexture("bForceMipStreaming", "False"));
        } else if (policy.isAlwaysForced()) {
            // A sky belongs in that group, so only a texture that the user has put there is advised to leave it.
            return "it is in the Skybox group"
                    + (policy.options().group().isPresent() ? endedBy(cures.setTexture("LODGroup", "World")) : "");
        } else if (forcer.isPresent()) {
            return forcer.get().name() + " forces it"
                    + (askedAbout.test(forcer.get())
                            ? endedBy(cures.setObject(forcer.get(), "bForceMipStreaming", "False"))
                            : "");
        } else if (Double.isInfinite(status.forcedSecondsLeft())) {
            return "an untracked object with bForceMipStreaming uses it";
        }
        return policy.rules().force() == Force.PRESTREAMED
                ? "it is prestreamed" + endedBy(cures.timer("PrestreamTextures", "0", /* forces= */ false))
                : "a timer forces it" + endedBy(cures.timer("ForceMipsResident", "0", /* forces= */ false));
    }

    private String endedBy(Cure cure) {
        return cures.saving(cure).map(line -> ": " + line + " ends that").orElse("");
    }
}
