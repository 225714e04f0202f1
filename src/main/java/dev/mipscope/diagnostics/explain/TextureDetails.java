package dev.mipscope.diagnostics.explain;

import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.shared.PanelCells;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.plan.Plan.UseEstimate;
import dev.mipscope.streaming.plan.Plan.ViewEstimate;
import dev.mipscope.streaming.policy.TexturePolicy;
import dev.mipscope.texture.CompressionError;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The figures behind a {@link Diagnosis}: a texture's mips from its source down to those resident, and its uses. */
final class TextureDetails {
    private TextureDetails() {}

    static void describe(TextureFacts facts, List<ViewEstimate> views, int instancesShown, Text text) {
        TextureStatus status = facts.status();
        text.heading(status.name()).row("File", Style.DIM.of(status.origin()));
        if (!status.isUnreadable()) {
            describeMips(facts, text);
        }
        text.row("Limit", TextureFacts.styled(status.limit()));
        if (!facts.instances().isEmpty()) {
            views.forEach(estimate -> describeView(facts, estimate, text));
            text.blank().table(instanceTable(facts, instancesShown));
        }
        int hidden = facts.instances().size() - instancesShown;
        if (hidden > 0) {
            text.line(Style.DIM.of(
                    "and " + Formats.count(hidden, "more use") + ", none of which needs more; -all prints them"));
        }
    }

    private static void describeView(TextureFacts facts, ViewEstimate estimate, Text text) {
        Viewpoint view = estimate.view();
        String eye = Stream.of(view.x(), view.y(), view.z())
                .map(TextureTables::length)
                .collect(Collectors.joining(" "));
        String boost = view.boost() == 1 ? "" : ", boosted by " + Formats.number(view.boost());
        text.row(
                "View", view.name(), " wants ", facts.size(estimate.wantedMips()), Style.DIM.of("  at " + eye + boost));
    }

    private static void describeMips(TextureFacts facts, Text text) {
        TextureStatus status = facts.status();
        TexturePolicy policy = status.policy();
        Decision decision = status.decision();
        String streams = policy.nonStreamingReason()
                .map(reason -> "does not stream (" + reason + ")")
                .orElse("stream type " + facts.streamType());

        String boost = policy.rules().boost() == 1
                ? ""
                : ", with a boost of " + Formats.number(policy.rules().boost());
        String fade = status.minLod() > 0 ? ", still fading in" : "";
        String priority =
                decision.priority() > 0 ? "; its next mip has priority " + Formats.decimal(decision.priority(), 1) : "";
        String anisotropy = ", anisotropy " + PanelCells.anisotropy(policy.anisotropy());
        String floor = "never below " + facts.size(policy.rules().fullTailMips());
        Line estimated = facts.instances().isEmpty()
                ? Line.of(Style.DIM.of("nothing: no tracked object uses it"))
                : mips(facts, decision.estimatedMips(), "from distance and texel factor" + boost);
        text.row("Group", policy.group().name(), Style.DIM.of("  " + streams + anisotropy))
                .row("Source", mips(facts, status.chain().mipCount(), facts.formatAndShape()))
                .row("Loss", compressionError(status))
                .row("Allowed", mips(facts, policy.rules().allowedMips(), floor))
                .row("Estimated", estimated);
        if (status.pixels().isPresent()) {
            String remark = "on " + Formats.count(status.pixels().get().pixels(), "pixel");
            OptionalDouble texels = facts.texelsPerPixel();
            if (texels.isPresent()) {
                remark += ", down to " + Formats.decimal(texels.getAsDouble(), 2) + " texels a pixel";
            }
            text.row("Measured", mips(facts, status.measuredMips(), remark));
        }
        if (decision.predictedMips() > 0) {
            text.row("Predicted", mips(facts, decision.predictedMips(), "where the camera is going, and round it"));
        }
        text.row("Wanted", mips(facts, decision.wantedMips(), Formats.megabytes(status.wantedBytes())))
                .row(
                        "Resident",
                        mips(facts, status.residentMips(), Formats.megabytes(status.residentBytes()) + fade + priority))
                .row("Drawn", TextureTables.drawn(status));
    }

    private static Line compressionError(TextureStatus status) {
        CompressionError error = status.compressionError().orElse(null);
        if (error == null) {
            return Line.of("unknown", Style.DIM.of("  it came compressed"));
        } else if (error.worst() == 0) {
            return Line.of("none", Style.DIM.of("  compression lost nothing"));
        }
        return Line.of(
                (error.isVisible() ? Style.WARNING : Style.GOOD).of(Formats.decimal(error.psnrDb(), 1) + " dB"),
                Style.DIM.of("  PSNR; compression is off by " + Formats.decimal(error.rms(), 1)
                        + " of 255 (RMS), and at most by " + error.worst()));
    }

    private static Line mips(TextureFacts facts, int mips, String remark) {
        String count = (mips < 10 ? " " : "") + Formats.count(mips, "mip");
        String size = facts.size(mips);
        return Line.of(count, "  ", size, " ".repeat(Math.max(2, 11 - size.length())), Style.DIM.of(remark));
    }

    private static Table instanceTable(TextureFacts facts, int rows) {
        Table table = new Table()
                .left("Object", "Type", "Material", "Slot", "View")
                .right("Distance", "Texel factor", "Multiplier", "Wants")
                .expendable("View", "Type", "Material", "Multiplier", "Slot");
        facts.instances().stream().limit(rows).forEach(use -> {
            UseEstimate estimate = use.estimate();
            table.row(
                    Style.NAME.of(use.object().name()),
                    use.object().isDynamic() ? "Dynamic" : "Static",
                    use.material(),
                    use.slot(),
                    estimate.view(),
                    TextureTables.length(estimate.distance()),
                    TextureTables.length(estimate.texelFactor()),
                    Formats.number(use.object().multiplier()),
                    facts.size(estimate.wantedMips()) + (use.object().options().forceMipStreaming() ? " forced" : ""));
        });
        return table;
    }
}
