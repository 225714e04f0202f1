package dev.mipscope.app.viewer;

import dev.mipscope.base.Scalars;
import dev.mipscope.console.Console;
import dev.mipscope.console.text.Formats;
import dev.mipscope.overlay.ConsoleKey;
import dev.mipscope.overlay.DropDownConsole;
import dev.mipscope.platform.Input;
import dev.mipscope.platform.InputEvent;
import dev.mipscope.platform.KeyboardKey;
import dev.mipscope.platform.PlatformException;
import dev.mipscope.platform.Window;
import dev.mipscope.scene.Camera;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Routes the window's keyboard and mouse. Input goes to the drop-down console while it is open, then to the
 * {@link WindowLayer}, such as the texture viewer, and otherwise flies the camera.
 */
final class Controls {
    private static final double KEY_TURN_RADIANS_PER_SECOND = 1.2;
    private static final double SHIFT_SPEED_FACTOR = 4;
    private static final double SPEED_FACTOR_PER_NOTCH = 1.25;
    private static final double MOST_SPEED_FACTOR = 100;
    private static final int LINES_PER_NOTCH = 3;
    /** After a long frame or a blocking command, a held key must not throw the camera across the scene. */
    private static final double LONGEST_STEP_SECONDS = 0.3;

    private final Window window;
    private final DropDownConsole dropDown;
    private final Console console;
    private final Supplier<WindowLayer> layer;
    private final MouseGestures mouse;
    private final Consumer<InputEvent> listener = this::handle;
    private boolean justToggledConsole;
    /**
     * Whether the console or the texture viewer has had input since the last {@link #fly}. In a slow frame either can
     * be typed into and closed between two polls, and those keys must not move the camera.
     */
    private boolean typedSinceFlight;

    /** The fraction of a line that the wheel has turned and that is yet to be scrolled. */
    private double unscrolledLines;

    private double speedFactor = 1;
    private double lastSeconds;

    Controls(Window window, DropDownConsole dropDown, Console console, Supplier<WindowLayer> layer) {
        this.window = window;
        this.dropDown = dropDown;
        this.console = console;
        this.layer = layer;
        this.mouse = new MouseGestures(dropDown, layer);
    }

    void poll() {
        justToggledConsole = false;
        window.pollEvents(listener);
    }

    /** Moves the camera by the keys and the mouse as of the latest poll. */
    void fly(Camera camera, double nowSeconds) {
        double step = Math.min(LONGEST_STEP_SECONDS, nowSeconds - lastSeconds);
        lastSeconds = nowSeconds;
        Input input = window.input();
        mouse.endUnlessHeld(input);
        mouse.turn(camera);
        window.setMouseCaptured(mouse.isLooking());
        if (dropDown.isOpen() || typedSinceFlight || layer.get().coversPicture()) {
            typedSinceFlight = false;
            return;
        }
        int yaw = axis(KeyboardKey.RIGHT, KeyboardKey.LEFT);
        int pitch = axis(KeyboardKey.UP, KeyboardKey.DOWN);
        if (yaw != 0 || pitch != 0) {
            camera.turn(yaw * KEY_TURN_RADIANS_PER_SECOND * step, pitch * KEY_TURN_RADIANS_PER_SECOND * step);
        }
        int forward = axis(KeyboardKey.W, KeyboardKey.S);
        int right = axis(KeyboardKey.D, KeyboardKey.A);
        int up = input.isHeld(KeyboardKey.SPACE) ? 1 : axis(KeyboardKey.E, KeyboardKey.Q);
        if (forward != 0 || right != 0 || up != 0) {
            double speed =
                    camera.moveSpeed() * speedFactor * (input.isHeld(KeyboardKey.SHIFT) ? SHIFT_SPEED_FACTOR : 1);
            double distance = speed * step / Math.sqrt(forward * forward + right * right + up * up);
            camera.move(forward * distance, right * distance, up * distance);
        }
    }

    private int axis(KeyboardKey positive, KeyboardKey negative) {
        return (window.input().isHeld(positive) ? 1 : 0) - (window.input().isHeld(negative) ? 1 : 0);
    }

