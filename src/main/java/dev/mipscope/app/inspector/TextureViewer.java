package dev.mipscope.app.inspector;

import dev.mipscope.base.DaemonThreads;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Wrapping;
import dev.mipscope.overlay.paint.Canvas;
import dev.mipscope.overlay.paint.OverlayColors;
import dev.mipscope.overlay.paint.PixelBox;
import dev.mipscope.platform.KeyboardKey;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.model.PathNames;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.texture.ImageSource;
import dev.mipscope.texture.MipChain;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * An open texture viewer. It fills the window with a toolbar, one mip of the cooked texture, optionally the source
 * image beside it, and a table of the mip chain.
 */
final class TextureViewer implements AutoCloseable {
    private static final double ZOOM_PER_NOTCH = Math.sqrt(2);
    /** The mip table is left out if it would make the picture narrower than this. */
    private static final int NARROWEST_PANE_POINTS = 120;

    private static final int ZOOM_COLUMNS = 6;

    /** One of the two pictures, cooked or source. {@code probes} reads its texel under the pointer. */
    private record Side(PreviewPane pane, LatestResult<TexelProbe, Line> probes) {}

    /**
     * A source image that is shown beside its cooked texture. It is out of date once the texels on show are no longer
     * {@code cookedFromIt}, as after a reload.
     */
    private record OpenSource(SourceTexels texels, String fileName, StoredTexels cookedFromIt) {}

    final TextureViewerState view;

    private final Engine engine;
    private final Buttons buttons;
    private final Runnable dismiss;
    private final ExecutorService worker = Executors.newSingleThreadExecutor(DaemonThreads.factory("mipscope-viewer"));
    private final Side cooked;
    private final Side original;
    private final MipTable table;

    private @Nullable OpenSource source;
    private PixelBox cookedBox = new PixelBox(0, 0, 1, 1);
    private PixelBox sourceBox = new PixelBox(0, 0, 0, 0);

    /** {@code dismiss} is run when the user closes the viewer. */
    TextureViewer(Engine engine, TextureViewerState view, Buttons buttons, Runnable dismiss) {
        this.engine = engine;
        this.view = view;
        this.buttons = buttons;
        this.dismiss = dismiss;
        cooked = new Side(new PreviewPane(engine.gpu(), worker), new LatestResult<>(worker, TexelProbe::read));
        original = new Side(new PreviewPane(engine.gpu(), worker), new LatestResult<>(worker, TexelProbe::read));
        table = new MipTable(engine.gpu(), worker, buttons);
    }

    /** Finds the texture again by its name, and returns false if it has been unloaded. */
    boolean followTexture() {
        Optional<ManagedTexture> found = named(view.texture.name());
        found.ifPresent(texture -> view.texture = texture);
        return found.isPresent();
    }

    List<MipRow> rows() {
        return MipRow.of(view.texture, engine.streamer().sharpness().latest());
    }

    /** Paints over the whole canvas, and keeps its content between the console and {@code bottom}. */
    void paint(Canvas canvas, int consoleBottom, int bottom) {
        int margin = canvas.pixels(10);
        int top = consoleBottom + 2 * Buttons.height(canvas) + canvas.pixels(18);
        int height = Math.max(1, bottom - canvas.pixels(6) - top);
        List<MipRow> rows = rows();
        int tableWidth = MipTable.width(canvas, height, rows.size());
        int right = canvas.width() - tableWidth < canvas.pixels(NARROWEST_PANE_POINTS)
                ? canvas.width()
                : canvas.width() - tableWidth;
        canvas.fill(0, 0, canvas.width(), canvas.height(), OverlayColors.BACKDROP);
        canvas.fill(0, 0, canvas.width(), top, OverlayColors.RAISED);
        canvas.fill(0, top - 1, canvas.width(), 1, OverlayColors.EDGE);
        canvas.fill(right, top, 1, canvas.height() - top, OverlayColors.EDGE);
        paintPictures(canvas, new PixelBox(margin, top, right - 2 * margin, height));
        if (right < canvas.width()) {
            table.paint(canvas, new PixelBox(right + 1, top, tableWidth - 1, height), view, rows);
        }
        paintTitle(canvas, margin, consoleBottom + canvas.pixels(6));
        paintToolbar(canvas, margin, consoleBottom + Buttons.height(canvas) + canvas.pixels(11));
    }

