package dev.mipscope.platform;

import static org.lwjgl.glfw.GLFW.*;
import static org.lwjgl.system.MemoryUtil.NULL;

import java.util.function.Supplier;
import org.lwjgl.PointerBuffer;
import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;
import org.lwjgl.system.Platform;

/** Starts GLFW and creates its window, or explains why it cannot. */
final class GlfwWindows {
    static final FunctionProvider FUNCTIONS = name -> glfwGetProcAddress(name);

    /** GLFW's state is global to the process, and GLFW cannot be asked whether it has been started. */
    private static boolean started;

    private GlfwWindows() {}

    static <T> T whileStarted(Supplier<T> query) throws PlatformException {
        boolean startedHere = !started;
        start();
        try {
            return query.get();
        } finally {
            if (startedHere) {
                stop();
            }
        }
    }

    static void stop() {
        glfwTerminate();
        started = false;
    }

    /** Returns a window whose context is current. After a failure GLFW is left terminated. */
    static long create(String title, int width, int height) throws PlatformException {
        start();
        hintCore(DriverVersion.MAJOR, DriverVersion.MINOR);
        glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, GLFW_TRUE);
        // The window only receives finished frames, and a compositor would treat their alpha as transparency.
        glfwWindowHint(GLFW_ALPHA_BITS, 0);
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);
        glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_LOSE_CONTEXT_ON_RESET);
        long window = glfwCreateWindow(width, height, title, NULL, NULL);
        if (window == NULL) {
            // Some drivers offer the extension and then refuse to report resets.
            glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, GLFW_NO_ROBUSTNESS);
            window = glfwCreateWindow(width, height, title, NULL, NULL);
        }
        if (window == NULL) {
            PlatformException reason = diagnoseFailure();
            stop();
            throw reason;
        }
        glfwMakeContextCurrent(window);
        return window;
    }

    private static void start() throws PlatformException {
        NativeLibraries.load();
        try {
            initialize();
        } catch (LinkageError e) {
            throw new PlatformException("GLFW's native library does not load on this system", e);
        }
        started = true;
    }

    private static void initialize() throws PlatformException {
        if (Platform.get() != Platform.WINDOWS && !isSet("WAYLAND_DISPLAY")) {
            if (!isSet("DISPLAY")) {
                throw new PlatformException("there is no display");
            }
            // Left to choose, GLFW tries Wayland first, whose library complains on standard error.
            glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
        }
        if (!glfwInit()) {
            throw new PlatformException("the display cannot be opened (" + lastError() + ")");
        }
    }

    private static PlatformException diagnoseFailure() {
        String refusal = lastError();
        hintCore(DriverVersion.MAJOR, DriverVersion.MINOR);
        if (makeHiddenWindowCurrent()) {
            return new PlatformException("the window cannot be made (" + refusal + ")");
        }
        hintCore(DriverVersion.FIRST_CORE_MAJOR, DriverVersion.FIRST_CORE_MINOR);
        if (makeHiddenWindowCurrent()) {
            return DriverVersion.tooOld(FUNCTIONS);
        }
        glfwDefaultWindowHints();
        if (makeHiddenWindowCurrent()) {
            return DriverVersion.tooOld(FUNCTIONS);
        }
        return new PlatformException("the display has no OpenGL (" + refusal + ")");
    }

    private static boolean makeHiddenWindowCurrent() {
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        long window = glfwCreateWindow(1, 1, "", NULL, NULL);
        glfwMakeContextCurrent(window);
        return window != NULL;
    }

    private static void hintCore(int major, int minor) {
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    }

    private static String lastError() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            PointerBuffer description = stack.callocPointer(1);
            return glfwGetError(description) == GLFW_NO_ERROR
                    ? "no reason given"
                    : MemoryUtil.memUTF8(description.get(0));
        }
    }

    private static boolean isSet(String variable) {
        return !System.getenv().getOrDefault(variable, "").isEmpty();
    }
}
