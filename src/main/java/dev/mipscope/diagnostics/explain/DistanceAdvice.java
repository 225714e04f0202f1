package dev.mipscope.diagnostics.explain;

import dev.mipscope.config.Settings;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.explain.CureTrials.Cure;
import dev.mipscope.diagnostics.explain.SettingCauses.LimitCause;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.plan.Plan.UseEstimate;
import dev.mipscope.streaming.plan.StreamType;
import java.util.List;
import java.util.Optional;

/** The part of the {@link Advice} on a texture whose limit is Distance: it has every mip that it wants. */
final class DistanceAdvice {
    private static final double LARGEST_MULTIPLIER = 1000;

    private final InvestigatedTexture subject;
    private final TextureFacts facts;
    private final TextureStatus status;
    private final CureAdvisor cures;

    DistanceAdvice(InvestigatedTexture subject) {
        this.subject = subject;
        this.facts = subject.facts();
        this.status = subject.status();
        this.cures = subject.cures();
    }

    /** {@code untrackedUsers} counts the objects that use the texture and that the planner does not track. */
    String text(long untrackedUsers) {
        if (status.measuredMips() > status.residentMips()) {
            return heldBack();
        }
        if (facts.neediest().filter(DistanceAdvice::needsTexels).isEmpty() && !facts.isKnownSharp()) {
            return unwanted(untrackedUsers);
        }
        Optional<TextureStatus.Instance> neediest = facts.instances().stream()
                .filter(use -> subject.askedAbout().test(use.object()) && needsTexels(use))
                .findFirst();
        return "It has what the view calls for: " + facts.needClause() + " and " + facts.residentSize()
                + " is resident."
                + (facts.isKnownSharp() ? "" : neediest.map(this::nextMip).orElse("")) + facts.anisotropyRemark();
    }

    /** Names the setting or multiplier that makes the texture want fewer mips than its pixels read. */
    private String heldBack() {
        LimitCause cause = subject.settings().heldBack();
        String lead = subject.config().get(Settings.USE_MEASURED_DEMAND)
                ? "It is told to want less than they read: "
                : "The estimate asks for only " + facts.size(status.decision().wantedMips()) + ", and ";
        return lead + cause.reason() + "." + (cause.steps().isEmpty() ? "" : cures.lift("Type", cause.steps()));
    }

    /**
     * Says how near the camera must come for the next mip to be wanted. If no pixels were counted to confirm the
     * estimate, it also offers a multiplier that corrects it.
     */
    private String nextMip(TextureStatus.Instance use) {
        UseEstimate estimate = use.estimate();
        int absentMips = status.chain().mipCount() - status.residentMips();
        double residentSide = Math.scalb(status.policy().rules().sideTexels(), -absentMips);
        double timesCloser = residentSide / estimate.neededTexels();
        double nextPowerOfTwo = Math.scalb(1.0, Math.getExponent(timesCloser * 1.001) + 1);
        double multiplier = use.object().options().streamingDistanceMultiplier() * nextPowerOfTwo;
        String where = " The next mip is wanted within " + TextureTables.length(estimate.distance() / timesCloser)
                + " of " + use.object().name() + " (now " + TextureTables.length(estimate.distance()) + ").";
        if (!isDrawnUncounted() || multiplier > LARGEST_MULTIPLIER) {
            return where;
        }
        Cure step = cures.setObject(use.object(), "StreamingDistanceMultiplier", Formats.number(multiplier));
        return where + cures.lift("No pixels were counted. If it looks blurry all the same, type", List.of(step));
    }

    /** Says why no use asks for any of the texture's mips. */
    private String unwanted(long untrackedUsers) {
        String why;
        if (!facts.instances().isEmpty()) {
            why = "each use has a texel factor, a multiplier or a boost of 0";
        } else if (untrackedUsers > 0) {
            why = "the objects that use it are hidden, or untracked and out of sight";
        } else if (status.streamType() == StreamType.ORPHANED) {
            why = "its last object is gone, and it only keeps what it has for another "
                    + Formats.decimal(status.decision().secondsLeft(), 1) + " s";
        } else {
            why = "no object uses it and no effect has drawn it in the last 90 s";
        }
        return "Nothing asks for more than " + facts.residentSize() + ": " + why + "."
                + (isDrawnUncounted() ? cures.putFirst("To load it anyway, type", cures.force()) : "");
    }

    private boolean isDrawnUncounted() {
        return !status.isMeasured() && status.isInSight();
    }

    private static boolean needsTexels(TextureStatus.Instance use) {
        return use.estimate().neededTexels() > 0;
    }
}
