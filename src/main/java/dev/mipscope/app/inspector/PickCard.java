package dev.mipscope.app.inspector;

import dev.mipscope.app.viewer.SurfacePick;
import dev.mipscope.console.Console;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.text.Line;
import dev.mipscope.overlay.paint.Canvas;
import dev.mipscope.overlay.paint.OverlayColors;
import dev.mipscope.overlay.paint.PixelBox;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.Projection;
import dev.mipscope.scene.mesh.TextureSlot;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.StatusReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.joml.Vector2dc;

/**
 * Paints a marker on the clicked surface, and a card about it. The card lists the surface's textures, what keeps each
 * blurry one from loading more mips, and the cure: the commands that would sharpen them.
 */
final class PickCard {
    private static final int LEAST_COLUMNS = 30;
    private static final int PADDING_POINTS = 10;

    private final Engine engine;
    private final Buttons buttons;
    private final Console console;
    private final BiConsumer<List<ManagedTexture>, ManagedTexture> showTexture;
    private final PickCure cure;

    /**
     * Makes the card. {@code showTexture} opens the texture viewer, given the surface's textures and the one to show.
     */
    PickCard(
            Engine engine,
            Buttons buttons,
            Console console,
            BiConsumer<List<ManagedTexture>, ManagedTexture> showTexture) {
        this.engine = engine;
        this.buttons = buttons;
        this.console = console;
        this.showTexture = showTexture;
        this.cure = new PickCure(console, engine::config);
    }

    /** Starts to look for the cure of a surface that has just been clicked. */
    void investigate() {
        cure.find();
    }

    void paint(Canvas canvas, int top, int bottom, Projection projection, SurfacePick pick) {
        Optional<Vector2dc> marker = projection.placeOf(pick.point());
        marker.ifPresent(at -> paintMarker(canvas, at));
        Map<ManagedTexture, String> slots = slotsOf(pick.objects());
        List<ManagedTexture> textures = List.copyOf(slots.keySet());
        StatusReader status = engine.streamer().status();
        boolean needsCure = textures.stream().anyMatch(texture -> TextureText.lacksMips(status, texture));

        int padding = canvas.pixels(PADDING_POINTS);
        int room = Math.max(1, (canvas.width() - 4 * padding) / canvas.cellWidth());
        List<Line> lines = new ArrayList<>(List.of(PickCardText.title(pick.objects())));
        lines.addAll(PickCardText.textures(slots, status, room));
        if (needsCure) {
            lines.addAll(PickCardText.cure(cure.commands(), room));
        }

        int columns = Math.min(room, Math.max(LEAST_COLUMNS, Canvas.widest(lines)));
        int barHeight = textures.isEmpty() ? 0 : Buttons.height(canvas) + canvas.pixels(6);
        int textRoom = bottom - top - 3 * padding - barHeight;
        int rows = Math.min(lines.size(), textRoom / canvas.lineHeight());
        // An open console has the same facts, so the card gives way if it would take half of what is left of the
        // picture.
        int fullHeight = lines.size() * canvas.lineHeight() + barHeight + 3 * padding;
        boolean givesWayToConsole = top > 0 && 2 * fullHeight > bottom - top;
        if (rows < 1 || givesWayToConsole) {
            return;
        }
        int width = columns * canvas.cellWidth() + 2 * padding;
        int height = rows * canvas.lineHeight() + barHeight + 2 * padding;
        // The card lies at the top left, or at the bottom left if it would hide what was clicked.
        double hiddenAbove = Math.min(top + height + 2 * padding, (top + bottom) / 2.0);
        boolean hidesMarker = marker.filter(at -> at.x() < width + 2 * padding && at.y() < hiddenAbove)
                .isPresent();
        PixelBox card = new PixelBox(padding, hidesMarker ? bottom - padding - height : top + padding, width, height);

        paintLines(canvas, card, lines.subList(0, rows), columns, textures);
        if (!textures.isEmpty()) {
            paintButtons(
                    canvas, card.x() + padding, card.bottom() - padding - Buttons.height(canvas), textures, needsCure);
        }
    }

    /** Returns the objects' textures, each with the name of the first slot that uses it. */
    private Map<ManagedTexture, String> slotsOf(List<SceneObject> objects) {
        Map<ManagedTexture, String> slots = new LinkedHashMap<>();
        for (SceneObject object : objects) {
            for (TextureSlot slot : object.material().slots()) {
                slots.putIfAbsent(engine.binding(slot.texture()), slot.name());
            }
        }
        return slots;
    }

    /** Paints the card with its text. The title is followed by a line for each texture, and a click there shows it. */
    private void paintLines(
            Canvas canvas, PixelBox card, List<Line> lines, int columns, List<ManagedTexture> textures) {
        int padding = canvas.pixels(PADDING_POINTS);
        canvas.card(card.x(), card.y(), card.width(), card.height(), OverlayColors.BACKDROP);
        buttons.block(card);
        for (int row = 0; row < lines.size(); row++) {
            int y = card.y() + padding + row * canvas.lineHeight();
            if (row >= 1 && row <= textures.size()) {
                ManagedTexture texture = textures.get(row - 1);
                PixelBox line = new PixelBox(card.x(), y, card.width(), canvas.lineHeight());
                buttons.row(canvas, line, false, () -> showTexture.accept(textures, texture));
            }
            canvas.text(card.x() + padding, y, lines.get(row), columns);
        }
    }

    private void paintButtons(Canvas canvas, int left, int y, List<ManagedTexture> textures, boolean needsCure) {
        int x = buttons.button(canvas, left, y, "Show", false, () -> showTexture.accept(textures, textures.get(0)));
        boolean tracked = engine.tracked().containsAll(textures);
        String trackCommand = tracked ? "UntrackTexture" : "TrackTexture";
        x = buttons.button(canvas, x, y, "Track", tracked, () -> console.submit(trackCommand, Origin.WINDOW));
        if (needsCure && cure.commands().isEmpty()) {
            buttons.button(canvas, x, y, "Find cure", false, cure::find);
        } else if (needsCure) {
            buttons.button(canvas, x, y, "Apply cure", false, cure::apply);
        }
    }

    private static void paintMarker(Canvas canvas, Vector2dc at) {
        if (at.x() >= 0 && at.x() < canvas.width() && at.y() >= 0 && at.y() < canvas.height()) {
            paintSquare(canvas, at, 7, OverlayColors.SHADOW);
            paintSquare(canvas, at, 5, OverlayColors.BRIGHT);
            paintSquare(canvas, at, 4, OverlayColors.ACCENT);
        }
    }

    private static void paintSquare(Canvas canvas, Vector2dc center, int halfSidePoints, int rgba) {
        int half = canvas.pixels(halfSidePoints);
        canvas.fill((int) center.x() - half, (int) center.y() - half, 2 * half, 2 * half, rgba);
    }
}
