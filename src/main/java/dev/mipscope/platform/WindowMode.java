package dev.mipscope.platform;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.system.MemoryUtil.NULL;

import java.util.stream.Collectors;

/** Switches a window between windowed and fullscreen, and remembers its windowed position and size. */
final class WindowMode {
    private static final double MAX_WAIT_SECONDS = 1;
    private static final double POLL_SECONDS = 0.02;

    private final int[] x = new int[1];
    private final int[] y = new int[1];
    private final int[] width = new int[1];
    private final int[] height = new int[1];
    private long monitor = NULL;
    private Monitor.Mode mode = new Monitor.Mode(0, 0, 0);

    boolean isFullscreen() {
        return monitor != NULL;
    }

    int desktopWidth() {
        return width[0];
    }

    int desktopHeight() {
        return height[0];
    }

    void remember(long window) {
        monitor = glfwGetWindowMonitor(window);
        if (!isFullscreen()) {
            glfwGetWindowPos(window, x, y);
            glfwGetWindowSize(window, width, height);
        }
    }

    void restore(long window) {
        glfwSetWindowPos(window, x[0], y[0]);
        if (isFullscreen()) {
            enterFullscreen(window, monitor, mode);
        }
    }

    void setWindowed(long window, int newWidth, int newHeight) {
        remember(window);
        if (isFullscreen()) {
            glfwSetWindowMonitor(window, NULL, x[0], y[0], newWidth, newHeight, GLFW_DONT_CARE);
            monitor = NULL;
        } else {
            // A maximised window would ignore the new size.
            glfwRestoreWindow(window);
            glfwSetWindowSize(window, newWidth, newHeight);
        }
        awaitSize(window, newWidth, newHeight);
    }

    void setFullscreen(long window, int newWidth, int newHeight) throws PlatformException {
        long handle = monitorOf(window);
        Monitor described = Monitor.describe(handle);
        Monitor.Mode chosen = described.modes().stream()
                .filter(each -> each.width() == newWidth && each.height() == newHeight)
                .findFirst()
                .orElseThrow(() ->
                        new PlatformException("the monitor " + described.name() + " has no such mode; it has "
                                + described.modes().stream()
                                        .map(each -> each.width() + "x" + each.height())
                                        .distinct()
                                        .collect(Collectors.joining(", "))));
        enterFullscreen(window, handle, chosen);
    }

    /**
     * Toggles between the last windowed size and fullscreen in the monitor's current mode, which needs no mode switch.
     */
    void toggle(long window) throws PlatformException {
        remember(window);
        if (isFullscreen()) {
            setWindowed(window, width[0], height[0]);
        } else {
            long handle = monitorOf(window);
            enterFullscreen(window, handle, Monitor.describe(handle).current());
        }
    }

    private long monitorOf(long window) throws PlatformException {
        remember(window);
        long handle = isFullscreen() ? monitor : Monitor.handleAt(x[0] + width[0] / 2, y[0] + height[0] / 2);
        if (handle == NULL) {
            throw new PlatformException("the display has no monitor");
        }
        return handle;
    }

    private void enterFullscreen(long window, long handle, Monitor.Mode chosen) {
        monitor = handle;
        mode = chosen;
        int refreshHz = chosen.refreshHz() > 0 ? chosen.refreshHz() : GLFW_DONT_CARE;
        glfwSetWindowMonitor(window, handle, 0, 0, chosen.width(), chosen.height(), refreshHz);
        awaitSize(window, chosen.width(), chosen.height());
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
