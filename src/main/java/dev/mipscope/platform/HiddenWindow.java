package dev.mipscope.platform;

import static org.lwjgl.glfw.GLFW.glfwDestroyWindow;
import static org.lwjgl.system.MemoryUtil.NULL;

import org.lwjgl.system.FunctionProvider;

/** The context of a window that is never shown. GLFW is global, so no {@link Window} may be open beside it. */
final class HiddenWindow implements OffscreenContext {
    private long handle;

    HiddenWindow() throws PlatformException {
        handle = create();
    }

    @Override
    public FunctionProvider functions() {
        return GlfwWindows.FUNCTIONS;
    }

    @Override
    public void remake() throws PlatformException {
        destroy();
        handle = create();
    }

    @Override
    public void close() {
        if (handle != NULL) {
            destroy();
            GlfwWindows.stop();
        }
    }

    private static long create() throws PlatformException {
        return GlfwWindows.create("", 1, 1, false);
    }

    private void destroy() {
        glfwDestroyWindow(handle);
        handle = NULL;
    }
}
