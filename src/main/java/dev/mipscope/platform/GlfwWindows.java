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

    /** Runs a query, and starts GLFW just for it if no window is open. */
    static <T> T whileStarted(Supplier<T> query) throws PlatformException {
        boolean startedHere = !started;
        start(false);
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
    static long create(String title, int width, int height, boolean visible) throws PlatformException {
        start(visible);
        for (GlVersion version : GlVersion.BEST_FIRST) {
            // Some drivers offer the robustness extension, and then refuse a context that reports resets.
            for (int robustness : new int[] {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
                hintCore(version);
                glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
                glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
                // The window only receives finished frames, and a compositor would treat their alpha as transparency.
                glfwWindowHint(GLFW_ALPHA_BITS, 0);
                glfwWindowHint(GLFW_DEPTH_BITS, 0);
                glfwWindowHint(GLFW_STENCIL_BITS, 0);
                long window = glfwCreateWindow(width, height, title, NULL, NULL);
                if (window != NULL) {
                    glfwMakeContextCurrent(window);
                    return window;
                }
            }
        }
        PlatformException reason = diagnoseFailure();
        stop();
        throw reason;
    }

    private static void start(boolean showsWindow) throws PlatformException {
        NativeLibraries.load();
        try {
            initialize(showsWindow);
        } catch (LinkageError e) {
            throw new PlatformException("GLFW's native library does not load on this system", e);
        }
        started = true;
    }

    private static void initialize(boolean showsWindow) throws PlatformException {
        // On macOS GLFW would move to a bundle's folder, and give a menu bar to a program that shows nothing.
        glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
        glfwInitHint(GLFW_COCOA_MENUBAR, showsWindow ? GLFW_TRUE : GLFW_FALSE);
        boolean hasOwnDesktop = Platform.get() == Platform.WINDOWS || Platform.get() == Platform.MACOSX;
        if (!hasOwnDesktop && !isSet("WAYLAND_DISPLAY")) {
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

    /** Finds out why no window could be made, by asking for the oldest core context, and then for any context. */
    private static PlatformException diagnoseFailure() {
        String refusal = lastError();
        hintCore(GlVersion.OLDEST);
        if (makeHiddenWindowCurrent()) {
            return new PlatformException("the window cannot be made (" + refusal + ")");
        }
        glfwDefaultWindowHints();
        if (makeHiddenWindowCurrent()) {
            return GlVersion.tooOld(FUNCTIONS);
        }
        return new PlatformException("the display has no OpenGL (" + refusal + ")");
    }

    private static boolean makeHiddenWindowCurrent() {
        glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
        long window = glfwCreateWindow(1, 1, "", NULL, NULL);
        glfwMakeContextCurrent(window);
        return window != NULL;
    }

    private static void hintCore(GlVersion version) {
        glfwDefaultWindowHints();
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version.major());
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version.minor());
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        // macOS has no other kind of core context.
        glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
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
