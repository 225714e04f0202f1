package dev.mipscope.diagnostics.explain;

import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.explain.CureTrials.Cure;
import dev.mipscope.diagnostics.explain.SettingCauses.LimitCause;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.status.PixelUse;
import java.util.List;

/**
 * The paragraph in which InvestigateTexture explains a texture's limit, which is what keeps its next larger mip out. If
 * pixels may lack mips of the texture, it also advises cures for that limit. Further limits can lie behind the first,
 * and {@link CombinedCure} covers them all together.
 */
final class Advice {
    private final InvestigatedTexture subject;
    private final TextureFacts facts;
    private final TextureStatus status;
    private final Decision decision;
    private final CureAdvisor cures;
    private final Config config;
    private final LargestResidents largestResidents;
    private final String text;

    /** {@code untrackedUsers} counts the objects that use the texture and that the planner does not track. */
    Advice(InvestigatedTexture subject, long untrackedUsers, LargestResidents largestResidents) {
        this.subject = subject;
        this.facts = subject.facts();
        this.status = subject.status();
        this.decision = status.decision();
        this.cures = subject.cures();
        this.config = subject.config();
        this.largestResidents = largestResidents;
        this.text = pixels() + limit(untrackedUsers) + compression() + new ExcessDemand(subject).text();
    }

    String text() {
        return text;
    }

    /** Returns the commands that the text names, each complete so that it can be copied. */
    List<String> commands() {
        return cures.commands();
    }

    /** Returns how many MB PoolSize lacks, for a texture whose limit is Budget. */
    double moreMb() {
        return Math.round((curingPoolMb() - config.get(Settings.POOL_SIZE)) * 1000) / 1000.0;
    }

    private String pixels() {
        if (!status.isMeasured() || status.isUnreadable()) {
            return "";
        }
        PixelUse use = status.pixels().orElse(null);
        if (use == null) {
            return "No pixel shows it now. ";
        } else if (use.blurryPixels() == 0) {
            return facts.isKnownSharp() ? "No pixel lacks a mip of it. " : "";
        }
        return "It is blurry on " + use.blurryPixels() + " of its " + Formats.count(use.pixels(), "pixel")
                + ", which would read up to " + facts.size(status.measuredMips()) + ". ";
    }

    private String limit(long untrackedUsers) {
        String resident = facts.residentSize();
        return switch (status.limit()) {
            case NONE, COMPRESSION ->
                "Every mip is resident, up to " + resident + ", so streaming holds nothing back."
                        + facts.anisotropyRemark();
            case SOURCE_RESOLUTION ->
                "Every mip is resident, but " + facts.needClause() + " and the source is only " + resident
                        + ": use a larger image, or repeat it more often across the surface."
                        + facts.anisotropyRemark();
            case DISTANCE -> new DistanceAdvice(subject).text(untrackedUsers);
            case BUDGET -> budget();
            case LOADING -> loading();
            case PAUSED ->
                "It would have " + facts.size(decision.targetMips()) + ", but streaming is paused"
                        + (facts.isKnownSharp() ? "" : ": type " + cures.command("PauseStreaming off")) + ".";
            case LOD_BIAS -> lodBias();
            case CINEMATIC -> cinematic();
            case MAX_LOD_SIZE, MAX_TEXTURE_MIP_COUNT -> {
                LimitCause cause = subject.settings().cap(status.limit());
                yield cause.reason() + " stops it at " + resident + capRemark() + "." + lift(cause.steps());
            }
            case READ_ERROR ->
                "Its mips cannot be read (" + facts.faultClause() + "): "
                        + "mend the file if it needs it, and type " + cures.command("ReloadConfig")
                        + " to open it afresh.";
            case OUT_OF_MEMORY -> outOfMemory();
        };
    }

