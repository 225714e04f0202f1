package dev.mipscope.diagnostics.audit;

import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.diagnostics.trace.BackgroundJob;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.policy.NonStreamingReason;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.streaming.policy.UnreadableSource;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.ReservedPoolSpace;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * The wasted memory that an audit found in some textures. A texture can have several findings, whose savings then
 * overlap.
 *
 * @param findings with the largest saving first
 * @param unread the names of the textures whose texels could not be read, so that nothing is known of them
 */
public record TextureAudit(List<AuditFinding> findings, List<String> unread) {
    /** A finding that saves less than this is not worth anybody's time. */
    private static final long LEAST_SAVING_BYTES = 2048;

    /**
     * An uncompressed image of up to this many texels may be a colour palette, which compression would spoil, so it is
     * not reported.
     */
    private static final int MOST_PALETTE_TEXELS = 256 * 64;

    /** Reads every texture. Any thread may call this. */
    public static TextureAudit of(
            List<AuditedTexture> textures, Optional<SurveyResult> survey, Config config, BooleanSupplier cancelled) {
        List<AuditFinding> findings = new ArrayList<>();
        List<String> unread = new ArrayList<>();
        Map<TexelTraits.Content, List<AuditedTexture>> byContent = new LinkedHashMap<>();
        Set<String> flat = new HashSet<>();
        for (AuditedTexture texture : textures) {
            BackgroundJob.check(cancelled);
            if (texture.spec().source() instanceof ReservedPoolSpace) {
                continue;
            }
            Optional<TexelTraits> read = read(texture);
            if (read.isEmpty()) {
                unread.add(texture.name());
                continue;
            }
            TexelTraits traits = read.get();
            byContent
                    .computeIfAbsent(traits.content(), content -> new ArrayList<>())
                    .add(texture);
            if (traits.isFlat()) {
                flat.add(texture.name());
                findings.add(flat(texture));
            } else if (traits.emptyMips() > 0) {
                findings.add(upscaled(texture, traits.emptyMips()));
            }
            notStreaming(texture, config).ifPresent(findings::add);
            MipChain chain = texture.chain();
            boolean mayBePalette = (long) chain.width() * chain.height() <= MOST_PALETTE_TEXELS
                    || texture.spec().source().isKeptAsPalette();
            if (!chain.format().isCompressed() && !mayBePalette) {
                findings.add(uncompressed(texture, traits.hasAlpha()));
            }
        }
        byContent.values().stream()
                .filter(alike -> alike.size() > 1)
                .map(TextureAudit::duplicate)
                .forEach(findings::add);
        survey.ifPresent(result -> findings.addAll(new SurveyFindings(result, textures, flat).all()));
        return new TextureAudit(
                findings.stream()
                        .filter(TextureAudit::isWorthListing)
                        .sorted(Comparator.comparingLong(AuditFinding::savesBytes)
                                .reversed()
                                .thenComparing(AuditFinding::kind))
                        .toList(),
                List.copyOf(unread));
    }

    private static boolean isWorthListing(AuditFinding finding) {
        return switch (finding.kind()) {
            case DUPLICATE, UNDERSIZED, NEVER_SEEN -> true;
            default -> finding.savesBytes() >= LEAST_SAVING_BYTES;
        };
    }

