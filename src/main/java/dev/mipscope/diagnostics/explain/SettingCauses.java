package dev.mipscope.diagnostics.explain;

import dev.mipscope.base.EnumWords;
import dev.mipscope.config.Config;
import dev.mipscope.config.Setting;
import dev.mipscope.config.Settings;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.explain.CureTrials.Cure;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.policy.TexturePolicy;
import dev.mipscope.texture.CompressionError;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Names the settings that keep mips from one texture, where they were set, and the steps that undo them. */
final class SettingCauses {
    private static final int MOST_OBJECTS_NAMED = 4;

    /** One limit on a texture. {@code reason} is a clause without a full stop. */
    record LimitCause(Limit limit, String reason, List<Cure> steps) {}

    private final TextureFacts facts;
    private final TextureStatus status;
    private final TexturePolicy policy;
    private final CureAdvisor cures;
    private final Config config;
    private final Predicate<PlacedObject> askedAbout;

    SettingCauses(InvestigatedTexture subject) {
        this.facts = subject.facts();
        this.status = subject.status();
        this.policy = status.policy();
        this.cures = subject.cures();
        this.config = subject.config();
        this.askedAbout = subject.askedAbout();
    }

    /** Explains one of the limits that {@link TexturePolicy#cap} returns. */
    LimitCause cap(Limit cap) {
        return switch (cap) {
            case LOD_BIAS -> lodBias();
            case MAX_LOD_SIZE -> maxLodSize();
            case MAX_TEXTURE_MIP_COUNT -> maxMipCount();
            case CINEMATIC ->
                new LimitCause(
                        cap,
                        "its larger mips are kept for cinematics",
                        List.of(cures.setTexture("NumCinematicMipLevels", "0")));
            default -> throw new IllegalArgumentException("cap=" + cap);
        };
    }

    /** Explains why the texture wants fewer mips than its pixels read. */
    LimitCause heldBack() {
        List<String> reasons = new ArrayList<>();
        List<Cure> steps = new ArrayList<>();
        if (!config.get(Settings.USE_MEASURED_DEMAND)) {
            reasons.add("measured demand is off");
            steps.add(CureAdvisor.set(Settings.USE_MEASURED_DEMAND, "True"));
        }
        double boost = config.get(Settings.STREAMING_BOOST);
        if (boost < 1) {
            reasons.add("StreamingBoost is " + Formats.number(boost));
            steps.add(CureAdvisor.set(Settings.STREAMING_BOOST, "1"));
        }
        if (config.get(Settings.MAX_SCREEN_SIZE) > 0) {
            reasons.add(Settings.MAX_SCREEN_SIZE.key() + " is " + config.get(Settings.MAX_SCREEN_SIZE));
            steps.add(CureAdvisor.set(Settings.MAX_SCREEN_SIZE, "0"));
        }
        facts.instances().stream()
                .map(TextureStatus.Instance::object)
                .filter(object -> askedAbout.test(object) && object.options().streamingDistanceMultiplier() < 1)
                .distinct()
                .limit(MOST_OBJECTS_NAMED)
                .forEach(object -> {
                    reasons.add("the StreamingDistanceMultiplier of " + object.name() + " is "
                            + Formats.number(object.options().streamingDistanceMultiplier()));
                    steps.add(cures.setObject(object, "StreamingDistanceMultiplier", "1"));
                });
        return new LimitCause(
                Limit.DISTANCE,
                reasons.isEmpty() ? "a boost or a multiplier below 1 is in force" : String.join(", and ", reasons),
                steps);
    }

    /** Explains a compression error that is visible. */
    LimitCause compression() {
        String finer = EnumWords.of(facts.finerCompression());
        double psnrDb = status.compressionError().orElseThrow().psnrDb();
        return new LimitCause(
                Limit.COMPRESSION,
                "it scores " + Formats.decimal(psnrDb, 1) + " dB against its image, and errors show below "
                        + CompressionError.VISIBLE_BELOW_DB + " dB",
                List.of(cures.setTexture(Settings.TEXTURE_COMPRESSION.key(), finer)));
    }

    private LimitCause maxMipCount() {
        Setting<Integer> setting = Settings.MAX_TEXTURE_MIP_COUNT;
        return new LimitCause(
                Limit.MAX_TEXTURE_MIP_COUNT,
                "MaxTextureMipCount=" + config.get(setting) + " (" + config.source(setting) + ")",
                List.of(CureAdvisor.set(
                        setting, Integer.toString(status.chain().completed().mipCount()))));
    }

    private LimitCause maxLodSize() {
        int side = Math.max(status.chain().width(), status.chain().height());
        List<String> reasons = new ArrayList<>();
        List<Cure> steps = new ArrayList<>();
        if (policy.options().maxLodSize() < side) {
            reasons.add("MaxLODSize=" + policy.options().maxLodSize() + " of its own ("
                    + config.textureSource(status.name(), "MaxLODSize") + ")");
            steps.add(cures.setTexture("MaxLODSize", Integer.toString(side)));
        }
        if (policy.group().maxLodSize() < side) {
            reasons.add(
                    "MaxLODSize=" + policy.group().maxLodSize() + " of its group (" + groupSource("MaxLODSize") + ")");
            steps.add(cures.setGroup("MaxLODSize", Integer.toString(side)));
        }
        return new LimitCause(Limit.MAX_LOD_SIZE, String.join(", and ", reasons), steps);
    }

    private LimitCause lodBias() {
        List<String> reasons = new ArrayList<>();
        List<Cure> steps = new ArrayList<>();
        if (policy.options().lodBias() > 0) {
            reasons.add("its own is " + policy.options().lodBias() + " ("
                    + config.textureSource(status.name(), "LODBias") + ")");
            steps.add(cures.setTexture("LODBias", "0"));
        }
        if (policy.group().lodBias() > 0) {
            reasons.add("its group's is " + policy.group().lodBias() + " (" + groupSource("LODBias") + ")");
            steps.add(cures.setGroup("LODBias", "0"));
        }
        if (config.get(Settings.GLOBAL_LOD_BIAS) > 0) {
            reasons.add("the global one is " + config.get(Settings.GLOBAL_LOD_BIAS) + " ("
                    + config.source(Settings.GLOBAL_LOD_BIAS) + ")");
            steps.add(CureAdvisor.set(Settings.GLOBAL_LOD_BIAS, "0"));
        }
        if (config.fixedMipBias() > 0) {
            reasons.add(Settings.MIP_BIAS.key() + " is a fixed " + config.fixedMipBias() + " ("
                    + config.source(Settings.MIP_BIAS) + ")");
            steps.add(CureAdvisor.set(Settings.PER_TEXTURE_BIAS, "True"));
        }
        return new LimitCause(Limit.LOD_BIAS, String.join(", and ", reasons), steps);
    }

    private String groupSource(String field) {
        return config.groupSource(policy.group().name(), field);
    }
}
