package dev.mipscope.app.inspector;

import dev.mipscope.console.text.Characters;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Span;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Wrapping;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.StatusReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Writes the text of the card that describes a clicked surface. {@code room} is always the most columns of characters
 * that a line may take.
 */
final class PickCardText {
    /** The room that is kept for a verdict such as "Blurry, limit MaxLODSize", and for the gaps between columns. */
    private static final int VERDICT_AND_GAPS_COLUMNS = 30;

    private static final int WIDEST_CURE_COLUMNS = 76;
    private static final int MOST_CURE_ROWS = 4;

    private PickCardText() {}

    static Line title(List<SceneObject> objects) {
        SceneObject first = objects.get(0);
        return Line.of(
                Style.HEADING.of(first.name()),
                Style.DIM.of("  material "),
                first.material().name(),
                Style.DIM.of(objects.size() > 1 ? ", and " + (objects.size() - 1) + " behind it" : ""));
    }

    /**
     * Returns a line for each texture, with its slot, name, resident size and verdict (such as "Blurry") in columns.
     */
    static List<Line> textures(Map<ManagedTexture, String> slots, StatusReader status, int room) {
        if (slots.isEmpty()) {
            return List.of(Line.of(Style.DIM.of("It has no texture.")));
        }
        int slotColumns = widest(slots.values().stream());
        int sizeColumns = widest(slots.keySet().stream().map(PickCardText::residentSize));
        int nameRoom = Math.max(room / 4, room - slotColumns - sizeColumns - VERDICT_AND_GAPS_COLUMNS);
        int nameColumns = Math.min(nameRoom, widest(slots.keySet().stream().map(ManagedTexture::name)));
        List<Line> lines = new ArrayList<>();
        slots.forEach((texture, slot) -> lines.add(Line.of(
                Style.DIM.of(fitted(slot, slotColumns)),
                "  ",
                Style.NAME.of(fitted(texture.name(), nameColumns)),
                "  ",
                fitted(residentSize(texture), sizeColumns),
                "  ",
                TextureText.verdict(status, texture))));
        return lines;
    }

    /**
     * Returns the commands that would sharpen the surface, or only their number if they would make the card too tall.
     */
    static List<Line> cure(List<String> commands, int room) {
        if (commands.isEmpty()) {
            return List.of();
        }
        Span label = Style.DIM.of("Cure  ");
        List<Line> rows =
                Wrapping.forWindow(Line.of(label, String.join("; ", commands)), Math.min(room, WIDEST_CURE_COLUMNS));
        return rows.size() <= MOST_CURE_ROWS
                ? rows
                : List.of(Line.of(label, Formats.count(commands.size(), "command"), ", which the console lists"));
    }

    private static int widest(Stream<String> texts) {
        return texts.mapToInt(Characters::columns).max().orElseThrow();
    }

    /** Returns the longer side of the largest resident mip, and of the source. */
    private static String residentSize(ManagedTexture texture) {
        return texture.residentMips() == 0
                ? "no mips"
                : texture.chain().sideOfSmallest(texture.residentMips()) + " of "
                        + Math.max(texture.width(), texture.height());
    }

    /** Pads a text, or cuts off its start, as the names of one material's textures tend to differ at their ends. */
    private static String fitted(String text, int columns) {
        String shown = text;
        for (int start = 0; start < text.length() && Characters.columns(shown) > columns; ) {
            start = text.offsetByCodePoints(start, 1);
            shown = "…" + text.substring(start);
        }
        return shown + " ".repeat(Math.max(0, columns - Characters.columns(shown)));
    }
}