    void drag(int rightPixels, int downPixels) {
        view.pan(cookedBox, rightPixels, downPixels);
    }

    /** Zooms while the pointer is over a picture, and otherwise steps through the mips. */
    void scroll(double notches) {
        if (buttons.isPointerIn(pointedBox())) {
            view.zoomAbout(Math.pow(ZOOM_PER_NOTCH, notches), pointedBox(), buttons.pointerX(), buttons.pointerY());
        } else {
            view.chooseMip(view.mip() - (int) Math.signum(notches));
        }
    }

    void press(KeyboardKey key) {
        switch (key) {
            case UP -> view.chooseMip(view.mip() - 1);
            case DOWN -> view.chooseMip(view.mip() + 1);
            case LEFT -> step(-1);
            case RIGHT -> step(1);
            case R -> toggle(Channels.R);
            case G -> toggle(Channels.G);
            case B -> toggle(Channels.B);
            case A -> toggle(Channels.A);
            case C -> toggle(Channels.RGBA);
            case S -> view.showsSource = !view.showsSource;
            case F -> view.fit();
            case ESCAPE -> dismiss.run();
            default -> {}
        }
    }

    @Override
    public void close() {
        closeSource();
        worker.shutdown();
        cooked.pane().close();
        original.pane().close();
        table.close();
    }

    private void toggle(Channels channels) {
        view.channels = view.channels == channels ? Channels.RGB : channels;
    }

    /** Goes to the next or the previous texture that is still loaded. */
    private void step(int direction) {
        int at = view.names.indexOf(view.texture.name());
        for (int steps = 1; steps < view.names.size(); steps++) {
            Optional<ManagedTexture> next =
                    named(view.names.get(Math.floorMod(at + direction * steps, view.names.size())));
            if (next.isPresent()) {
                view.texture = next.get();
                view.followResidentMip();
                return;
            }
        }
    }

    private Optional<ManagedTexture> named(String name) {
        return engine.streamer().inventory().textures().named(name);
    }

    private void paintTitle(Canvas canvas, int margin, int y) {
        int right = canvas.width() - margin - Buttons.width(canvas, "Close");
        buttons.button(canvas, right, y, "Close", false, dismiss);
        int x = margin;
        if (view.names.size() > 1) {
            x = buttons.button(canvas, x, y, "←", false, () -> step(-1));
            x = buttons.button(canvas, x, y, "→", false, () -> step(1)) + canvas.pixels(6);
        }
        String place = view.names.size() > 1
                ? " (" + (view.names.indexOf(view.texture.name()) + 1) + " of " + view.names.size() + ")"
                : "";
        String shape = view.texture.isUnopened() ? "" : "  " + TextureText.sizeAndFormat(view.texture);
        Line title = Line.of(
                Style.HEADING.of(view.texture.label()),
                Style.DIM.of(place),
                shape,
                Style.DIM.of("  " + view.texture.policy().group().name()));
        canvas.text(x, y + canvas.pixels(2), title, Math.max(1, (right - x) / canvas.cellWidth() - 1));
    }

    private void paintToolbar(Canvas canvas, int margin, int y) {
        int gap = canvas.pixels(8);
        int x = margin;
        for (Channels channels : Channels.values()) {
            x = buttons.button(
                    canvas, x, y, channels.name(), view.channels == channels, () -> view.channels = channels);
        }
        OptionalDouble zoom = view.chosenZoom();
        x = buttons.button(canvas, x + gap, y, "Fit", zoom.isEmpty(), view::fit);
        x = buttons.button(canvas, x, y, "1:1", zoom.orElse(0) == 1, () -> view.setZoom(1));
        Line percent = Line.of(Style.DIM.of(Math.max(1, Math.round(100 * view.zoom(cookedBox))) + "%"));
        canvas.text(x + canvas.pixels(3), y + canvas.pixels(2), percent, ZOOM_COLUMNS);
        x += ZOOM_COLUMNS * canvas.cellWidth();
        x = buttons.button(canvas, x + gap, y, "Source", view.showsSource, () -> press(KeyboardKey.S)) + gap;
        Line verdict = TextureText.verdict(engine.streamer().status(), view.texture);
        int columns = Math.min(verdict.columns(), (canvas.width() - margin - x) / canvas.cellWidth());
        if (columns > 0) {
            canvas.text(canvas.width() - margin - columns * canvas.cellWidth(), y + canvas.pixels(2), verdict, columns);
        }
    }

