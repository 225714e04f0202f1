package dev.mipscope.diagnostics.report;

import dev.mipscope.console.text.Characters;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.shared.Raster;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;

/** An immutable piece of markup. Any other value that is put into one is escaped, so that names stay text. */
final class Html {
    static final Html NOTHING = new Html("");

    private final String markup;

    private Html(String markup) {
        this.markup = markup;
    }

    /**
     * Fills each {@code %s} of a template, which is not escaped and so must be a literal. A part is {@code Html}, a
     * collection of parts, or else text to escape.
     */
    static Html of(String template, Object... parts) {
        String[] pieces = template.split("%s", -1);
        if (pieces.length != parts.length + 1) {
            throw new IllegalArgumentException("parts=" + parts.length + " template=" + template);
        }
        StringBuilder markup = new StringBuilder(pieces[0]);
        for (int i = 0; i < parts.length; i++) {
            markup.append(markupOf(parts[i])).append(pieces[i + 1]);
        }
        return new Html(markup.toString());
    }

    static Html join(Object... parts) {
        return of("%s", Arrays.asList(parts));
    }

    /** Repeats a template that has one {@code %s}, once for each part. */
    static Html each(String template, List<?> parts) {
        return join(parts.stream().map(part -> of(template, part)).toList());
    }

    static Html heading(Object... parts) {
        return of("<h3>%s</h3>\n", join(parts));
    }

    /** Returns an image whose data is embedded in the page. */
    static Html picture(Raster picture, String description) {
        return of(
                "<img src=\"%s\" width=\"%s\" height=\"%s\" alt=\"%s\">",
                new Html(picture.jpegAddress()), picture.width(), picture.height(), description);
    }

    /** Returns a ringed letter, the first for index 0, which marks a place or a moment. */
    static Html letter(int index) {
        return of("<span class=\"letter\">%s</span>", Formats.letter(index));
    }

    static Html paragraph(Object... parts) {
        return of("<p>%s</p>\n", join(parts));
    }

    /** Returns a paragraph of small print. */
    static Html note(Object... parts) {
        return of("<p class=\"note\">%s</p>\n", join(parts));
    }

    /** Marks up a name, a key or a command. */
    static Html code(String text) {
        return of("<code>%s</code>", text);
    }

    /** Returns a block of lines to paste, which one click selects. */
    static Html lines(List<String> lines) {
        return of(
                "<pre tabindex=\"0\">%s</pre>\n",
                new Html(lines.stream().map(Html::markupOf).collect(Collectors.joining("\n"))));
    }

    static Html folded(String summary, Html content) {
        return of("<details><summary>%s</summary>\n%s</details>\n", summary, content);
    }

    boolean isEmpty() {
        return markup.isEmpty();
    }

    private static String markupOf(Object part) {
        if (part instanceof Html html) {
            return html.markup;
        } else if (part instanceof Collection<?> parts) {
            return parts.stream().map(Html::markupOf).collect(Collectors.joining());
        }
        return Characters.escapeControls(part.toString())
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    @Override
    public String toString() {
        return markup;
    }
}
