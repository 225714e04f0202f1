package dev.mipscope.diagnostics.explain;

import dev.mipscope.base.FileKind;
import dev.mipscope.base.Units;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.streaming.TextureStatus;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows of textures, for people and for spreadsheets. */
final class TextureTables {
    private static final MathContext THREE_DIGITS = new MathContext(3);
    private static final List<String> CSV_COLUMNS = List.of(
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
            "sourceBytes");

    static final FileKind CSV = Table.csvKind(CSV_COLUMNS);

    private TextureTables() {}

    /** With {@code reasons}, the last columns say why a texture does not stream instead of how it ranks. */
    static Table forPeople(List<TextureFacts> rows, boolean reasons) {
        Table table = new Table().left("Texture", "Group", "Format").right("Source", "Wanted", "Resident", "MB");
        if (reasons) {
            table.left("Limit", "Streams").expendable("Format", "Source", "Group", "Wanted", "Limit");
        } else {
            table.left("Limit", "Type")
                    .right("Priority", "Distance", "Drawn")
                    .expendable("Drawn", "Priority", "Distance", "Format", "Type", "Source", "Group");
        }
        for (TextureFacts facts : rows) {
            TextureStatus status = facts.status();
            boolean isShort = status.residentMips() < status.decision().wantedMips();
            Stream<Object> common = Stream.of(
                    Style.NAME.of(status.name()),
                    status.policy().group().name(),
                    facts.format(),
                    facts.size(status.chain().mipCount()),
                    facts.size(status.decision().wantedMips()),
                    (isShort ? Style.WARNING : Style.PLAIN).of(facts.size(status.residentMips())),
                    mb(status.residentBytes()),
                    TextureFacts.styled(status.limit()));
            table.row(Stream.concat(common, reasons ? streams(status) : rank(facts))
                    .toArray());
        }
        long wantedBytes =
                rows.stream().mapToLong(facts -> facts.status().wantedBytes()).sum();
        long residentBytes =
                rows.stream().mapToLong(facts -> facts.status().residentBytes()).sum();
        Stream<Object> totals = Stream.of(
                Formats.count(rows.size(), "texture"),
                "",
                "",
                "",
                Formats.megabytes(wantedBytes),
                "",
                mb(residentBytes));
        return table.total(Stream.concat(totals, Stream.generate(() -> "").limit(reasons ? 2 : 5))
                .toArray());
    }

    /** Returns a table with a column for each JSON field. */
    static Table forSpreadsheets(List<TextureFacts> rows) {
        Table table = new Table().left(CSV_COLUMNS.toArray(String[]::new));
        for (TextureFacts facts : rows) {
            JsonFields fields = facts.fields();
            table.row(
                    CSV_COLUMNS.stream().map(column -> cell(fields.get(column))).toArray());
        }
        return table;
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

    private static Stream<Object> streams(TextureStatus status) {
        return Stream.of(status.policy()
                .nonStreamingReason()
                .map(reason -> "No: " + reason)
                .orElse("Yes: " + status.streamType()));
    }

    private static Stream<Object> rank(TextureFacts facts) {
        TextureStatus status = facts.status();
        float priority = status.decision().priority();
        return Stream.of(
                facts.streamType(),
                priority == 0 ? "-" : Formats.decimal(priority, 1),
                facts.neediest().map(use -> length(use.estimate().distance())).orElse("-"),
                drawn(status));
    }

    private static String mb(long bytes) {
        return Formats.decimal(Units.toMegabytes(bytes), 2);
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof Float || value instanceof Double) {
            return Formats.number(((Number) value).doubleValue());
        }
        return value == null ? "" : value.toString();
    }
}
