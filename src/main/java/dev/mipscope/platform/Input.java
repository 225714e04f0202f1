package dev.mipscope.platform;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.glfw.GLFW.GLFW_PRESS;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The keyboard and mouse as of the window's latest poll. A press that began and ended between two polls counts as held
 * until the next, so that a tap is not lost in a slow frame. Owned by the window's thread.
 */
public final class Input {
    // A key or button is down as of its latest event, and held if it was down at any time during the latest poll.
    private final BitSet keysDown = new BitSet();
    private final BitSet keysHeld = new BitSet();
    private final BitSet buttonsDown = new BitSet();
    private final BitSet buttonsHeld = new BitSet();

    private final ArrayDeque<InputEvent> events = new ArrayDeque<>();
    private double pointerX;
    private double pointerY;
    private double pixelsPerUnit = 1;

    Input() {}

    /** Returns whether a key is held. Letters go by position on a US keyboard, so that WASD works in every layout. */
    public boolean isHeld(KeyboardKey key) {
        for (int code = keysHeld.nextSetBit(0); code >= 0; code = keysHeld.nextSetBit(code + 1)) {
            if (KeyMap.byPosition(code) == key) {
                return true;
            }
        }
        return false;
    }

    public boolean isHeld(MouseButton button) {
        return buttonsHeld.get(codeOf(button));
    }

    void beginPoll() {
        keysHeld.and(keysDown);
        buttonsHeld.and(buttonsDown);
    }

    /** Delivers the queued events. They are queued because an exception cannot pass through GLFW's callbacks. */
    void deliver(Consumer<InputEvent> listener) {
        while (!events.isEmpty()) {
            listener.accept(events.remove());
        }
    }

    /**
     * Takes a key event from GLFW. {@code printed} is the key's label in the current layout, or null if it types
     * nothing.
     */
    void onKey(int code, @Nullable String printed, int action, int modifiers) {
        if (code != GLFW_KEY_UNKNOWN) {
            record(keysDown, keysHeld, code, action);
        }
        KeyboardKey key = KeyMap.byLayout(code, printed);
        if (key == KeyboardKey.ENTER && (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT)) == GLFW_MOD_ALT) {
            if (action == GLFW_PRESS) {
                events.add(new InputEvent.FullscreenKey());
            }
        } else if (key != null && action != GLFW_RELEASE) {
            boolean control = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT)) == GLFW_MOD_CONTROL;
            events.add(new InputEvent.KeyPress(key, (modifiers & GLFW_MOD_SHIFT) != 0, control, action == GLFW_REPEAT));
        }
    }

    void onButton(int button, int action) {
        record(buttonsDown, buttonsHeld, button, action);
        for (MouseButton known : MouseButton.values()) {
            if (codeOf(known) == button) {
                events.add(new InputEvent.Button(known, action != GLFW_RELEASE, pixel(pointerX), pixel(pointerY)));
            }
        }
    }

    void onEvent(InputEvent event) {
        events.add(event);
    }

    void onPointerMoved(double x, double y) {
        events.add(new InputEvent.PointerMoved(pixel(x), pixel(y), x - pointerX, y - pointerY));
        placePointer(x, y);
    }

    /** Sets the pointer's position without counting the jump as mouse movement. */
    void placePointer(double x, double y) {
        pointerX = x;
        pointerY = y;
    }

    /** Sets the framebuffer's pixels per unit of the pointer's position, which is 2 on a Retina screen. */
    void setPixelsPerUnit(double ratio) {
        pixelsPerUnit = ratio;
    }

    void releaseAll() {
        keysDown.clear();
        keysHeld.clear();
        buttonsDown.clear();
        buttonsHeld.clear();
    }

    private int pixel(double units) {
        return (int) Math.floor(units * pixelsPerUnit);
    }

    private static int codeOf(MouseButton button) {
        return switch (button) {
            case LEFT -> GLFW_MOUSE_BUTTON_LEFT;
            case RIGHT -> GLFW_MOUSE_BUTTON_RIGHT;
            case MIDDLE -> GLFW_MOUSE_BUTTON_MIDDLE;
        };
    }

    private static void record(BitSet down, BitSet held, int code, int action) {
        down.set(code, action != GLFW_RELEASE);
        if (action != GLFW_RELEASE) {
            held.set(code);
        }
    }
}