    private void handle(InputEvent event) {
        // The key that opens the console also types a character, which is not meant for it.
        boolean swallowed = justToggledConsole;
        justToggledConsole = false;
        typedSinceFlight |= dropDown.isOpen() || layer.get().coversPicture();
        if (event instanceof InputEvent.KeyPress press) {
            press(press);
        } else if (event instanceof InputEvent.Typed typed && !swallowed) {
            dropDown.type(typed.codePoint());
        } else if (event instanceof InputEvent.Button button) {
            mouse.handle(button);
        } else if (event instanceof InputEvent.PointerMoved moved) {
            mouse.handle(moved);
        } else if (event instanceof InputEvent.Scroll scroll) {
            scroll(scroll.notches());
        } else if (event instanceof InputEvent.Dropped dropped) {
            DroppedFiles.open(dropped.files(), console);
        } else if (event instanceof InputEvent.FullscreenKey) {
            toggleFullscreen();
        }
    }

    private void toggleFullscreen() {
        try {
            window.toggleFullscreen();
        } catch (PlatformException e) {
            console.output().error("Fullscreen is not possible: " + e.getMessage() + ".");
        }
    }

    private void press(InputEvent.KeyPress press) {
        if (press.key() == KeyboardKey.BACKQUOTE && press.control()) {
            if (!press.repeat()) {
                dropDown.toggleHeight();
            }
        } else if (press.key() == KeyboardKey.BACKQUOTE && !(press.shift() && dropDown.isOpen())) {
            // In an open console, Shift and this key type a tilde instead, which a file's name may start with.
            justToggledConsole = true;
            if (!press.repeat()) {
                dropDown.toggle();
            }
        } else if (!dropDown.isOpen()) {
            if (press.key() != KeyboardKey.ESCAPE || !console.cancel()) {
                layer.get().press(press);
            }
        } else if (press.key() == KeyboardKey.C && press.control()) {
            copyOrCancel();
        } else if ((press.key() == KeyboardKey.V && press.control())
                || (press.key() == KeyboardKey.INSERT && press.shift())) {
            dropDown.paste(window.clipboardText());
        } else if (press.key() == KeyboardKey.TAB && press.shift()) {
            dropDown.press(ConsoleKey.BACK_TAB);
        } else {
            ConsoleKey key = press.control() ? withControl(press.key()) : plain(press.key());
            if (key != null) {
                dropDown.press(key);
            }
        }
    }

    private void copyOrCancel() {
        String selected = dropDown.takeSelection();
        if (selected.isEmpty()) {
            dropDown.press(ConsoleKey.CANCEL);
        } else {
            window.setClipboardText(selected);
            console.output()
                    .notice("Copied ", Formats.count(selected.codePoints().count(), "character"), ".");
        }
    }

    private void scroll(double notches) {
        if (dropDown.isOpen()) {
            unscrolledLines += notches * LINES_PER_NOTCH;
            int lines = (int) unscrolledLines;
            unscrolledLines -= lines;
            dropDown.scroll(lines);
        } else if (layer.get().coversPicture()) {
            layer.get().scroll(notches);
        } else {
            double factor = speedFactor * Math.pow(SPEED_FACTOR_PER_NOTCH, notches);
            speedFactor = Scalars.clamp(factor, 1 / MOST_SPEED_FACTOR, MOST_SPEED_FACTOR);
        }
    }

    private static @Nullable ConsoleKey plain(KeyboardKey key) {
        return switch (key) {
            case LEFT -> ConsoleKey.LEFT;
            case RIGHT -> ConsoleKey.RIGHT;
            case UP -> ConsoleKey.UP;
            case DOWN -> ConsoleKey.DOWN;
            case HOME -> ConsoleKey.HOME;
            case END -> ConsoleKey.END;
            case BACKSPACE -> ConsoleKey.BACKSPACE;
            case DELETE -> ConsoleKey.DELETE;
            case PAGE_UP -> ConsoleKey.PAGE_UP;
            case PAGE_DOWN -> ConsoleKey.PAGE_DOWN;
            case TAB -> ConsoleKey.TAB;
            case ENTER -> ConsoleKey.ENTER;
            case ESCAPE -> ConsoleKey.ESCAPE;
            default -> null;
        };
    }

    private static @Nullable ConsoleKey withControl(KeyboardKey key) {
        return switch (key) {
            case LEFT -> ConsoleKey.WORD_LEFT;
            case RIGHT -> ConsoleKey.WORD_RIGHT;
            case HOME -> ConsoleKey.SCROLL_TO_START;
            case END -> ConsoleKey.SCROLL_TO_END;
            case A -> ConsoleKey.HOME;
            case E -> ConsoleKey.END;
            case W, BACKSPACE -> ConsoleKey.DELETE_WORD;
            case U -> ConsoleKey.DELETE_TO_START;
            case K -> ConsoleKey.DELETE_TO_END;
            default -> null;
        };
    }
}
