package dev.mipscope.diagnostics.explain;

import dev.mipscope.api.Compression;
import dev.mipscope.base.EnumWords;
import dev.mipscope.config.MinMagFilter;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.StatusReader;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.texture.CompressionError;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * A texture's status and its uses, in the forms that several commands print.
 *
 * @param instances each use of the texture by a tracked object, with the one that needs the most texels first
 */
record TextureFacts(TextureStatus status, List<TextureStatus.Instance> instances) {
    private static final Comparator<TextureStatus.Instance> NEEDIEST_FIRST = Comparator.comparingDouble(
                    (TextureStatus.Instance instance) -> -instance.estimate().neededTexels())
            .thenComparingDouble(instance -> instance.estimate().distance());

    TextureFacts {
        instances = instances.stream().sorted(NEEDIEST_FIRST).toList();
    }

    static TextureFacts of(StatusReader reader, ManagedTexture texture) {
        return new TextureFacts(reader.of(texture), reader.instances(texture));
    }

    /** Returns the use that needs the most texels, and so decides the estimate. */
    Optional<TextureStatus.Instance> neediest() {
        return instances.stream().findFirst();
    }

    /** Returns the material slots that hold the texture, such as {@code baseColor}, in alphabetical order. */
    List<String> slots() {
        return instances.stream()
                .map(TextureStatus.Instance::slot)
                .distinct()
                .sorted()
                .toList();
    }

    /** Returns the stream type, with the seconds left if it is on a timer. */
    String streamType() {
        double left = status.decision().forced()
                ? status.forcedSecondsLeft()
                : status.decision().secondsLeft();
        return status.streamType()
                + (left > 0 && Double.isFinite(left) ? " " + (long) Math.ceil(left - 1e-3) + " s" : "");
    }

    /** Returns the mips that its pixels read or, if none were counted, that the estimate calls for, allowed or not. */
    int neededMips() {
        Decision decision = status.decision();
        return status.pixels().isPresent()
                ? status.measuredMips()
                : Math.min(status.chain().mipCount(), Math.max(decision.estimatedMips(), decision.wantedMips()));
    }

    /** Returns whether pixels read the texture and lack none of its mips. An unseen texture is not known to be sharp. */
    boolean isKnownSharp() {
        return status.pixels().isPresent() && status.measuredMips() <= status.residentMips();
    }

    /** Returns false only if pixels were counted and none of them reads the texture. */
    boolean mayBeOnScreen() {
        return status.pixels().isPresent() || !status.isMeasured();
    }

    /** Says how many texels across the view needs, in a clause that ends with a comma. */
    String needClause() {
        if (status.pixels().isPresent()) {
            double texelsPerPixel = status.pixels()
                    .get()
                    .texelsPerPixel(status.chain(), status.chain().mipCount());
            double side = status.policy().rules().sideTexels() / texelsPerPixel;
            return "its pixels need up to " + Math.max(1, Math.round(side)) + " texels across,";
        }
        float neededTexels = status.decision().neededTexels();
        return Float.isInfinite(neededTexels)
                ? "the eye is within the bounds of a surface that uses it,"
                : "its nearest use needs about " + TextureTables.length(neededTexels) + " texels across,";
    }

    /**
     * Remarks that anisotropy is off, if it is. No cure is advised: that is the user's choice, and a pixel count made
     * without anisotropy cannot tell what turning it on would cost.
     */
    String anisotropyRemark() {
        if (status.policy().anisotropy() > 1) {
            return "";
        }
        boolean groupAllows = status.policy().group().minMagFilter() == MinMagFilter.ANISO;
        String setting = groupAllows ? "MaxAnisotropy" : "its group's MinMagFilter";
        return " Any blur at a slant comes from filtering, as " + setting + " turns anisotropy off.";
    }

    /** Returns the message of a read error or a refused allocation, without its full stop. */
    String faultClause() {
        return status.faultMessage().replaceFirst("\\.$", "");
    }

    String residentSize() {
        return size(status.residentMips());
    }

    String neededSize() {
        return (status.limit() == Limit.SOURCE_RESOLUTION ? "over " : "") + size(neededMips());
    }

    /** Returns the mips that the tracked uses alone would want. */
    int trackedMips() {
        return status.policy().rules().clamp(status.decision().estimatedMips());
    }

    /** Returns the pool bytes that the texture wants only because something untracked has drawn it. */
    long untrackedCostBytes() {
        TextureRules rules = status.policy().rules();
        return status.streamType() == StreamType.LAST_RENDER_TIME && !rules.wantsAll()
                ? status.wantedBytes() - rules.costBytes(trackedMips())
                : 0;
    }