    private static Optional<TexelTraits> read(AuditedTexture texture) {
        TextureSpec spec = texture.spec();
        try {
            return spec.source() instanceof UnreadableSource
                    ? Optional.empty()
                    : Optional.of(TexelTraits.of(spec.source(), spec.look() == TextureSpec.Look.COLOR));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private static AuditFinding duplicate(List<AuditedTexture> alike) {
        return new AuditFinding(
                WasteKind.DUPLICATE,
                alike,
                (alike.size() - 1) * alike.get(0).chain().sizeBytes(),
                "These " + alike.size() + " have the same texels. Point their materials at one of the files.");
    }

    private static AuditFinding flat(AuditedTexture texture) {
        MipChain chain = texture.chain();
        MipChain oneBlock = MipChain.full(chain.format(), 4, 4).withLayers(chain.layers());
        return new AuditFinding(
                WasteKind.FLAT,
                texture,
                chain.sizeBytes() - oneBlock.sizeBytes(),
                "It is one colour at " + texture.size(0) + ". Use a constant in the material, or a 4x4 image.");
    }

    private static AuditFinding upscaled(AuditedTexture texture, int emptyMips) {
        MipChain chain = texture.chain();
        MipChain smaller = MipChain.full(chain.format(), chain.levelWidth(emptyMips), chain.levelHeight(emptyMips))
                .withLayers(chain.layers());
        return new AuditFinding(
                WasteKind.UPSCALED,
                texture,
                chain.sizeBytes() - smaller.sizeBytes(),
                "It is " + texture.size(0) + ", with the detail of " + texture.size(emptyMips) + ". "
                        + texture.adviceToShrinkTo(emptyMips));
    }

    private static Optional<AuditFinding> notStreaming(AuditedTexture texture, Config config) {
        return texture.policy()
                .nonStreamingReason()
                .flatMap(reason -> cureFor(reason, texture)
                        .map(cure -> new AuditFinding(
                                WasteKind.NOT_STREAMING,
                                texture,
                                bytesSavedByStreaming(texture, reason, config),
                                "It holds its room from any distance. " + cure)));
    }

    /** Returns what a texture holds now, less the tail that it would keep once {@code reason} was cured. */
    private static long bytesSavedByStreaming(AuditedTexture texture, NonStreamingReason reason, Config config) {
        TextureRules rules = texture.policy().rules();
        MipChain full = rules.chain().withFormat(rules.chain().format()).completed();
        // Where the cure is a smaller tail, the default one stands for it.
        Config cured = reason == NonStreamingReason.ALL_TAIL ? Config.defaults() : config;
        int tailMips = cured.get(Settings.MIN_TEXTURE_RESIDENT_MIP_COUNT);
        int streamedMips = texture.policy().group().numStreamedMips();
        boolean staysInGroup = reason != NonStreamingReason.UI_GROUP;
        if (streamedMips > 0 && staysInGroup) {
            tailMips = Math.max(tailMips, full.mipCount() - streamedMips);
        }
        return rules.costBytes(rules.allowedMips()) - full.bytesOfSmallest(Math.min(tailMips, full.mipCount()));
    }

    private static Optional<String> cureFor(NonStreamingReason reason, AuditedTexture texture) {
        return switch (reason) {
            case NEVER_STREAM -> Optional.of("Type " + texture.setCommand("NeverStream False") + ".");
            case NO_MIPS -> Optional.of("Give its source mips.");
            case NO_STREAMED_MIPS ->
                Optional.of("Type Set TEXTUREGROUP_" + texture.policy().group().name() + ".NumStreamedMips -1.");
            case UI_GROUP ->
                Optional.of("If it is drawn in the world, type " + texture.setCommand("LODGroup World") + ".");
            case ALL_TAIL -> Optional.of("Lower MinTextureResidentMipCount.");
            case UNREADABLE, RESERVED, PALETTE -> Optional.empty();
        };
    }

    private static AuditFinding uncompressed(AuditedTexture texture, boolean hasAlpha) {
        MipChain chain = texture.chain();
        TextureFormat format;
        if (chain.format() == TextureFormat.RGBA16F) {
            format = TextureFormat.BC6H;
        } else if (texture.spec().look() == TextureSpec.Look.NORMAL) {
            format = TextureFormat.BC5;
        } else {
            format = hasAlpha ? TextureFormat.BC3 : TextureFormat.BC1;
        }
        return new AuditFinding(
                WasteKind.UNCOMPRESSED,
                texture,
                chain.sizeBytes() - chain.withFormat(format).sizeBytes(),
                "It is " + chain.format() + ", and could be " + format + ". If Compression is none for it, type "
                        + texture.setCommand("Compression bc") + ". A DDS or KTX must be saved compressed.");
    }
}
