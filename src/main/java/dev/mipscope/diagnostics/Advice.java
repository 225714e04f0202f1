package dev.mipscope.diagnostics;

import dev.mipscope.config.Config;
import dev.mipscope.config.MinMagFilter;
import dev.mipscope.config.Settings;
import dev.mipscope.console.command.LineParser;
import dev.mipscope.console.text.Formats;
import dev.mipscope.streaming.TexturePolicy;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.plan.UseEstimate;
import java.util.ArrayList;
import java.util.List;

/** Puts the limit that binds a texture into words, with the commands that would lift it. */
final class Advice {
    private final TextureFacts facts;
    private final TextureStatus status;
    private final Decision decision;
    private final TexturePolicy policy;
    private final Config config;
    private final long untrackedUsers;
    private final Holders holders;
    private final String resident;
    private final Cures cures;
    private final String text;

    Advice(TextureFacts facts, Config config, long untrackedUsers, Holders holders) {
        this.holders = holders;
        this.facts = facts;
        this.status = facts.status();
        this.decision = status.decision();
        this.policy = status.policy();
        this.config = config;
        this.untrackedUsers = untrackedUsers;
        this.resident = facts.size(status.residentMips());
        this.cures = new Cures(status);
        this.text = pixels() + limit() + new Surplus(facts, cures).text();
    }

    String text() {
        return text;
    }

    /** The commands that the text names, each whole, to be copied. */
    List<String> commands() {
        return cures.commands();
    }

    private String pixels() {
        if (!status.isMeasured() || status.isUnreadable()) {
            return "";
        }
        return status.pixels()
                .map(use -> use.blurryPixels() == 0
                        ? (status.measuredMips() > status.residentMips() ? "" : "No pixel lacks a mip of it. ")
                        : "It is blurry on " + use.blurryPixels() + " of its " + Formats.count(use.pixels(), "pixel")
                                + ", which would read up to " + facts.size(status.measuredMips()) + ". ")
                .orElse("No pixel shows it now. ");
    }

    /** The pixels read more than it wants, so a setting has told the streamer not to mind them. */
    private String heldBack() {
        if (!config.get(Settings.USE_MEASURED_DEMAND)) {
            return "The estimate asks for only " + facts.size(decision.wantedMips())
                    + ", and measured demand is off: type " + cures.command("Set UseMeasuredDemand True") + ".";
        }
        List<String> steps = new ArrayList<>();
        double boost = config.get(Settings.STREAMING_BOOST);
        if (boost < 1) {
            steps.add("StreamingBoost is " + Formats.number(boost) + ", so type "
                    + cures.command("Set StreamingBoost 1"));
        }
        facts.instances().stream()
                .map(TextureStatus.Instance::object)
                .filter(object -> object.options().streamingDistanceMultiplier() < 1)
                .findFirst()
                .ifPresent(object -> steps.add("the StreamingDistanceMultiplier of " + object.name() + " is "
                        + Formats.number(object.options().streamingDistanceMultiplier()) + ", so type "
                        + cures.command(
                                "SetObject " + LineParser.quote(object.name()) + " StreamingDistanceMultiplier 1")));
        return "It is told to want less than they read: "
                + (steps.isEmpty() ? "a boost below 1 is in force" : String.join(", and ", steps)) + ".";
    }

