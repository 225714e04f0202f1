package dev.mipscope.app.views;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.overlay.paint.LegendColor;
import dev.mipscope.render.tint.Tint;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One row of a view mode's legend. {@code ink} is a colour and that of its stripes, which is the same if it has none.
 * {@code colorName} helps colour-blind users and those whose terminal has no colour.
 */
record LegendEntry(String meaning, Tint.Ink ink, String colorName) {
    static final LegendEntry NO_TEXTURE = new LegendEntry("no texture", new Tint.Ink(0x2c2c2c, 0x2c2c2c), "charcoal");

    static LegendEntry of(String meaning, LegendColor shade) {
        return new LegendEntry(meaning, new Tint.Ink(shade.rgb(), shade.rgb()), shade.colorName());
    }

    static LegendEntry striped(String meaning, LegendColor background, LegendColor stripe) {
        return new LegendEntry(
                meaning,
                new Tint.Ink(background.rgb(), stripe.rgb()),
                background.colorName() + ", " + stripe.colorName() + " stripes");
    }

    /** Returns a row for each step of a scale, from the darkest colour to the lightest. */
    static List<LegendEntry> scale(String... meanings) {
        return IntStream.range(0, meanings.length)
                .mapToObj(i -> of(meanings[i], LegendColor.ALL.get(i)))
                .toList();
    }

    static List<Tint.Ink> inks(List<LegendEntry> entries) {
        return entries.stream().map(LegendEntry::ink).toList();
    }

    Tint paint() {
        return new Tint.Flat(ink);
    }

    Line onScreen() {
        Span background = Span.colored("█", ink.rgb());
        return Line.of("  ", background, Span.colored("█", ink.stripeRgb()), background, " ", meaning);
    }

    Line withColorName(int columns) {
        Line line = onScreen();
        return Line.of(line, " ".repeat(columns + 2 - line.columns()), Style.DIM.of(colorName));
    }

    JsonFields fields() {
        return new JsonFields()
                .put("meaning", meaning)
                .put("color", hex(ink.rgb()))
                .put("stripeColor", ink.stripeRgb() == ink.rgb() ? null : hex(ink.stripeRgb()))
                .put("colorName", colorName);
    }

    private static String hex(int rgb) {
        return "#" + HexFormat.of().toHexDigits(rgb).substring(2);
    }
}
