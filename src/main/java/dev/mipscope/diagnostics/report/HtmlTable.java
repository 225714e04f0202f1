package dev.mipscope.diagnostics.report;

import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.analysis.TracedTexture;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** A table of items, whose first column names them. A long one shows its start and folds the rest away. */
final class HtmlTable<T> {
    private static final int MOST_OPEN = 12;
    private static final int MOST_ROWS = 500;

    /** A column. {@code kind} is the CSS class of its cells. */
    private record Column<T>(String title, String kind, Function<T, Object> cell) {}

    private final List<T> items;
    private final List<Column<T>> columns = new ArrayList<>();
    private boolean stacks;

    HtmlTable(List<T> items) {
        this.items = items;
    }

    HtmlTable<T> texture(TextureCards cards, Function<T, TracedTexture> texture) {
        return names("Texture", item -> cards.of(texture.apply(item)));
    }

    HtmlTable<T> names(String title, Function<T, Object> cell) {
        return add(title, "name", cell);
    }

    HtmlTable<T> words(String title, Function<T, Object> cell) {
        return add(title, "words", cell);
    }

    HtmlTable<T> number(String title, Function<T, Object> cell) {
        return add(title, "number", cell);
    }

    HtmlTable<T> megabytes(String title, ToLongFunction<T> bytes) {
        return number(title, item -> Formats.megabytes(bytes.applyAsLong(item)));
    }

    /** Adds a column of megabytes with a bar, which is full for the largest value. */
    HtmlTable<T> bars(String title, ToLongFunction<T> bytes) {
        double most = Math.max(1, items.stream().mapToLong(bytes).max().orElse(1));
        return number(
                title,
                item -> Html.of(
                        "%s<span class=\"bar\"><i style=\"width:%s%\"></i></span>",
                        Formats.megabytes(bytes.applyAsLong(item)),
                        Formats.decimal(100.0 * (double) bytes.applyAsLong(item) / most, 0)));
    }

    /** Makes each row a block of its own on a narrow screen, for a table that would otherwise scroll sideways. */
    HtmlTable<T> stacking() {
        stacks = true;
        return this;
    }

    Html html() {
        return html(MOST_OPEN);
    }

    Html html(int mostOpen) {
        if (items.size() <= mostOpen + 2) {
            return table(items);
        }
        int shown = Math.min(items.size(), MOST_ROWS);
        return Html.join(
                table(items.subList(0, mostOpen)),
                Html.folded(
                        shown == items.size()
                                ? shown - mostOpen + " more"
                                : "The next " + (shown - mostOpen) + " of " + (items.size() - mostOpen) + " more",
                        table(items.subList(mostOpen, shown))));
    }

    private HtmlTable<T> add(String title, String kind, Function<T, Object> cell) {
        columns.add(new Column<>(title, kind, cell));
        return this;
    }

    private Html table(List<T> rows) {
        return Html.of(
                "<div class=\"table\" tabindex=\"0\"><table%s>\n<thead><tr>%s</tr></thead>\n<tbody>\n%s</tbody></table></div>\n",
                stacks ? Html.of(" class=\"stacks\"") : Html.NOTHING,
                columns.stream()
                        .map(column -> Html.of("<th class=\"%s\">%s</th>", column.kind(), column.title()))
                        .toList(),
                rows.stream().map(this::row).toList());
    }

    private Html row(T item) {
        return Html.of(
                "<tr>%s</tr>\n",
                columns.stream()
                        .map(column -> Html.of(
                                "<td class=\"%s\"%s>%s</td>",
                                column.kind(),
                                stacks ? Html.of(" data-title=\"%s\"", column.title()) : Html.NOTHING,
                                column.cell().apply(item)))
                        .toList());
    }
}
