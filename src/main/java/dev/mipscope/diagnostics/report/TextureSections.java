package dev.mipscope.diagnostics.report;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.megabytes;

import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.analysis.ForcedMemory;
import dev.mipscope.diagnostics.analysis.ForcedMemory.Holder;
import dev.mipscope.diagnostics.analysis.OversizedTexture;
import dev.mipscope.diagnostics.analysis.RecordedRun;
import dev.mipscope.diagnostics.analysis.Thrashing.Thrasher;
import dev.mipscope.diagnostics.analysis.TraceCoverage;
import dev.mipscope.diagnostics.analysis.TraceFindings;
import dev.mipscope.diagnostics.analysis.TracedTexture;
import dev.mipscope.diagnostics.trace.PoolVerdict;
import dev.mipscope.streaming.transfer.ReloadWatch;
import java.util.List;
import java.util.stream.Stream;

/** The sections of a trace's report that list wasteful textures: those that thrash, are oversized or are forced. */
record TextureSections(TraceFindings findings, TextureCards cards) {
    Html thrashing() {
        List<Thrasher> thrashers = findings.recorded().thrashing.thrashers();
        if (thrashers.isEmpty()) {
            return Html.NOTHING;
        }
        return Html.join(
                Html.paragraph("These were loaded again within " + Formats.number(ReloadWatch.RELOAD_SECONDS)
                        + " s of being streamed out, with no camera cut between."),
                new HtmlTable<>(thrashers)
                        .texture(cards, Thrasher::texture)
                        .number("Reloads", Thrasher::reloads)
                        .number("Quickest return", each -> ReportFormats.seconds(each.quickestSeconds()))
                        .bars("Read again", Thrasher::bytes)
                        .html());
    }

    Html oversized() {
        RecordedRun recorded = findings.recorded();
        TraceCoverage coverage = recorded.coverage();
        if (!findings.isMeasured()
                || Stream.of(recorded.oversized(), coverage.unseen(), coverage.seenOnlyFromAfar())
                        .allMatch(List::isEmpty)) {
            return Html.NOTHING;
        }
        Html seen = recorded.oversized().isEmpty()
                ? Html.paragraph("Every texture that was seen had its largest mip called for.")
                : Html.join(
                        Html.paragraph(
                                "No pixel read the largest mips of these, and the camera never came near enough to"
                                        + " want them. They are " + megabytes(recorded.oversizedBytes())
                                        + " of cooked data, which"
                                        + " is never loaded on this flight unless it is forced. Shrink a source only if players"
                                        + " can come no nearer, and have no larger screen."),
                        new HtmlTable<>(recorded.oversized())
                                .texture(cards, OversizedTexture::texture)
                                .number("Size", each -> wholeSize(each.texture()))
                                .number("Needed", each -> each.texture().size(each.neededMips()))
                                .bars("Saves", OversizedTexture::savedBytes)
                                .html());
        return Html.join(
                seen,
                notJudged("Never seen, so not judged", coverage.unseen()),
                notJudged("Seen only from afar, so judged by the camera's nearest pass", coverage.seenOnlyFromAfar()),
                Html.note(
                        new PoolVerdict(findings.sizing()).grounds(),
                        " Counts in motion are samples, which can miss a surface of a few pixels."));
    }

    Html forcedMemory() {
        RecordedRun recorded = findings.recorded();
        if (recorded.forced.holders().isEmpty()
                && recorded.lastRenderTime.holders().isEmpty()) {
            return Html.NOTHING;
        }
        return Html.join(
                Html.paragraph("These want every allowed mip, however far away they are."),
                forcedMemory(recorded.forced, "By a flag, a timer or the Skybox group."),
                forcedMemory(
                        recorded.lastRenderTime,
                        "Drawn by something that the streamer cannot place, such as particles."));
    }

    private Html forcedMemory(ForcedMemory forcedMemory, String meaning) {
        if (forcedMemory.holders().isEmpty()) {
            return Html.NOTHING;
        }
        HtmlTable<Holder> table = new HtmlTable<>(forcedMemory.holders()).texture(cards, Holder::texture);
        if (!findings.isSnapshot()) {
            table.number("For", each -> ReportFormats.seconds(each.cost().seconds()));
        }
        table.megabytes("Wanted", each -> each.cost().wantedBytes());
        if (findings.isMeasured()) {
            table.megabytes("Unread, at most", each -> each.cost().unreadBytes());
        }
        table.bars("Held", each -> each.cost().heldBytes());
        return Html.join(
                Html.heading(forcedMemory.type),
                Html.paragraph(meaning + " " + new TraceVerdict(findings).forcedMemory(forcedMemory)),
                table.html());
    }

    private Html notJudged(String why, List<TracedTexture> textures) {
        if (textures.isEmpty()) {
            return Html.NOTHING;
        }
        long bytes =
                textures.stream().mapToLong(each -> each.chain().sizeBytes()).sum();
        return Html.folded(
                why + ": " + count(textures.size(), "texture") + " of " + megabytes(bytes),
                new HtmlTable<>(textures)
                        .texture(cards, each -> each)
                        .number("Size", TextureSections::wholeSize)
                        .bars("All mips", each -> each.chain().sizeBytes())
                        .html());
    }

    private static String wholeSize(TracedTexture texture) {
        return texture.size(texture.chain().mipCount());
    }
}
