package dev.mipscope.gpu.gl;

import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.ContextRecreator;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.DeviceCaps;
import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.device.MemoryReport;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.driver.DebugOutput;
import dev.mipscope.gpu.gl.driver.DebugOutput.Reporting;
import dev.mipscope.gpu.gl.driver.DriverMemory;
import dev.mipscope.gpu.gl.driver.GlDriver;
import dev.mipscope.gpu.gl.driver.GlFeatures;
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
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.lwjgl.opengl.GL45C;
import org.lwjgl.system.FunctionProvider;

/**
 * OpenGL 3.3 core, with the newer features that {@link GlFeatures} lists. Owned by the thread on which its context is
 * current; close it before the context.
 */
public final class GlDevice implements Device {
    private static final int MAX_RESET_POLLS = 500;
    private static final long RESET_POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** Loads the current context's functions and probes it, at the start and after each reset. */
    private interface Loader {
        GlFeatures load() throws DeviceUnavailableException;
    }

    private final Loader loader;
    private final DebugOutput debug;
    private final GlResources resources;
    private final Fences fences = new Fences();
    private final ListTimer timer = new ListTimer();
    private final DriverMemory memory = new DriverMemory();
    private final BooleanSupplier hasSlept;
    private GlFeatures features;
    private GlCommands commands;
    private boolean lost;

    /** This is false after closing, and between two contexts during a reset. */
    private boolean hasGlObjects = true;

    private GlDevice(Loader loader, DebugOutput debug, BooleanSupplier hasSlept) throws DeviceUnavailableException {
        this.loader = loader;
        this.debug = debug;
        this.hasSlept = hasSlept;
        features = loader.load();
        resources = new GlResources(features.caps(), debug, fences);
        attachToContext();
    }

    /**
     * Opens the device on the calling thread's current context.
     *
     * @param functions finds that context's OpenGL functions
     * @param errors is told the name of an error at the next fence
     */
    public static GlDevice open(FunctionProvider functions, Consumer<String> errors) throws DeviceUnavailableException {
        return openWithout(Set.of(), functions, errors);
    }

    /**
     * Like {@link #open}, but it acts as if the driver lacked the {@code unused} features, so that each can be compared
     * with its fallback.
     */
    public static GlDevice openWithout(Set<DeviceFeature> unused, FunctionProvider functions, Consumer<String> errors)
            throws DeviceUnavailableException {
        return open(() -> GlDriver.load(functions, unused), new DebugOutput(Reporting.AT_FENCES, errors));
    }

    /**
     * Like {@link #open}, but slower. Where the driver has debug output, {@code errors} gets the driver's message on
     * each error and undefined behaviour from within the OpenGL call, so it must not throw.
     */
    public static GlDevice openWithDebugOutput(FunctionProvider functions, Consumer<String> errors)
            throws DeviceUnavailableException {
        return open(() -> GlDriver.load(functions, Set.of()), new DebugOutput(Reporting.IN_EACH_CALL, errors));
    }

    /**
     * Opens the device on a host's current context. The host loads the functions and keeps its own debug output. A
     * sleep of the machine does not count as a device loss there, because no render target is kept from one frame to
     * the next.
     */
    static GlDevice openOnHostContext() throws DeviceUnavailableException {
        return new GlDevice(GlDriver::join, new DebugOutput(Reporting.NONE, message -> {}), () -> false);
    }

    private static GlDevice open(Loader loader, DebugOutput debug) throws DeviceUnavailableException {
        SuspendWatch watch = new SuspendWatch(System::currentTimeMillis, System::nanoTime);
        return new GlDevice(loader, debug, watch::hasSlept);
    }

    GlFeatures features() {
        return features;
    }

    GlResources resources() {
        return resources;
    }

    @Override
    public DeviceCaps caps() {
        return features.caps();
    }

    @Override
    public BufferHandle createBuffer(BufferDesc desc) throws OutOfDeviceMemoryException {
        return resources.buffers().add(GlBuffer.create(desc, features, debug));
    }

    @Override
    public ByteBuffer mapped(BufferHandle buffer) {
        return Objects.requireNonNull(resources.buffers().get(buffer).mapped());
    }

    @Override
    public void markWritten(BufferHandle buffer, int offsetBytes, int sizeBytes) {
        resources.mirrors().markWritten(resources.buffers().get(buffer), offsetBytes, sizeBytes);
    }

    @Override
    public void destroy(BufferHandle buffer) {
        GlBuffer gone = resources.buffers().remove(buffer);
        if (hasGlObjects) {
            resources.delete(gone);
            commands.releaseBuffers();
        }
    }

    @Override
    public void destroy(TextureHandle texture) {
        GlTexture gone = resources.textures().remove(texture);
        if (hasGlObjects) {
            resources.delete(gone);
        }
    }

    @Override
    public void destroy(PipelineHandle pipeline) {
        GlPipeline gone = resources.pipelines().remove(pipeline);
        if (hasGlObjects) {
            gone.delete();
        }
    }

    @Override
    public TextureHandle createTexture(TextureDesc desc) throws OutOfDeviceMemoryException {
        return resources.textures().add(GlTexture.create(desc, features, debug));
    }

    @Override
    public PipelineHandle createPipeline(PipelineDesc desc) {
        return resources.pipelines().add(GlPipeline.create(desc, features, debug));
    }

    @Override
    public void submit(CommandList list, DescriptorHeaps descriptors) {
        resources.mirrors().sendWritten();
        timer.start();
        try {
            commands.execute(list, descriptors);
        } finally {
            timer.stop();
        }
    }

    @Override
    public long signal() {
        debug.pollErrors();
        return fences.signal();
    }

    @Override
    public long completedFence() {
        long completed = fences.poll();
        resources.mirrors().fetchCopied(completed);
        return completed;
    }

    @Override
    public void awaitFence(long value) {
        fences.await(value);
        resources.mirrors().fetchCopied(value);
    }

    @Override
    public void readPixels(TextureHandle target, ByteBuffer destination) {
        TexelReader.read(resources.textures().get(target), destination);
    }

    @Override
    public long busyNanos() {
        return timer.busyNanos();
    }

    @Override
    public Optional<MemoryReport> memoryReport() {
        return memory.report();
    }

    /**
     * Returns whether the context has been lost. The driver reports a loss only until its own reset is over, so the
     * answer is remembered. A sleep of the machine that may have erased the render targets counts as a loss too,
     * because a reset draws the cached shadow maps again.
     */
    @Override
    public boolean isLost() {
        lost |= isResetting() || (features.erasesOnSuspend() && hasSlept.getAsBoolean());
        return lost;
    }

    @Override
    public void reset(ContextRecreator context) throws DeviceUnavailableException, OutOfDeviceMemoryException {
        // A context that is made while the driver is still resetting would be lost too.
        for (int i = 0; lost && i < MAX_RESET_POLLS && isResetting(); i++) {
            LockSupport.parkNanos(RESET_POLL_NANOS);
        }
        close();
        context.remake();
        features = loader.load();
        attachToContext();
        lost = false;
        resources.remakeAll(features, debug);
        hasGlObjects = true;
    }

    @Override
    public void close() {
        if (hasGlObjects) {
            hasGlObjects = false;
            timer.close();
            fences.close();
            commands.close();
            resources.deleteAll();
            debug.detach();
        }
    }

    private void attachToContext() {
        commands = new GlCommands(resources, features, debug);
        debug.attach(features);
        timer.attach(features.timestampBits());
    }

    private boolean isResetting() {
        return caps().reportsLoss() && GL45C.glGetGraphicsResetStatus() != GL45C.GL_NO_ERROR;
    }
}