    private String limit() {
        return switch (status.limit()) {
            case NONE ->
                "Every mip is resident, up to " + resident + ", so streaming holds nothing back." + filtering();
            case SOURCE_RESOLUTION ->
                "Every mip is resident, but " + need() + " and the source is only " + resident
                        + ": use a larger image, or repeat it more often across the surface." + filtering();
            case DISTANCE ->
                status.measuredMips() > status.residentMips()
                        ? heldBack()
                        : facts.neediest()
                                .filter(use -> use.estimate().neededTexels() > 0)
                                .map(this::distance)
                                .orElseGet(this::unwanted);
            case BUDGET -> budget();
            case LOADING -> loading();
            case PAUSED ->
                "It would have " + facts.size(decision.targetMips()) + ", but streaming is paused: type "
                        + cures.command("PauseStreaming off") + ".";
            case LOD_BIAS -> "LODBias stops it at " + resident + capRemark() + ": " + lodBias() + ".";
            case CINEMATIC ->
                "It stops at " + resident + capRemark() + ", as its larger mips are kept for cinematics: type "
                        + cures.command("ForceMipsResident " + LineParser.quote(status.name()) + " 30 -cinematic")
                        + " for a close-up, or " + cures.setTexture("NumCinematicMipLevels 0")
                        + " to stream them always.";
            case MAX_LOD_SIZE ->
                "MaxLODSize=" + policy.group().maxLodSize() + " of its group (" + groupSource("MaxLODSize")
                        + ") stops it at "
                        + resident + capRemark() + ": raise it with "
                        + cures.setGroup("MaxLODSize "
                                + Math.max(
                                        status.chain().width(), status.chain().height())) + ".";
            case MAX_TEXTURE_MIP_COUNT ->
                "MaxTextureMipCount=" + config.get(Settings.MAX_TEXTURE_MIP_COUNT) + " ("
                        + config.source(Settings.MAX_TEXTURE_MIP_COUNT) + ") stops it at " + resident + capRemark()
                        + ": raise it with "
                        + cures.command(
                                "Set MaxTextureMipCount " + status.chain().mipCount()) + ".";
            case READ_ERROR ->
                "Its mips cannot be read (" + status.faultMessage().replaceFirst("\\.$", "") + "): "
                        + (status.isUnreadable()
                                ? "mend the file and open the scene again."
                                : "put the same file back and type " + cures.command("ReloadConfig")
                                        + ", or open the scene again.");
            case OUT_OF_MEMORY -> outOfMemory();
        };
    }

    private String distance(TextureStatus.Instance use) {
        UseEstimate estimate = use.estimate();
        double residentSide = Math.scalb(
                policy.rules().sideTexels(),
                status.residentMips() - status.chain().mipCount());
        double closer = residentSide / estimate.neededTexels();
        double multiplier = use.object().options().streamingDistanceMultiplier()
                * Math.scalb(1.0, Math.getExponent(closer * 1.001) + 1);
        String cure = multiplier > 1000
                ? cures.setTexture("bForceMipStreaming True")
                : cures.command("SetObject " + LineParser.quote(use.object().name()) + " StreamingDistanceMultiplier "
                        + Formats.number(multiplier));
        return "It has what the view calls for: " + need() + " and " + resident
                + " is resident. For the next mip, move within "
                + TextureTables.length(estimate.distance() / closer) + " of "
                + use.object().name() + " (now "
                + TextureTables.length(estimate.distance()) + "), or type " + cure + "." + filtering();
    }

    private String unwanted() {
        String why;
        if (!facts.instances().isEmpty()) {
            why = "each use has a texel factor, a multiplier or a boost of 0";
        } else if (untrackedUsers > 0) {
            why = "the objects that use it are hidden, or untracked and out of sight";
        } else if (status.streamType() == StreamType.ORPHANED) {
            why = "its last object is gone, and it only keeps what it has for another "
                    + Formats.decimal(decision.secondsLeft(), 1) + " s";
        } else {
            why = "no object uses it and no effect has drawn it in the last 90 s";
        }
        return "Nothing asks for more than " + resident + ": " + why + ". To load it anyway, type "
                + cures.setTexture("bForceMipStreaming True") + ".";
    }

    private String budget() {
        String lack = "It wants " + facts.size(decision.wantedMips()) + ", but the " + poolSize() + " pool leaves it "
                + facts.size(decision.targetMips());
        if (decision.forced()) {
            return lack + ", as the forced and prestreamed textures alone do not fit: type " + raisePool()
                    + ", or force fewer." + holders.sentence(status);
        }
        String why;
        String gain = "cure that";
        if (status.blurryPixels() == 0 && status.pixels().isPresent()) {
            gain = "hold the rest";
            why = ", which only matters once the view changes";
        } else {
            why = status.isInSight()
                    ? " after mips that are needed more"
                    : ", as it is out of sight and gives way first";
        }
        return lack + why + ". " + Formats.number(moreMb()) + " MB more would " + gain + ": type " + raisePool()
                + ", or put it first with " + cures.setTexture("bForceMipStreaming True") + "."
                + holders.sentence(status);
    }

