package dev.mipscope.app.views;

import dev.mipscope.console.output.Fields;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.overlay.paint.Shades;
import dev.mipscope.render.Paint;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/** One row of a legend. {@code colorName} helps colour-blind users and those whose terminal has no colour. */
record Key(String meaning, Paint.Ink ink, String colorName) {
    static final Key NO_TEXTURE = new Key("no texture", new Paint.Ink(0x2c2c2c, 0x2c2c2c), "charcoal");

    static Key of(String meaning, Shades shade) {
        return new Key(meaning, new Paint.Ink(shade.rgb(), shade.rgb()), shade.colorName());
    }

    static Key striped(String meaning, Shades background, Shades stripe) {
        return new Key(
                meaning,
                new Paint.Ink(background.rgb(), stripe.rgb()),
                background.colorName() + ", " + stripe.colorName() + " stripes");
    }

    static List<Key> scale(String... meanings) {
        return IntStream.range(0, meanings.length)
                .mapToObj(i -> of(meanings[i], Shades.ALL.get(i)))
                .toList();
    }

    static List<Paint.Ink> inks(List<Key> keys) {
        return keys.stream().map(Key::ink).toList();
    }

    Paint paint() {
        return new Paint.Flat(ink);
    }

    Line onScreen() {
        Span background = Span.colored("█", ink.rgb());
        return Line.of("  ", background, Span.colored("█", ink.stripeRgb()), background, " ", meaning);
    }

    Line withColorName(int columns) {
        Line line = onScreen();
        return Line.of(line, " ".repeat(columns + 2 - line.columns()), Style.DIM.of(colorName));
    }

    Fields fields() {
        return new Fields()
                .put("meaning", meaning)
                .put("color", hex(ink.rgb()))
                .put("stripeColor", ink.stripeRgb() == ink.rgb() ? null : hex(ink.stripeRgb()))
                .put("colorName", colorName);
    }

    private static String hex(int rgb) {
        return "#" + HexFormat.of().toHexDigits(rgb).substring(2);
    }
}
