package dev.mipscope.platform;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.system.MemoryUtil.NULL;

import java.util.stream.Collectors;

/**
 * Switches a window between windowed and fullscreen, and remembers its windowed position and size. Sizes are in pixels,
 * of which macOS and Wayland may put several in one unit of the desktop (a screen coordinate, in GLFW's words).
 */
final class WindowMode {
    private static final double MAX_WAIT_SECONDS = 1;
    private static final double POLL_SECONDS = 0.02;

    // These are the window's place and size when it was last not fullscreen. GLFW returns values through arrays.
    private final int[] x = new int[1];
    private final int[] y = new int[1];
    private final int[] widthPixels = new int[1];
    private final int[] heightPixels = new int[1];

    private final float[] contentScale = new float[1];
    private float pixelsPerUnit = 1;

    // These are the monitor and its mode in fullscreen. The monitor is NULL otherwise.
    private long monitor = NULL;
    private Monitor.Mode mode = new Monitor.Mode(0, 0, 0);

    WindowMode(int widthPixels, int heightPixels) {
        this.widthPixels[0] = widthPixels;
        this.heightPixels[0] = heightPixels;
    }

    boolean isFullscreen() {
        return monitor != NULL;
    }

    int windowedWidth() {
        return widthPixels[0];
    }

    int windowedHeight() {
        return heightPixels[0];
    }

    /**
     * Keeps a window's size in pixels when the scale changes, as that size decides the demand for mips. Call it after
     * each poll: Wayland tells the scale only once the window shows.
     */
    void followScale(long window) {
        if (isFullscreen()) {
            return;
        }
        float scale = pixelsPerUnit(window);
        if (scale != pixelsPerUnit && glfwGetWindowAttrib(window, GLFW_MAXIMIZED) == GLFW_FALSE) {
            glfwSetWindowSize(window, units(widthPixels[0], scale), units(heightPixels[0], scale));
        } else if (glfwGetWindowAttrib(window, GLFW_ICONIFIED) == GLFW_FALSE) {
            glfwGetFramebufferSize(window, widthPixels, heightPixels);
        }
        pixelsPerUnit = scale;
    }

    /** Notes the window's monitor in fullscreen, or else its position. */
    void remember(long window) {
        monitor = glfwGetWindowMonitor(window);
        if (!isFullscreen() && hasPositions()) {
            glfwGetWindowPos(window, x, y);
        }
    }

    /** Places a new window, which was made with one unit for each pixel, as the old one was placed. */
    void restore(long window) {
        pixelsPerUnit = 1;
        if (hasPositions()) {
            glfwSetWindowPos(window, x[0], y[0]);
        }
        if (isFullscreen()) {
            enterFullscreen(window, monitor, mode);
        }
    }

    void setWindowed(long window, int newWidth, int newHeight) {
        remember(window);
        pixelsPerUnit = pixelsPerUnit(window);
        int widthUnits = units(newWidth, pixelsPerUnit);
        int heightUnits = units(newHeight, pixelsPerUnit);
        if (isFullscreen()) {
            glfwSetWindowMonitor(window, NULL, x[0], y[0], widthUnits, heightUnits, GLFW_DONT_CARE);
            monitor = NULL;
        } else {
            // A maximised window would ignore the new size.
            glfwRestoreWindow(window);
            glfwSetWindowSize(window, widthUnits, heightUnits);
        }
        awaitSize(window, widthUnits, heightUnits);
    }

    void setFullscreen(long window, int newWidth, int newHeight) throws PlatformException {
        long handle = monitorOf(window);
        Monitor described = Monitor.describe(handle);
        Monitor.Mode chosen = described.modes().stream()
                .filter(each -> each.width() == newWidth && each.height() == newHeight)
                .findFirst()
                .orElseThrow(() -> noSuchMode(described));
        enterFullscreen(window, handle, chosen);
    }

    /**
     * Toggles between the last windowed size and fullscreen in the monitor's current mode, which needs no mode switch.
     */
    void toggle(long window) throws PlatformException {
        remember(window);
        if (isFullscreen()) {
            setWindowed(window, widthPixels[0], heightPixels[0]);
        } else {
            long handle = monitorOf(window);
            enterFullscreen(window, handle, Monitor.describe(handle).current());
        }
    }

    private static PlatformException noSuchMode(Monitor monitor) {
        String sizes = monitor.modes().stream()
                .map(each -> each.width() + "x" + each.height())
                .distinct()
                .collect(Collectors.joining(", "));
        return new PlatformException("the monitor " + monitor.name() + " has no such mode; it has " + sizes);
    }

    private long monitorOf(long window) throws PlatformException {
        remember(window);
        long handle = isFullscreen() ? monitor : monitorUnderCentre();
        if (handle == NULL) {
            throw new PlatformException("the display has no monitor");
        }
        return handle;
    }

    private long monitorUnderCentre() {
        return hasPositions()
                ? Monitor.handleAt(
                        x[0] + units(widthPixels[0], pixelsPerUnit) / 2,
                        y[0] + units(heightPixels[0], pixelsPerUnit) / 2)
                : glfwGetPrimaryMonitor();
    }

    /** Returns whether windows can know their positions, which on Wayland they cannot. */
    private static boolean hasPositions() {
        return glfwGetPlatform() != GLFW_PLATFORM_WAYLAND;
    }

    /**
     * Returns the pixels per screen coordinate. X11 and Windows measure windows in pixels, whatever the scale of their
     * text.
     */
    private float pixelsPerUnit(long window) {
        if (glfwGetPlatform() != GLFW_PLATFORM_WAYLAND && glfwGetPlatform() != GLFW_PLATFORM_COCOA) {
            return 1;
        }
        glfwGetWindowContentScale(window, contentScale, null);
        return contentScale[0] > 0 ? contentScale[0] : 1;
    }

    private static int units(int pixels, float scale) {
        return Math.max(1, Math.round(pixels / scale));
    }

    private void enterFullscreen(long window, long handle, Monitor.Mode chosen) {
        monitor = handle;
        mode = chosen;
        int refreshHz = chosen.refreshHz() > 0 ? chosen.refreshHz() : GLFW_DONT_CARE;
        glfwSetWindowMonitor(window, handle, 0, 0, chosen.width(), chosen.height(), refreshHz);
        // Wayland states a monitor's modes in pixels, and the other systems in units of the desktop.
        float scale = glfwGetPlatform() == GLFW_PLATFORM_WAYLAND ? pixelsPerUnit(window) : 1;
        awaitSize(window, units(chosen.width(), scale), units(chosen.height(), scale));
    }

    /** Waits briefly for a resize, because the window manager works asynchronously and may choose another size. */
    private static void awaitSize(long window, int wantedWidth, int wantedHeight) {
        int[] nowWidth = new int[1];
        int[] nowHeight = new int[1];
        double deadline = glfwGetTime() + MAX_WAIT_SECONDS;
        do {
            glfwWaitEventsTimeout(POLL_SECONDS);
            glfwGetWindowSize(window, nowWidth, nowHeight);
        } while ((nowWidth[0] != wantedWidth || nowHeight[0] != wantedHeight) && glfwGetTime() < deadline);
    }
}
