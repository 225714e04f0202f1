package dev.mipscope.diagnostics.explain;

import dev.mipscope.config.Settings;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.explain.CureTrials.Cure;
import dev.mipscope.diagnostics.explain.SettingCauses.LimitCause;
import dev.mipscope.diagnostics.shared.PoolAdvice;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.policy.TexturePolicy;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Every limit that keeps some textures from the mips that the view needs, and the commands that together lift those
 * limits. One limit can hide another, so each is lifted in a forecast to reveal the next: first the settings' caps,
 * then the settings that lower demand, and then the pool's size. A texture that lacks no mip may still need a
 * compression of higher quality.
 */
final class CombinedCure {
    private final CureTrials trials;
    private final List<LimitCause> causes = new ArrayList<>();
    private final List<Cure> steps = new ArrayList<>();

    /** The commands to type after the settings have been changed, such as StreamAllResources. They get no forecast. */
    private final Set<String> laterCommands = new LinkedHashSet<>();

    /** Whether the investigation had forecasts left for all these textures. If it had not, no commands are advised. */
    private final boolean isTried;

    /** The PoolSize to advise, or 0 if the present one is enough. */
    private long poolMb;

    CombinedCure(List<InvestigatedTexture> subjects, CureTrials trials) {
        this.trials = trials;
        this.isTried = subjects.stream().allMatch(subject -> subject.cures().mayTry());
        List<InvestigatedTexture> lacking = subjects.stream()
                .filter(subject -> Health.of(subject.facts()).lacksMips())
                .toList();
        List<InvestigatedTexture> readable = lacking.stream()
                .filter(subject -> !subject.status().isUnreadable())
                .toList();
        readable.forEach(this::liftCaps);
        if (isTried) {
            readable.forEach(this::releaseDemand);
            readable.forEach(this::makeRoom);
        }
        lacking.forEach(this::resume);
        recompress(subjects.stream()
                .filter(subject -> Health.of(subject.facts()) == Health.BLOCKY)
                .toList());
    }

    List<LimitCause> causes() {
        return causes;
    }

    /** Returns the commands in the order to type them, or none if this investigation has used up its forecasts. */
    List<String> commands() {
        if (!isTried) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        if (poolMb > 0) {
            lines.add(CureAdvisor.poolSize(poolMb).line());
        }
        steps.forEach(step -> lines.add(step.line()));
        lines.addAll(laterCommands);
        return lines;
    }

    private void liftCaps(InvestigatedTexture subject) {
        Set<Limit> lifted = EnumSet.noneOf(Limit.class);
        TexturePolicy policy = trials.policyAfter(steps, subject.texture());
        while (policy.rules().allowedMips() < subject.facts().neededMips() && lifted.add(policy.cap())) {
            add(subject.settings().cap(policy.cap()));
            policy = trials.policyAfter(steps, subject.texture());
        }
    }

    private void releaseDemand(InvestigatedTexture subject) {
        if (trials.after(steps).decision(subject.texture()).wantedMips()
                < subject.status().measuredMips()) {
            add(subject.settings().heldBack());
        }
    }

    private void makeRoom(InvestigatedTexture subject) {
        TextureStatus status = subject.status();
        boolean isShortNow =
                status.fault().isEmpty() && (status.limit() == Limit.BUDGET || status.limit() == Limit.OUT_OF_MEMORY);
        long neededMb = 0;
        if (!steps.isEmpty()) {
            neededMb = subject.cures().poolMbAfter(steps);
        } else if (isShortNow) {
            neededMb = subject.cures().curingPoolMb(subject.facts().neededBudgetBytes());
        }
        if (neededMb > 0) {
            poolMb = Math.max(poolMb, neededMb);
            explain(
                    Limit.BUDGET,
                    "the " + Formats.number(trials.config().get(Settings.POOL_SIZE)) + " MB pool has no room");
        }
    }

    /**
     * Adds a compression of higher quality for each blocky texture. A forecast cannot change a texture's format, so the
     * extra bytes are simply added to the pool.
     */
    private void recompress(List<InvestigatedTexture> blocky) {
        if (blocky.isEmpty()) {
            return;
        }
        blocky.forEach(subject -> add(subject.settings().compression()));
        long extraBytes = blocky.stream()
                .mapToLong(subject -> subject.facts().recompressionBytes())
                .sum();
        poolMb = poolMb > 0
                ? poolMb + PoolAdvice.poolMbFor(extraBytes, trials.config())
                : blocky.get(0).cures().poolMbToAdd(extraBytes);
    }

    /**
     * Adds the causes that keep a texture's planned mips from arriving, with their cures: a fault, a pause, or loads
     * that have not finished.
     */
    private void resume(InvestigatedTexture subject) {
        TextureStatus status = subject.status();
        if (status.fault().isPresent()) {
            explain(status.fault().get(), subject.facts().faultClause());
            if (status.fault().get() == Limit.READ_ERROR) {
                laterCommands.add("ReloadConfig");
            }
        }
        if (status.paused() && !status.isUnreadable()) {
            explain(Limit.PAUSED, "streaming is paused");
            laterCommands.add("PauseStreaming off");
        } else if (status.limit() == Limit.LOADING) {
            explain(Limit.LOADING, "its next mips are on their way");
            laterCommands.add("StreamAllResources");
        }
    }

    private void add(LimitCause cause) {
        causes.add(cause);
        for (Cure step : cause.steps()) {
            if (steps.stream().noneMatch(earlier -> earlier.line().equals(step.line()))) {
                steps.add(step);
            }
        }
    }

    private void explain(Limit limit, String reason) {
        causes.add(new LimitCause(limit, reason, List.of()));
    }
}
