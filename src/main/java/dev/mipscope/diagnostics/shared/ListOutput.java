package dev.mipscope.diagnostics.shared;

import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The options -top and -csv, which the commands that print a list share.
 *
 * @param csvColumns the JSON fields of a row that become the columns of the CSV file
 */
public record ListOutput(List<String> csvColumns) {
    public static ListOutput withColumns(String... csvColumns) {
        return new ListOutput(List.of(csvColumns));
    }

    public Command.Builder addOptions(Command.Builder command) {
        return command.option("-top", "Keeps only the first rows", Param.integer("N", "", 1, Integer.MAX_VALUE))
                .option(
                        "-csv",
                        "Also writes the rows to a file",
                        Param.outputFile("FILE", "", Table.csvKind(csvColumns)));
    }

    /** Returns the rows that -top keeps. */
    public <T> List<T> top(List<T> sorted, Args args) {
        return args.has("-top") ? sorted.subList(0, Math.min(sorted.size(), args.integer("N"))) : sorted;
    }

    /**
     * Ends a list: says so if -top has left rows out, and writes the rows to the file that -csv names.
     *
     * @param rows the rows that -top kept
     * @param matching how many rows there were before -top
     */
    public void finish(List<JsonFields> rows, int matching, Args args, Text text) throws CommandException {
        if (rows.size() < matching) {
            text.line(Style.DIM.of("These are the first " + rows.size() + " of " + matching + "."));
        }
        if (!args.has("-csv")) {
            return;
        }
        Table table = new Table().left(csvColumns.toArray(String[]::new));
        for (JsonFields row : rows) {
            table.row(csvColumns.stream().map(column -> cell(row.get(column))).toArray());
        }
        CommandException.wrapping(() -> args.output("FILE").write(out -> {
            try (Writer writer = new OutputStreamWriter(out, StandardCharsets.UTF_8)) {
                table.writeCsv(writer);
            }
        }));
        text.line(
                "Wrote ",
                Formats.count(rows.size(), "row"),
                " to ",
                Style.NAME.of(args.output("FILE").toString()));
    }

    /** Adds a line such as "and 3 more", followed by a remark, if {@code hidden} is above 0. */
    public static void noteHidden(Text text, int hidden, String remark) {
        if (hidden > 0) {
            text.line(Style.DIM.of("and " + hidden + " more" + remark));
        }
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof Float || value instanceof Double) {
            return Formats.number(((Number) value).doubleValue());
        } else if (value instanceof List<?> list) {
            return list.stream().map(ListOutput::cell).collect(Collectors.joining(", "));
        }
        return value == null ? "" : value.toString();
    }
}
