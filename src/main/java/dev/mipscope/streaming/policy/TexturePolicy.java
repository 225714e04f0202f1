package dev.mipscope.streaming.policy;

import dev.mipscope.config.Config;
import dev.mipscope.config.MinMagFilter;
import dev.mipscope.config.Settings;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.config.TextureOptions;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.ReservedPoolSpace;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The settings of one texture, resolved from the global keys, its group and its own section.
 *
 * @param cap the setting that withholds the texture's largest mips, or {@link Limit#NONE}
 * @param anisotropy the anisotropy that the estimate and pixel counts assume, whatever the device can draw; 1 is off
 * @param anisotropyIsAuto whether the user has left MaxAnisotropy at Auto
 * @param rules what the planner is told
 */
public record TexturePolicy(
        TextureGroup group,
        TextureOptions options,
        Limit cap,
        Optional<NonStreamingReason> nonStreamingReason,
        int anisotropy,
        boolean anisotropyIsAuto,
        TextureRules rules) {

    private static final int AUTO_ANISOTROPY = 8;
    private static final Set<String> CHARACTER_GROUPS = Set.of("Character", "CharacterNormalMap", "CharacterSpecular");

    /**
     * Resolves the settings of a texture.
     *
     * @param timerForce what the texture's running timers and its objects ask for
     * @param isCinematicIn whether the texture has its cinematic mips on when it is in the named group
     */
    public static TexturePolicy of(
            Config config, String name, TextureSpec spec, Force timerForce, Predicate<String> isCinematicIn) {
        TextureOptions options = config.texture(name);
        TextureGroup group = config.group(options.group().orElse(spec.defaultGroup()));
        MipChain source = spec.source().chain();
        MipChain chain = isUi(group) ? source.largestLevel() : source;
        Force force = isAlwaysForced(group, options) ? Force.FORCED : timerForce;
        boolean cinematic =
                config.get(Settings.USE_ALL_MIPS) || (force != Force.NONE && isCinematicIn.test(group.name()));
        int tailMips = tailMips(config, chain);
        MipRange.Bounds bounds =
                boundsOf(config, group, options, chain, spec.source().isKeptAsPalette() ? chain.mipCount() : tailMips);
        MipRange range = MipRange.withoutCinematicMips(
                chain, bounds, cinematic ? 0 : options.cinematicMips().orElse(spec.defaultCinematicMips()));
        NonStreamingReason reason = whyNotStreaming(spec, group, options, chain, tailMips);
        boolean streams = reason == null;
        int anisotropy = group.minMagFilter() == MinMagFilter.ANISO ? maxAnisotropy(config) : 1;
        TextureRules rules = new TextureRules(
                chain,
                streams ? range.fullTailMips() : range.allowedMips(),
                range.allowedMips(),
                streams,
                !config.get(Settings.USE_TEXTURE_STREAMING) || config.get(Settings.FULLY_LOAD_USED),
                streams ? force : Force.NONE,
                (float) (estimateBoost(config, group) * (anisotropy > 1 ? config.get(Settings.ANISOTROPY_BOOST) : 1)),
                config.get(Settings.STREAMING_BOOST).floatValue());
        return new TexturePolicy(
                group,
                options,
                range.cap(),
                Optional.ofNullable(reason),
                anisotropy,
                config.get(Settings.MAX_ANISOTROPY).isEmpty(),
                rules);
    }

    private static MipRange.Bounds boundsOf(
            Config config, TextureGroup group, TextureOptions options, MipChain chain, int minResidentMips) {
        boolean allMips = config.get(Settings.USE_ALL_MIPS);
        return new MipRange.Bounds(
                config.globalBias() + (allMips ? 0 : group.lodBias() + options.lodBias()),
                group.minLodSize(),
                allMips ? Integer.MAX_VALUE : Math.min(group.maxLodSize(), options.maxLodSize()),
                Math.max(1, config.get(Settings.MAX_TEXTURE_MIP_COUNT) - absentMips(chain)),
                minResidentMips,
                group.numStreamedMips());
    }

    /** Returns how many of a chain's mips MinTextureResidentMipCount keeps resident. */
    private static int tailMips(Config config, MipChain chain) {
        int count = config.get(Settings.MIN_TEXTURE_RESIDENT_MIP_COUNT);
        return mayBePalette(chain, count) ? chain.mipCount() : Math.max(1, count - absentMips(chain));
    }

    /** Returns how many levels a short chain lacks. A limit on the count of mips stands for a size, so they count too. */
    private static int absentMips(MipChain chain) {
        return MipChain.fullMipCount(chain.width(), chain.height()) - chain.mipCount();
    }

    /** Returns why the texture does not stream, or null if it does. */
    private static @Nullable NonStreamingReason whyNotStreaming(
            TextureSpec spec, TextureGroup group, TextureOptions options, MipChain chain, int tailMips) {
        if (spec.source() instanceof UnreadableSource) {
            return NonStreamingReason.UNREADABLE;
        } else if (spec.source() instanceof ReservedPoolSpace) {
            return NonStreamingReason.RESERVED;
        } else if (isUi(group)) {
            return NonStreamingReason.UI_GROUP;
        } else if (options.neverStream()) {
            return NonStreamingReason.NEVER_STREAM;
        } else if (chain.mipCount() == 1) {
            return NonStreamingReason.NO_MIPS;
        } else if (chain.mipCount() <= tailMips) {
            return NonStreamingReason.ALL_TAIL;
        } else if (spec.source().isKeptAsPalette()) {
            return NonStreamingReason.PALETTE;
        }
        return group.numStreamedMips() == 0 ? NonStreamingReason.NO_STREAMED_MIPS : null;
    }

    private static boolean isUi(TextureGroup group) {
        return group.name().equals("UI");
    }

    /** Returns the value of MaxAnisotropy. The device has no say, so that every machine asks for the same mips. */
    public static int maxAnisotropy(Config config) {
        return Math.max(1, config.get(Settings.MAX_ANISOTROPY).orElse(AUTO_ANISOTROPY));
    }

    /** Returns whether the texture's own flag or the Skybox group forces it. */
    public boolean isAlwaysForced() {
        return isAlwaysForced(group, options);
    }

    private static boolean isAlwaysForced(TextureGroup group, TextureOptions options) {
        return options.forceResident() || group.name().equals("Skybox");
    }

    /** Returns whether the texture is in one of the Character groups, which load first and are evicted last. */
    public boolean isCharacter() {
        return CHARACTER_GROUPS.contains(group.name());
    }

    /** Returns whether another policy has the same group, and allows the same mips. */
    public boolean hasSameRange(TexturePolicy other) {
        return group.name().equals(other.group.name())
                && rules.fullTailMips() == other.rules.fullTailMips()
                && rules.allowedMips() == other.rules.allowedMips();
    }

    /** Returns StreamingBoost, times the factor of the texture's group if that has one. */
    private static double estimateBoost(Config config, TextureGroup group) {
        double groupFactor =
                switch (group.name()) {
                    case "Lightmap" -> config.get(Settings.LIGHTMAP_STREAMING_FACTOR);
                    case "Shadowmap" -> config.get(Settings.SHADOWMAP_STREAMING_FACTOR);
                    default -> 1;
                };
        return config.get(Settings.STREAMING_BOOST) * groupFactor;
    }

    /**
     * Returns whether a texture is uncompressed and has no more texels than a square tail. Such a texture stays whole,
     * because a long, thin one is usually a palette. A palette's users have all their UVs on one point, so the estimate
     * would ask for no mips, and every mip but the largest has wrong colours.
     */
    private static boolean mayBePalette(MipChain chain, int tailMips) {
        return !chain.format().isCompressed() && (long) chain.width() * chain.height() <= 1L << (2 * (tailMips - 1));
    }
}