    private String compression() {
        if (Health.of(facts) != Health.BLOCKY) {
            return "";
        }
        LimitCause cause = subject.settings().compression();
        long poolMb = cures.poolMbToAdd(facts.recompressionBytes());
        String room =
                poolMb == 0 ? "" : cures.command(CureAdvisor.poolSize(poolMb).line()) + " and then ";
        return " What looks bad is compression: " + cause.reason() + ". Type " + room
                + cures.command(cause.steps().get(0).line()) + ", which adds "
                + Formats.megabytes(facts.recompressionBytes()) + ".";
    }

    private String lift(List<Cure> steps) {
        return facts.isKnownSharp() || steps.isEmpty() ? "" : cures.lift("Type", steps);
    }

    private String budget() {
        String lack = "It wants " + facts.size(decision.wantedMips()) + ", but the " + poolSize() + " pool leaves it "
                + facts.size(decision.targetMips());
        if (facts.isKnownSharp()) {
            return lack + ", which only matters once the view changes.";
        }
        String raise = cures.raisePool(Formats.number(moreMb()) + " MB more would cure that: type", curingPoolMb());
        if (decision.forced()) {
            return lack + ", as the forced and prestreamed textures alone do not fit." + raise
                    + largestResidents.sentence(status);
        }
        return lack
                + (status.isInSight()
                        ? " after mips that are needed more."
                        : ", as it is out of sight and gives way first.")
                + raise
                + (facts.mayBeOnScreen() ? cures.putFirst("Or put it first with", cures.force()) : "")
                + largestResidents.sentence(status);
    }

    private String loading() {
        double diskMbps = config.get(Settings.SIMULATED_DISK_MBPS);
        return facts.size(decision.targetMips())
                + (status.loadingMips() > 0 ? " is being read" : " is waiting its turn")
                + (facts.isKnownSharp() ? "" : ": wait a moment, or type " + cures.command("StreamAllResources")) + "."
                + (diskMbps > 0 ? " SimulatedDiskMBps=" + Formats.number(diskMbps) + " is slowing the reads." : "");
    }

    private String outOfMemory() {
        if (status.fault().isPresent()) {
            return "The pool had room but " + status.faultMessage()
                    + ": lower PoolSize to what the GPU has. It is tried again every few seconds.";
        }
        return "The " + poolSize() + " pool has no room for the "
                + facts.size(status.policy().rules().fullTailMips()) + " that must stay resident."
                + cures.raisePool("Type", curingPoolMb())
                + (status.policy().options().neverStream()
                        ? cures.instead("Or let it stream with", cures.setTexture("NeverStream", "False"))
                        : "");
    }

    private String lodBias() {
        LimitCause cause = subject.settings().cap(Limit.LOD_BIAS);
        return "LODBias stops it at " + facts.residentSize() + capRemark() + ": " + cause.reason() + "."
                + lift(cause.steps());
    }

    private String cinematic() {
        String why =
                "It stops at " + facts.residentSize() + capRemark() + ", as its larger mips are kept for cinematics.";
        if (facts.isKnownSharp()) {
            return why;
        }
        return why
                + cures.putFirst("For a close-up, type", cures.timer("ForceMipsResident", "30 -cinematic", true))
                + cures.lift(
                        "To stream them always, type",
                        subject.settings().cap(Limit.CINEMATIC).steps());
    }

    /** Returns a clause that says whether the view calls for more than a cap allows. */
    private String capRemark() {
        int calledFor = status.pixels().isPresent() ? status.measuredMips() : decision.estimatedMips();
        if (calledFor > status.residentMips()) {
            return ", where the view calls for " + facts.size(calledFor);
        }
        return status.streamType() == StreamType.STATIC || status.streamType() == StreamType.DYNAMIC
                ? ", though this view calls for no more"
                : "";
    }

    private long curingPoolMb() {
        return cures.curingPoolMb(facts.neededBudgetBytes());
    }

    private String poolSize() {
        return Formats.number(config.get(Settings.POOL_SIZE)) + " MB";
    }
}