    private String loading() {
        double diskMbps = config.get(Settings.SIMULATED_DISK_MBPS);
        return facts.size(decision.targetMips())
                + (status.loadingMips() > 0 ? " is being read" : " is waiting its turn")
                + ": wait a moment, or type " + cures.command("StreamAllResources") + "."
                + (diskMbps > 0 ? " SimulatedDiskMBps=" + Formats.number(diskMbps) + " is slowing the reads." : "");
    }

    private String outOfMemory() {
        if (status.fault().isPresent()) {
            return "The pool had room but " + status.faultMessage()
                    + ": lower PoolSize to what the GPU has. It is tried again every few seconds.";
        }
        return "The " + poolSize() + " pool has no room for the "
                + facts.size(policy.rules().floorMips())
                + " that must stay resident: type " + raisePool()
                + (policy.options().neverStream()
                        ? ", or let it stream with " + cures.setTexture("NeverStream False") + "."
                        : ".");
    }

    private String lodBias() {
        List<String> steps = new ArrayList<>();
        if (policy.options().lodBias() > 0) {
            steps.add("its own is " + policy.options().lodBias() + " (" + config.textureSource(status.name(), "LODBias")
                    + "), so type " + cures.setTexture("LODBias 0"));
        }
        if (policy.group().lodBias() > 0) {
            steps.add("its group's is " + policy.group().lodBias() + " (" + groupSource("LODBias") + "), so type "
                    + cures.setGroup("LODBias 0"));
        }
        if (config.get(Settings.GLOBAL_LOD_BIAS) > 0) {
            steps.add("the global one is " + config.get(Settings.GLOBAL_LOD_BIAS) + " ("
                    + config.source(Settings.GLOBAL_LOD_BIAS) + "), so type " + cures.command("Set GlobalLODBias 0"));
        }
        return String.join(", and ", steps);
    }

    private String capRemark() {
        int calledFor = status.pixels().isPresent() ? status.measuredMips() : decision.estimatedMips();
        if (calledFor > status.residentMips()) {
            return ", where the view calls for " + facts.size(calledFor);
        }
        return status.streamType() == StreamType.STATIC || status.streamType() == StreamType.DYNAMIC
                ? ", though this view calls for no more"
                : "";
    }

    private String need() {
        if (status.pixels().isPresent()) {
            double side = policy.rules().sideTexels()
                    / status.pixels()
                            .get()
                            .texelsPerPixel(status.chain(), status.chain().mipCount());
            return "its pixels need up to " + Math.max(1, Math.round(side)) + " texels across,";
        }
        return Float.isInfinite(decision.neededTexels())
                ? "the eye is within the bounds of a surface that uses it,"
                : "its nearest use needs about " + TextureTables.length(decision.neededTexels()) + " texels across,";
    }

    /** For a texture that streaming does not hold back, and that may look blurry all the same. */
    private String filtering() {
        if (policy.anisotropy() > 1) {
            return "";
        }
        String cure = policy.group().minMagFilter() == MinMagFilter.ANISO
                ? cures.command("Set MaxAnisotropy 8")
                : cures.setGroup("MinMagFilter aniso");
        return " If it is blurry at a slant, the cause is filtering, as anisotropy is off: type " + cure + ".";
    }

    /** What PoolSize lacks, for the limit Budget. */
    double moreMb() {
        return Math.round((curingPoolMb() - config.get(Settings.POOL_SIZE)) * 1000) / 1000.0;
    }

    private long curingPoolMb() {
        return PoolAdvice.poolMbFor(facts.curingBytes(), config);
    }

    private String raisePool() {
        return cures.command("Set PoolSize " + curingPoolMb());
    }

    private String poolSize() {
        return Formats.number(config.get(Settings.POOL_SIZE)) + " MB";
    }

    private String groupSource(String field) {
        return config.groupSource(policy.group().name(), field);
    }
}