    private void paintPictures(Canvas canvas, PixelBox area) {
        int caption = canvas.lineHeight() + canvas.pixels(8);
        int width = Math.max(1, view.showsSource ? (area.width() - canvas.pixels(10)) / 2 : area.width());
        int height = Math.max(1, area.height() - 2 * caption);
        cookedBox = new PixelBox(area.right() - width, area.y() + caption, width, height);
        sourceBox = new PixelBox(area.x(), area.y() + caption, view.showsSource ? width : 0, height);
        StoredTexels texels = new StoredTexels.Cooked(view.texture.spec().source());
        int mip = view.mip();
        MipChain chain = view.texture.chain();
        boolean resident = chain.mipCount() - mip <= view.texture.residentMips();
        Line title = Line.of(
                Style.HEADING.of((view.showsSource ? "Cooked mip " : "Mip ") + mip),
                " " + chain.levelWidth(mip) + "x" + chain.levelHeight(mip),
                resident ? "" : Style.WARNING.of(" not resident"));
        paintSide(canvas, cooked, texels, mip, cookedBox, title);
        if (source != null && !(view.showsSource && texels.equals(source.cookedFromIt()))) {
            closeSource();
        }
        if (view.showsSource) {
            if (source == null) {
                ImageSource image = engine.images().sourceOf(view.texture);
                source = new OpenSource(new SourceTexels(image), PathNames.name(image.origin()), texels);
            }
            paintSide(
                    canvas,
                    original,
                    source.texels(),
                    0,
                    sourceBox,
                    Line.of(Style.HEADING.of("Source "), source.fileName()));
        }
    }

    private void paintSide(Canvas canvas, Side side, StoredTexels texels, int mip, PixelBox box, Line title) {
        int columns = Math.max(1, box.width() / canvas.cellWidth());
        canvas.text(box.x(), box.y() - canvas.lineHeight() - canvas.pixels(4), title, columns);
        canvas.fill(box, OverlayColors.SHADOW);
        String message = side.pane().paint(canvas, view, texels, mip, view.whole(box), box);
        if (message.isEmpty()) {
            paintTexelUnderPointer(canvas, side, texels, mip, box, columns);
            return;
        }
        List<Line> rows = Wrapping.forWindow(Line.of(Style.DIM.of(message)), columns);
        for (int i = 0; i < rows.size(); i++) {
            int x = box.x() + (box.width() - rows.get(i).columns() * canvas.cellWidth()) / 2;
            int y = box.y() + (box.height() + (2 * i - rows.size()) * canvas.lineHeight()) / 2;
            canvas.text(x, y, rows.get(i), columns);
        }
    }

    /**
     * Writes the values of the texel under the pointer below one of the two pictures. The pointer chooses the same UV
     * in both, whichever it is over.
     */
    private void paintTexelUnderPointer(
            Canvas canvas, Side side, StoredTexels texels, int mip, PixelBox box, int columns) {
        PixelBox whole = view.whole(pointedBox());
        if (!buttons.isPointerIn(whole.clippedTo(pointedBox()))) {
            return;
        }
        double u = (buttons.pointerX() - whole.x() + 0.5) / whole.width();
        double v = (buttons.pointerY() - whole.y() + 0.5) / whole.height();
        LatestResult.Done<TexelProbe, Line> probe =
                side.probes().request(new TexelProbe(texels, mip, u, v), view.waitsForPictures);
        Line values = probe == null ? null : probe.result();
        if (values != null) {
            canvas.text(box.x(), box.bottom() + canvas.pixels(4), values, columns);
        }
    }

    private PixelBox pointedBox() {
        return buttons.isPointerIn(sourceBox) ? sourceBox : cookedBox;
    }

    /** Has the worker free the source image, after any reads of it that are still queued. */
    private void closeSource() {
        if (source != null) {
            worker.execute(source.texels()::close);
            source = null;
        }
    }
}
