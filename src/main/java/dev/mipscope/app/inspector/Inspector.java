package dev.mipscope.app.inspector;

import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.app.viewer.WindowLayer;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.Command;
import dev.mipscope.overlay.paint.Canvas;
import dev.mipscope.platform.InputEvent;
import dev.mipscope.platform.KeyboardKey;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.Projection;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.streaming.ManagedTexture;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shows what the user inspects with the mouse, over the scene. That is the texture viewer while it is open, and
 * otherwise a card about the clicked surface (the pick) and the labels of a folder's images.
 */
public final class Inspector implements WindowLayer {
    private static final String VIEWER_HINT = "↑↓ mip  R G B A  S source  wheel zoom  Esc close";

    private final Engine engine;
    private final Viewer viewer;
    private final Buttons buttons = new Buttons();
    private final PickCard card;
    private @Nullable TextureViewer open;
    private boolean waitsForPictures;

    public Inspector(Engine engine, Viewer viewer, Console console) {
        this.engine = engine;
        this.viewer = viewer;
        this.card = new PickCard(engine, buttons, console, this::show);
    }

    public Command showTextureCommand() {
        return new ShowTextureCommand(this, engine, viewer).definition();
    }

    @Override
    public void paint(Canvas canvas, int top, int bottom) {
        buttons.clear();
        TextureViewer shown = textureViewer();
        if (shown != null) {
            shown.view.waitsForPictures = waitsForPictures;
            shown.paint(canvas, top, bottom);
            return;
        }
        List<SceneObject> gallery = viewer.scene().galleryImages();
        if (!gallery.isEmpty()) {
            GalleryLabels.paint(canvas, bottom, projection(canvas), gallery, engine);
        }
    }

    @Override
    public void paintOverPanels(Canvas canvas, int top, int bottom) {
        if (hasPick()) {
            card.paint(canvas, top, bottom, projection(canvas), viewer.pick());
        }
    }

    @Override
    public boolean coversPicture() {
        return textureViewer() != null;
    }

    @Override
    public boolean hasPick() {
        return !viewer.pick().objects().isEmpty();
    }

    @Override
    public String hint() {
        return coversPicture() ? VIEWER_HINT : "";
    }

    @Override
    public void setWaitsForPictures(boolean waits) {
        waitsForPictures = waits;
    }

    @Override
    public void click(int x, int y) {
        if (!buttons.click(x, y) && !coversPicture()) {
            viewer.queries().pickAt(x, y);
            if (hasPick()) {
                card.investigate();
            }
        }
    }

    @Override
    public void hover(int x, int y) {
        buttons.hover(x, y);
    }

    @Override
    public void drag(int fromX, int fromY, int toX, int toY) {
        if (open != null) {
            open.drag(toX - fromX, toY - fromY);
        }
    }

    @Override
    public void scroll(double notches) {
        if (open != null) {
            open.scroll(notches);
        }
    }

    @Override
    public void press(InputEvent.KeyPress press) {
        boolean mayRepeat = press.key() == KeyboardKey.UP || press.key() == KeyboardKey.DOWN;
        if (press.repeat() && !mayRepeat) {
            return;
        }
        if (open != null) {
            open.press(press.key());
        } else if (press.key() == KeyboardKey.ESCAPE) {
            viewer.pick().clear();
        }
    }

    /** Closes the texture viewer, if it is open. */
    @Override
    public void close() {
        if (open != null) {
            open.close();
            open = null;
            buttons.clear();
        }
    }

    /** Opens a new texture viewer that shows {@code first}, and can step through {@code textures}. */
    TextureViewer show(List<ManagedTexture> textures, ManagedTexture first) {
        close();
        buttons.clear();
        open = new TextureViewer(engine, new TextureViewerState(textures, first), buttons, this::close);
        return open;
    }

    /** Returns the texture viewer, or null if it is closed. It closes when its texture is unloaded. */
    @Nullable
    TextureViewer textureViewer() {
        if (open != null && !open.followTexture()) {
            close();
        }
        return open;
    }

    private Projection projection(Canvas canvas) {
        return new Projection(viewer.camera(), canvas.width(), canvas.height());
    }
}
