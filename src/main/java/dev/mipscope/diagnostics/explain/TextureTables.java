package dev.mipscope.diagnostics.explain;

import dev.mipscope.base.Units;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.diagnostics.shared.ListOutput;
import dev.mipscope.streaming.TextureStatus;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.ToLongFunction;

/** The table of textures that lists print, and the cells that other tables share with it. */
final class TextureTables {
    private static final MathContext THREE_DIGITS = new MathContext(3);
    static final ListOutput OUTPUT = ListOutput.withColumns(
            "name",
            "group",
            "streamType",
            "format",
            "width",
            "height",
            "mipCount",
            "allowedMips",
            "wantedMips",
            "residentMips",
            "residentBytes",
            "priority",
            "texelFactor",
            "secondsSinceDrawn",
            "forcedSecondsLeft",
            "tailMips",
            "wantedBytes",
            "limit",
            "nonStreamingReason",
            "file",
            "sourceBytes",
            "shape",
            "layers",
            "slots");

    private TextureTables() {}

    /**
     * Returns a row for each texture. With {@code reasons}, the last columns say why a texture does not stream instead
     * of how it ranks. With {@code sourceBytes}, the megabytes are those of all mips instead of the resident ones.
     */
    static Table table(List<TextureFacts> rows, boolean reasons, boolean sourceBytes) {
        Table table = new Table()
                .left("Texture", "Group", "Format")
                .right("Source", "Wanted", "Resident", sourceBytes ? "Source MB" : "MB");
        ToLongFunction<TextureStatus> bytes = sourceBytes ? TextureStatus::sourceBytes : TextureStatus::residentBytes;
        if (reasons) {
            table.left("Limit", "Streams").expendable("Format", "Group", "Source", "Wanted", "Limit");
        } else {
            table.left("Limit", "Type")
                    .right("Priority", "Distance", "Drawn")
                    .expendable("Drawn", "Priority", "Distance", "Format", "Type", "Source", "Group");
        }
        for (TextureFacts facts : rows) {
            TextureStatus status = facts.status();
            boolean isShort = status.residentMips() < status.decision().wantedMips();
            List<Object> cells = new ArrayList<>(List.of(
                    name(status.name(), status.label()),
                    status.policy().group().name(),
                    facts.formatAndShape(),
                    facts.size(status.chain().mipCount()),
                    facts.size(status.decision().wantedMips()),
                    (isShort ? Style.WARNING : Style.PLAIN).of(facts.residentSize()),
                    mb(bytes.applyAsLong(status)),
                    TextureFacts.styled(status.limit())));
            cells.addAll(reasons ? List.of(whetherItStreams(status)) : ranking(facts));
            table.row(cells.toArray());
        }
        long wantedBytes =
                rows.stream().mapToLong(facts -> facts.status().wantedBytes()).sum();
        long totalBytes =
                rows.stream().map(TextureFacts::status).mapToLong(bytes).sum();
        List<Object> totals = new ArrayList<>(List.of(
                Formats.count(rows.size(), "texture"), "", "", "", Formats.megabytes(wantedBytes), "", mb(totalBytes)));
        totals.addAll(Collections.nCopies(reasons ? 2 : 5, ""));
        return table.total(totals.toArray());
    }

    /** Returns a texture's label, with what follows its name dimmed. */
    static Line name(String name, String label) {
        return Line.of(Style.NAME.of(name), Style.DIM.of(label.substring(name.length())));
    }

    /** Formats a length to three significant digits, as scenes come in any unit. */
    static String length(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(value).round(THREE_DIGITS).stripTrailingZeros().toPlainString()
                : "-";
    }

    static String drawn(TextureStatus status) {
        if (status.secondsSinceDrawn().isEmpty()) {
            return "never";
        }
        return status.isInSight()
                ? "now"
                : Formats.decimal(status.secondsSinceDrawn().getAsDouble(), 1) + " s ago";
    }

    private static String whetherItStreams(TextureStatus status) {
        return status.policy()
                .nonStreamingReason()
                .map(reason -> "No: " + reason)
                .orElse("Yes: " + status.streamType());
    }

    private static List<String> ranking(TextureFacts facts) {
        TextureStatus status = facts.status();
        float priority = status.decision().priority();
        return List.of(
                facts.streamType(),
                priority == 0 ? "-" : Formats.decimal(priority, 1),
                facts.neediest().map(use -> length(use.estimate().distance())).orElse("-"),
                drawn(status));
    }

    private static String mb(long bytes) {
        return Formats.decimal(Units.toMegabytes(bytes), 2);
    }
}
