package dev.mipscope.platform;

import static org.lwjgl.glfw.GLFW.*;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.lwjgl.PointerBuffer;
import org.lwjgl.glfw.GLFWVidMode;
import org.lwjgl.system.MemoryUtil;

/**
 * A screen that is connected.
 *
 * @param modes largest and fastest first
 */
public record Monitor(String name, boolean primary, Mode current, List<Mode> modes) {
    /** A resolution and its refresh rate, which is 0 where the system does not say. */
    public record Mode(int width, int height, int refreshHz) {}

    private static final Comparator<Mode> BEST_FIRST = Comparator.comparingInt(Mode::width)
            .thenComparingInt(Mode::height)
            .thenComparingInt(Mode::refreshHz)
            .reversed();

    public static List<Monitor> all() throws PlatformException {
        return GlfwWindows.whileStarted(
                () -> handles().stream().map(Monitor::describe).toList());
    }

    static Monitor describe(long handle) {
        GLFWVidMode.Buffer modes = glfwGetVideoModes(handle);
        GLFWVidMode current = glfwGetVideoMode(handle);
        return new Monitor(
                Objects.requireNonNullElse(glfwGetMonitorName(handle), "unnamed"),
                handle == glfwGetPrimaryMonitor(),
                current == null ? new Mode(0, 0, 0) : mode(current),
                modes == null
                        ? List.of()
                        : modes.stream()
                                .map(Monitor::mode)
                                .distinct()
                                .sorted(BEST_FIRST)
                                .toList());
    }

    /** Returns the monitor that contains a desktop point, else the primary one, or NULL if there are no monitors. */
    static long handleAt(int x, int y) {
        int[] left = new int[1];
        int[] top = new int[1];
        for (long handle : handles()) {
            glfwGetMonitorPos(handle, left, top);
            Mode mode = describe(handle).current();
            if (x >= left[0] && x < left[0] + mode.width() && y >= top[0] && y < top[0] + mode.height()) {
                return handle;
            }
        }
        return handles().isEmpty() ? MemoryUtil.NULL : glfwGetPrimaryMonitor();
    }

    private static List<Long> handles() {
        List<Long> handles = new ArrayList<>();
        PointerBuffer monitors = glfwGetMonitors();
        for (int i = 0; monitors != null && i < monitors.limit(); i++) {
            handles.add(monitors.get(i));
        }
        return handles;
    }

    /** A virtual screen has no pixel clock, so GLFW's refresh rate for it is meaningless and can be negative. */
    private static Mode mode(GLFWVidMode mode) {
        return new Mode(mode.width(), mode.height(), Math.max(0, mode.refreshRate()));
    }
}
