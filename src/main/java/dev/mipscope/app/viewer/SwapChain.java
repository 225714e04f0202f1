package dev.mipscope.app.viewer;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.platform.Window;

/** The window's front and back buffers. OpenGL fixes their number, and resizes them with the window. */
record SwapChain(Gpu gpu, Window window) {
    /**
     * Ends a command list with a copy of a window-sized picture to the back buffer, submits it and swaps the buffers.
     */
    void present(CommandList commands, TextureHandle picture) {
        commands.transition(picture, ResourceState.PRESENT);
        commands.copyToWindow(picture);
        gpu.submit(commands);
        long startNanos = System.nanoTime();
        window.swapBuffers();
        gpu.meter().presented(System.nanoTime() - startNanos);
    }
}