    /**
     * Returns the budget, without the margin, that gives the texture the mips which its pixels lack or, if they lack
     * none, all that it wants.
     */
    long neededBudgetBytes() {
        Decision decision = status.decision();
        return decision.visibleMips() > decision.targetMips() && decision.sharpeningBytes() > 0
                ? decision.sharpeningBytes()
                : decision.satisfyingBytes();
    }

    /** Returns the Compression that would rid the texture of a visible error in the fewest bytes. */
    Compression finerCompression() {
        return status.compressionError().filter(CompressionError::isCuredByBc7).isPresent()
                ? Compression.BC7
                : Compression.NONE;
    }

    /** Returns how many more bytes all its mips would take of the pool under {@link #finerCompression}. */
    long recompressionBytes() {
        MipChain chain = status.chain();
        TextureFormat format = finerCompression() == Compression.BC7
                ? TextureFormat.BC7
                : chain.format().decoded();
        MipChain finer = chain.withFormat(format);
        // A streaming texture holds its tail twice: in storage of its own, and as the end of its larger chain.
        int tailMips =
                status.policy().rules().streams() ? status.policy().rules().fullTailMips() : 0;
        return finer.sizeBytes()
                + finer.bytesOfSmallest(tailMips)
                - chain.sizeBytes()
                - chain.bytesOfSmallest(tailMips);
    }

    OptionalDouble texelsPerPixel() {
        return status.pixels().stream()
                .filter(unused -> status.residentMips() > 0)
                .mapToDouble(use -> use.texelsPerPixel(status.chain(), status.residentMips()))
                .findAny();
    }

    String format() {
        return status.isUnreadable() ? "None" : status.chain().format().toString();
    }

    /** Returns the format and, for a cube map or an array, the shape. */
    String formatAndShape() {
        return format() + status.chain().layers().suffix();
    }

    /**
     * Returns {@code count}, a figure of the mip chain, or 0 if the image could not be opened and the chain is only a
     * stand-in.
     */
    int zeroIfUnreadable(int count) {
        return status.isUnreadable() ? 0 : count;
    }

    /** Returns the size of the largest level in a number of mips, such as {@code 256x256}. */
    String size(int mips) {
        return size(status, mips);
    }

    static String size(TextureStatus status, int mips) {
        MipChain chain = status.chain();
        int level = chain.mipCount() - Math.min(mips, chain.mipCount());
        return mips == 0 || status.isUnreadable() ? "none" : chain.levelWidth(level) + "x" + chain.levelHeight(level);
    }

    static Span styled(Limit limit) {
        Style style =
                switch (limit) {
                    case NONE, DISTANCE, SOURCE_RESOLUTION -> Style.GOOD;
                    case LOADING, PAUSED, CINEMATIC, LOD_BIAS, MAX_LOD_SIZE, MAX_TEXTURE_MIP_COUNT, COMPRESSION ->
                        Style.WARNING;
                    case BUDGET, READ_ERROR, OUT_OF_MEMORY -> Style.ERROR;
                };
        return style.of(limit.toString());
    }

    JsonFields fields() {
        return new JsonFields()
                .put("name", status.name())
                .put("group", status.policy().group().name())
                .put("streamType", status.streamType())
                .put("format", format())
                .put("width", zeroIfUnreadable(status.chain().width()))
                .put("height", zeroIfUnreadable(status.chain().height()))
                .put("mipCount", zeroIfUnreadable(status.chain().mipCount()))
                .put("allowedMips", zeroIfUnreadable(status.policy().rules().allowedMips()))
                .put("wantedMips", zeroIfUnreadable(status.decision().wantedMips()))
                .put("residentMips", status.residentMips())
                .put("residentBytes", status.residentBytes())
                .put("priority", status.decision().priority())
                .put("texelFactor", neediest().map(use -> use.estimate().texelFactor()))
                .put("secondsSinceDrawn", status.secondsSinceDrawn())
                .put("forcedSecondsLeft", status.forcedSecondsLeft())
                .put("tailMips", zeroIfUnreadable(status.policy().rules().fullTailMips()))
                .put("wantedBytes", status.wantedBytes())
                .put("limit", status.limit())
                .put("nonStreamingReason", status.policy().nonStreamingReason())
                .put("file", status.origin())
                .put("sourceBytes", status.sourceBytes())
                .put("shape", EnumWords.of(status.chain().layers().shape()))
                .put("layers", zeroIfUnreadable(status.chain().layers().count()))
                .put("slots", slots());
    }
}
