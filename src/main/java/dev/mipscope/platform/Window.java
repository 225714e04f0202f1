package dev.mipscope.platform;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.glfw.GLFW.glfwSetDropCallback;
import static org.lwjgl.system.MemoryUtil.NULL;

import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.lwjgl.glfw.Callbacks;
import org.lwjgl.glfw.GLFWDropCallback;
import org.lwjgl.system.FunctionProvider;

/** A resizable window with its context, keyboard and mouse. One is open at a time, owned by the thread that opened it. */
public final class Window implements GlContext {
    /**
     * The text's scale is lowered, though not below 1, to keep the window this many points tall. That leaves room for
     * the console and a panel below it.
     */
    private static final float MIN_HEIGHT_POINTS = 520;

    private final Input input = new Input();
    private final int[] widthPixels = new int[1];
    private final int[] heightPixels = new int[1];

    /** The width in GLFW's screen coordinates, each of which may be several pixels. */
    private final int[] widthUnits = new int[1];

    private final float[] contentScale = new float[1];
    private final WindowMode mode;
    private long handle;
    private String title;
    private boolean vsync = true;
    private boolean minimised;
    private boolean mouseCaptured;

    private Window(long handle, String title, WindowMode mode) {
        this.mode = mode;
        this.handle = handle;
        this.title = title;
    }

    /** Opens a window of a size in pixels. */
    public static Window open(String title, int width, int height) throws PlatformException {
        Window window =
                new Window(GlfwWindows.create(title, width, height, true), title, new WindowMode(width, height));
        window.attach();
        return window;
    }

    /** Replaces the window too, because GLFW ties a context to its window. */
    @Override
    public void remake() throws PlatformException {
        mode.remember(handle);
        boolean closing = shouldClose();
        destroy();
        handle = GlfwWindows.create(title, mode.windowedWidth(), mode.windowedHeight(), true);
        glfwSetWindowShouldClose(handle, closing);
        minimised = false;
        mouseCaptured = false;
        input.releaseAll();
        mode.restore(handle);
        attach();
    }

    public boolean isFullscreen() {
        return mode.isFullscreen();
    }

    /**
     * Requests a size in pixels or, in fullscreen, one of the monitor's modes. The desktop may choose another.
     */
    public void resize(int width, int height, boolean fullscreen) throws PlatformException {
        if (fullscreen) {
            mode.setFullscreen(handle, width, height);
        } else {
            mode.setWindowed(handle, width, height);
        }
        updateSize();
    }

    public void toggleFullscreen() throws PlatformException {
        mode.toggle(handle);
        updateSize();
    }

    /** Requests VSync on or off. The driver's own settings may override the request. */
    public void setVsync(boolean on) {
        if (on != vsync) {
            vsync = on;
            glfwSwapInterval(on ? 1 : 0);
        }
    }

    @Override
    public FunctionProvider functions() {
        return GlfwWindows.FUNCTIONS;
    }

    /** Updates the size and {@link #input}, then passes the new events to the listener in order. */
    public void pollEvents(Consumer<InputEvent> listener) {
        input.beginPoll();
        glfwPollEvents();
        updateSize();
        input.deliver(listener);
    }

    public Input input() {
        return input;
    }

    /** Returns the framebuffer's width in pixels as of the latest poll; 0 while minimised. */
    public int width() {
        return minimised ? 0 : widthPixels[0];
    }

    /** Returns the framebuffer's height in pixels as of the latest poll; 0 while minimised. */
    public int height() {
        return minimised ? 0 : heightPixels[0];
    }

    /** Returns the scale for text, which is 2 on a typical high-DPI screen, and less if the window is small. */
    public float contentScale() {
        float screenScale = contentScale[0] > 0 ? contentScale[0] : 1;
        return Math.min(screenScale, Math.max(1, heightPixels[0] / MIN_HEIGHT_POINTS));
    }

    public void swapBuffers() {
        glfwSwapBuffers(handle);
    }

    public boolean shouldClose() {
        return glfwWindowShouldClose(handle);
    }

    public void setTitle(String text) {
        title = text;
        glfwSetWindowTitle(handle, title);
    }

    public String clipboardText() {
        return Objects.requireNonNullElse(glfwGetClipboardString(handle), "");
    }

    public void setClipboardText(String text) {
        glfwSetClipboardString(handle, text);
    }

    /** Captures or releases the mouse. A captured mouse is hidden and moves without limit, for mouse look. */
    public void setMouseCaptured(boolean captured) {
        if (captured == mouseCaptured) {
            return;
        }
        mouseCaptured = captured;
        glfwSetInputMode(handle, GLFW_CURSOR, captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        syncPointer();
    }

    @Override
    public void close() {
        if (handle != NULL) {
            destroy();
            GlfwWindows.stop();
        }
    }

    private void attach() {
        glfwSwapInterval(vsync ? 1 : 0);
        installCallbacks();
        updateSize();
        syncPointer();
    }

    private void destroy() {
        Callbacks.glfwFreeCallbacks(handle);
        glfwDestroyWindow(handle);
        handle = NULL;
    }

    private void installCallbacks() {
        if (glfwRawMouseMotionSupported()) {
            glfwSetInputMode(handle, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
        }
        glfwSetKeyCallback(
                handle,
                (window, code, scancode, action, modifiers) ->
                        input.onKey(code, glfwGetKeyName(code, scancode), action, modifiers));
        glfwSetCharCallback(handle, (window, codePoint) -> input.onEvent(new InputEvent.Typed(codePoint)));
        glfwSetDropCallback(handle, (window, count, names) -> {
            if (count > 0) {
                input.onEvent(new InputEvent.Dropped(IntStream.range(0, count)
                        .mapToObj(i -> GLFWDropCallback.getName(names, i))
                        .toList()));
            }
        });
        glfwSetScrollCallback(handle, (window, x, y) -> input.onEvent(new InputEvent.Scroll(y)));
        glfwSetMouseButtonCallback(handle, (window, button, action, modifiers) -> input.onButton(button, action));
        glfwSetCursorPosCallback(handle, (window, x, y) -> input.onPointerMoved(x, y));
        // X11 keeps a minimised window's size, so the size does not show that it is minimised.
        glfwSetWindowIconifyCallback(handle, (window, iconified) -> minimised = iconified);
        glfwSetWindowFocusCallback(handle, (window, focused) -> {
            if (!focused) {
                input.releaseAll();
            }
        });
    }

    private void updateSize() {
        mode.followScale(handle);
        glfwGetFramebufferSize(handle, widthPixels, heightPixels);
        glfwGetWindowSize(handle, widthUnits, null);
        if (widthUnits[0] > 0 && widthPixels[0] > 0) {
            input.setPixelsPerUnit((double) widthPixels[0] / widthUnits[0]);
        }
        glfwGetWindowContentScale(handle, contentScale, null);
    }

    private void syncPointer() {
        double[] x = new double[1];
        double[] y = new double[1];
        glfwGetCursorPos(handle, x, y);
        input.placePointer(x[0], y[0]);
    }
}
