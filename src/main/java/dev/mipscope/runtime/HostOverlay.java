package dev.mipscope.runtime;

import dev.mipscope.api.ConsoleOverlay;
import dev.mipscope.gpu.DeviceResetListener;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.HostContext;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.overlay.ConsoleKey;
import dev.mipscope.overlay.DropDownConsole;
import dev.mipscope.overlay.Overlay;
import dev.mipscope.overlay.Panels;
import org.jspecify.annotations.Nullable;

/**
 * The panels and the drop-down console, drawn into a host's framebuffer. It allocates no GPU memory until it is first
 * drawn.
 */
final class HostOverlay implements ConsoleOverlay, DeviceResetListener {
    /** A 1x1 render target that represents the host's framebuffer in command lists. */
    private record FramebufferProxy(TextureHandle texture, Descriptor target) {}

    final Panels panels = new Panels();

    private final Engine engine;
    private final Gpu gpu;
    private final HostContext context;
    private final FrameClock frames;
    private final DropDownConsole dropDown;
    private final CommandList commands = new CommandList("overlay");
    private final Runnable submission;
    private @Nullable Overlay overlay;
    private @Nullable FramebufferProxy proxy;

    HostOverlay(Engine engine, HostContext context, HostConsole console) {
        this.engine = engine;
        this.context = context;
        gpu = engine.gpu();
        frames = console.frames;
        dropDown = new DropDownConsole(console.console, console.history);
        dropDown.omitResizeKey();
        submission = () -> gpu.submit(commands);
        gpu.addResetListener(this);
    }

    @Override
    public void draw(int width, int height, float scale) {
        engine.guard.checkUsable();
        if (width < 0 || height < 0 || !(scale > 0)) {
            throw new IllegalArgumentException("width=" + width + " height=" + height + " scale=" + scale);
        }
        context.requireCurrent();
        if (width == 0 || height == 0 || context.device().isLost()) {
            return;
        }
        try {
            if (overlay == null) {
                overlay = new Overlay(gpu, dropDown, panels);
            }
            if (proxy == null) {
                TextureHandle texture = gpu.device()
                        .createTexture(
                                new TextureDesc.Target("host's framebuffer", TextureDesc.TargetFormat.RGBA8, 1, 1, 1));
                proxy = new FramebufferProxy(
                        texture, gpu.descriptors().renderTargets().allocate(texture));
            }
        } catch (OutOfDeviceMemoryException e) {
            // The host's picture is still worth showing, and the next frame tries again.
            return;
        }
        overlay.setCrosshair(
                dropDown.isOpen() && engine.requireEmbedding().measuring.canPick());
        overlay.record(commands, proxy.target(), width, height, scale, frames.seconds());
        if (overlay.isBlank()) {
            return;
        }
        context.drawIntoHost(proxy.texture(), width, height, submission);
    }

    @Override
    public void toggleConsole() {
        checkedDropDown().toggle();
    }

    @Override
    public boolean isConsoleOpen() {
        return checkedDropDown().isOpen();
    }

    @Override
    public void type(String text) {
        checkedDropDown().paste(text);
    }

    @Override
    public void press(Key key) {
        checkedDropDown()
                .press(
                        switch (key) {
                            case LEFT -> ConsoleKey.LEFT;
                            case RIGHT -> ConsoleKey.RIGHT;
                            case HOME -> ConsoleKey.HOME;
                            case END -> ConsoleKey.END;
                            case BACKSPACE -> ConsoleKey.BACKSPACE;
                            case DELETE -> ConsoleKey.DELETE;
                            case UP -> ConsoleKey.UP;
                            case DOWN -> ConsoleKey.DOWN;
                            case PAGE_UP -> ConsoleKey.PAGE_UP;
                            case PAGE_DOWN -> ConsoleKey.PAGE_DOWN;
                            case TAB -> ConsoleKey.TAB;
                            case ENTER -> ConsoleKey.ENTER;
                            case ESCAPE -> ConsoleKey.ESCAPE;
                        });
    }

    @Override
    public void beforeReset() {
        FramebufferProxy old = proxy;
        if (old != null) {
            proxy = null;
            gpu.descriptors().renderTargets().free(old.target());
            gpu.destroyBehindFence(old.texture());
        }
    }

    void close() {
        gpu.removeResetListener(this);
        beforeReset();
        if (overlay != null) {
            overlay.close();
        }
    }

    private DropDownConsole checkedDropDown() {
        engine.guard.checkUsable();
        return dropDown;
    }
}
