package dev.mipscope.gpu.gl;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.ContextRecreator;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.device.MemoryReport;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.DescriptorHeaps;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.lwjgl.opengl.GL45C;
import org.lwjgl.system.FunctionProvider;

/** OpenGL 4.5 core. Owned by the thread on which its context is current; close it before the context. */
public final class GlDevice implements Device {
    private static final int MAX_RESET_POLLS = 500;
    private static final long RESET_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private interface Loader {
        DeviceCaps load() throws DeviceUnavailableException;
    }

    private final Loader loader;
    private final Supplier<DebugOutput> debugOutputs;
    private final GlResources resources;
    private final GlCopies copies;
    private final GlCommands commands;
    private final Fences fences = new Fences();
    private final ListTimer timer = new ListTimer();
    private final DriverMemory memory = new DriverMemory();
    private DeviceCaps caps;
    private DebugOutput debug;
    private boolean lost;

    /** This is false after closing, and between two contexts during a reset. */
    private boolean hasObjects = true;

    private GlDevice(Loader loader, Supplier<DebugOutput> debugOutputs) throws DeviceUnavailableException {
        this.loader = loader;
        this.debugOutputs = debugOutputs;
        this.caps = loader.load();
        this.debug = debugOutputs.get();
        this.resources = new GlResources(caps);
        this.copies = new GlCopies(resources.framebuffers());
        this.commands = new GlCommands(resources, copies);
    }

    /**
     * Opens the device on the calling thread's current context.
     *
     * @param functions finds that context's OpenGL functions
     * @param errors is told of each error and undefined behaviour from within the OpenGL call, so it must not throw
     */
    public static GlDevice open(FunctionProvider functions, Consumer<String> errors) throws DeviceUnavailableException {
        return new GlDevice(() -> GlDriver.load(functions), () -> DebugOutput.withCallback(errors));
    }

    /** Opens the device on a host's current context. The host loads the functions and keeps its own debug output. */
    static GlDevice openOnHostContext() throws DeviceUnavailableException {
        return new GlDevice(GlDriver::join, DebugOutput::withoutCallback);
    }

    GlResources resources() {
        return resources;
    }

    @Override
    public DeviceCaps caps() {
        return caps;
    }

    @Override
    public BufferHandle createBuffer(BufferDesc desc) throws OutOfDeviceMemoryException {
        return resources.buffers().add(GlBuffer.create(desc, debug));
    }

    @Override
    public ByteBuffer mapped(BufferHandle buffer) {
        return Objects.requireNonNull(resources.buffers().get(buffer).mapped());
    }

    @Override
    public void destroy(BufferHandle buffer) {
        GlBuffer gone = resources.buffers().remove(buffer);
        if (hasObjects) {
            gone.delete();
            commands.releaseBuffers();
        }
    }

    @Override
    public void destroy(TextureHandle texture) {
        GlTexture gone = resources.textures().remove(texture);
        if (hasObjects) {
            resources.delete(gone);
        }
    }

    @Override
    public void destroy(PipelineHandle pipeline) {
        GlPipeline gone = resources.pipelines().remove(pipeline);
        if (hasObjects) {
            gone.delete();
        }
    }

    @Override
    public TextureHandle createTexture(TextureDesc desc) throws OutOfDeviceMemoryException {
        return resources.textures().add(GlTexture.create(desc, caps, debug));
    }

    @Override
    public PipelineHandle createPipeline(PipelineDesc desc) {
        return resources.pipelines().add(GlPipeline.create(desc));
    }

    @Override
    public void submit(CommandList list, DescriptorHeaps descriptors) {
        timer.start();
        try {
            commands.execute(list, descriptors);
        } finally {
            timer.stop();
        }
    }

    @Override
    public long signal() {
        return fences.signal();
    }

    @Override
    public long completedFence() {
        return fences.poll();
    }

    @Override
    public void awaitFence(long value) {
        fences.await(value);
    }

    @Override
    public void readPixels(TextureHandle target, ByteBuffer destination) {
        copies.readPixels(resources.textures().get(target), destination);
    }

    @Override
    public long busyNanos() {
        return timer.busyNanos();
    }

    @Override
    public Optional<MemoryReport> memoryReport() {
        return memory.report();
    }

    /** The driver reports a loss only until its own reset is over, so the answer is remembered. */
    @Override
    public boolean isLost() {
        lost |= caps.reportsLoss() && GL45C.glGetGraphicsResetStatus() != GL45C.GL_NO_ERROR;
        return lost;
    }

    @Override
    public void reset(ContextRecreator context) throws DeviceUnavailableException, OutOfDeviceMemoryException {
        // A context that is made while the driver is still resetting would be lost too.
        for (int i = 0; lost && i < MAX_RESET_POLLS && GL45C.glGetGraphicsResetStatus() != GL45C.GL_NO_ERROR; i++) {
            LockSupport.parkNanos(RESET_POLL_NANOS);
        }
        close();
        context.remake();
        caps = loader.load();
        debug = debugOutputs.get();
        lost = false;
        resources.remakeAll(caps, debug);
        hasObjects = true;
    }

    @Override
    public void close() {
        if (hasObjects) {
            hasObjects = false;
            timer.close();
            fences.close();
            resources.deleteAll();
            debug.close();
        }
    }
}
