package dev.mipscope.app.viewer;

import dev.mipscope.overlay.DropDownConsole;
import dev.mipscope.platform.Input;
import dev.mipscope.platform.InputEvent;
import dev.mipscope.platform.MouseButton;
import dev.mipscope.scene.Camera;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells a click from a drag, and gives each to the console, the window's layer or the camera. */
final class MouseGestures {
    private static final double RADIANS_PER_DESKTOP_UNIT = 0.003;

    /**
     * A press whose pointer strays less than this, in screen coordinates rather than framebuffer pixels, is still a
     * click.
     */
    private static final double CLICK_SLOP_UNITS = 4;

    private static final long DOUBLE_CLICK_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private enum Target {
        CONSOLE,
        LAYER,
        CAMERA
    }

    private final DropDownConsole dropDown;
    private final Supplier<WindowLayer> layer;

    /** The press that began the present gesture, or null between gestures. */
    private InputEvent.@Nullable Button press;

    private Target target = Target.CAMERA;
    private boolean dragging;
    private double strayedRight;
    private double strayedDown;
    private int lastX;
    private int lastY;
    private int clicksInARow;
    private long pressNanos;
    private double turnRight;
    private double turnUp;

    MouseGestures(DropDownConsole dropDown, Supplier<WindowLayer> layer) {
        this.dropDown = dropDown;
        this.layer = layer;
    }

    void handle(InputEvent.Button event) {
        if (event.down() && press == null) {
            begin(event);
        } else if (!event.down() && press != null && press.button() == event.button()) {
            if (!dragging && target != Target.CONSOLE && event.button() == MouseButton.LEFT) {
                layer.get().click(press.x(), press.y());
            }
            press = null;
        }
    }

    void handle(InputEvent.PointerMoved event) {
        strayedRight += event.right();
        strayedDown += event.down();
        dragging |= Math.hypot(strayedRight, strayedDown) > CLICK_SLOP_UNITS;
        if (press != null && dragging) {
            switch (target) {
                case CONSOLE -> dropDown.extendSelection(event.x(), event.y());
                case LAYER -> layer.get().drag(lastX, lastY, event.x(), event.y());
                case CAMERA -> {
                    turnRight += event.right() * RADIANS_PER_DESKTOP_UNIT;
                    turnUp -= event.down() * RADIANS_PER_DESKTOP_UNIT;
                }
            }
            lastX = event.x();
            lastY = event.y();
        }
        if (!isLooking()) {
            layer.get().hover(event.x(), event.y());
        }
    }

    /** Ends a gesture whose button is no longer held, as when the window was made again in the middle of it. */
    void endUnlessHeld(Input input) {
        if (press != null && !input.isHeld(press.button())) {
            press = null;
        }
    }

    /** Whether a drag is turning the camera, for which the pointer is captured. */
    boolean isLooking() {
        return press != null && dragging && target == Target.CAMERA;
    }

    /** Turns the camera by what was dragged since the last call. */
    void turn(Camera camera) {
        camera.turn(turnRight, turnUp);
        turnRight = 0;
        turnUp = 0;
    }

    private void begin(InputEvent.Button event) {
        long now = System.nanoTime();
        clicksInARow = !dragging && now - pressNanos < DOUBLE_CLICK_NANOS ? clicksInARow + 1 : 1;
        pressNanos = now;
        press = event;
        dragging = false;
        strayedRight = 0;
        strayedDown = 0;
        lastX = event.x();
        lastY = event.y();
        if (event.button() == MouseButton.LEFT && dropDown.covers(event.y())) {
            target = Target.CONSOLE;
            dropDown.startSelection(event.x(), event.y(), clicksInARow);
        } else {
            target = layer.get().coversPicture() ? Target.LAYER : Target.CAMERA;
        }
    }
}
