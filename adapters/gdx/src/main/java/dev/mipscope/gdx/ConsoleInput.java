package dev.mipscope.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.InputProcessor;
import com.badlogic.gdx.scenes.scene2d.utils.UIUtils;
import dev.mipscope.api.ConsoleOverlay;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Opens the console on the backquote key, and stands in for the game's input processor until it closes. */
final class ConsoleInput extends InputAdapter {
    private static final Map<Integer, ConsoleOverlay.Key> KEYS = Map.of(
            Keys.LEFT, ConsoleOverlay.Key.LEFT,
            Keys.RIGHT, ConsoleOverlay.Key.RIGHT,
            Keys.HOME, ConsoleOverlay.Key.HOME,
            Keys.END, ConsoleOverlay.Key.END,
            Keys.UP, ConsoleOverlay.Key.UP,
            Keys.DOWN, ConsoleOverlay.Key.DOWN,
            Keys.PAGE_UP, ConsoleOverlay.Key.PAGE_UP,
            Keys.PAGE_DOWN, ConsoleOverlay.Key.PAGE_DOWN,
            Keys.ESCAPE, ConsoleOverlay.Key.ESCAPE);

    private final ConsoleOverlay overlay;
    /** The game's own processor, which gets the input back when the console closes. */
    private @Nullable InputProcessor gameInput;

    /** Whether this frame's backquote has closed the console, and so must not open it again. */
    private boolean hasClosed;

    ConsoleInput(ConsoleOverlay overlay) {
        this.overlay = overlay;
    }

    /** Call it once a frame. It polls for the key, so that the game's processor stays in place while the console is closed. */
    void update() {
        if (!overlay.isConsoleOpen() && !hasClosed && Gdx.input.isKeyJustPressed(Keys.GRAVE)) {
            overlay.toggleConsole();
        }
        hasClosed = false;
        if (!overlay.isConsoleOpen()) {
            release();
        } else if (!equals(Gdx.input.getInputProcessor())) {
            gameInput = Gdx.input.getInputProcessor();
            Gdx.input.setInputProcessor(this);
        }
    }

    private void releaseIfClosed() {
        if (!overlay.isConsoleOpen()) {
            release();
        }
    }

    void release() {
        if (equals(Gdx.input.getInputProcessor())) {
            Gdx.input.setInputProcessor(gameInput);
        }
    }

    @Override
    public boolean keyDown(int keycode) {
        ConsoleOverlay.Key key = KEYS.get(keycode);
        if (key != null) {
            overlay.press(key);
        } else if (keycode == Keys.GRAVE && overlay.isConsoleOpen()) {
            overlay.toggleConsole();
            hasClosed = true;
        } else if (keycode == Keys.V && UIUtils.ctrl()) {
            overlay.type(Objects.requireNonNullElse(Gdx.app.getClipboard().getContents(), ""));
        }
        // The keyboard goes back at once, since a screen that does not stream never calls update. After the backquote
        // key, that waits until its character has been typed here.
        if (keycode != Keys.GRAVE) {
            releaseIfClosed();
        }
        return true;
    }

    @Override
    public boolean keyTyped(char character) {
        switch (character) {
            case '`' -> releaseIfClosed();
            case '\b' -> overlay.press(ConsoleOverlay.Key.BACKSPACE);
            case '\t' -> overlay.press(ConsoleOverlay.Key.TAB);
            case '\r', '\n' -> overlay.press(ConsoleOverlay.Key.ENTER);
            case '\u007f' -> overlay.press(ConsoleOverlay.Key.DELETE);
            default -> overlay.type(String.valueOf(character));
        }
        return true;
    }

    /** The game must hear that a key or button is up, or one that was held as the console opened would stay down. */
    @Override
    public boolean keyUp(int keycode) {
        return gameInput != null && gameInput.keyUp(keycode);
    }

    @Override
    public boolean touchUp(int x, int y, int pointer, int button) {
        return gameInput != null && gameInput.touchUp(x, y, pointer, button);
    }

    /** The mouse stays the game's, so that the crosshair can be aimed. */
    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        return gameInput != null && gameInput.touchDown(x, y, pointer, button);
    }

    @Override
    public boolean touchDragged(int x, int y, int pointer) {
        return gameInput != null && gameInput.touchDragged(x, y, pointer);
    }

    @Override
    public boolean mouseMoved(int x, int y) {
        return gameInput != null && gameInput.mouseMoved(x, y);
    }

    @Override
    public boolean scrolled(float amountX, float amountY) {
        overlay.press(amountY < 0 ? ConsoleOverlay.Key.PAGE_UP : ConsoleOverlay.Key.PAGE_DOWN);
        return true;
    }
}
