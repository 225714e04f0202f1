package dev.mipscope.gpu.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.mipscope.api.TextureShape;
import dev.mipscope.gpu.device.Device;
import dev.mipscope.gpu.device.DeviceUnavailableException;
import dev.mipscope.gpu.gl.driver.BindPoint;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.texture.TextureFormat;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL43C;

/**
 * A device on a context that another program owns, and the OpenGL names of its objects, with which that program draws.
 * Nothing here changes the context's state. Owned by the thread on which the context is current.
 */
public final class HostContext implements AutoCloseable {
    /** OpenGL's default minimum LOD, which clamps nothing. */
    private static final float NO_MIN_LOD = -1000;

    private final GlDevice device;
    private final HostDrawState state;

    /**
     * A sync object that exists only in this context and those that share with it, so it shows whether one of them is
     * current.
     */
    private final long contextMarker = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);

    private HostContext(GlDevice device) {
        this.device = device;
        this.state = new HostDrawState(device.features());
    }

    /** Joins the calling thread's current context. */
    public static HostContext join() throws DeviceUnavailableException {
        return new HostContext(GlDevice.openOnHostContext());
    }

    public Device device() {
        return device;
    }

    /** Throws unless this context is current or lost, because another context's objects may have the same names. */
    public void requireCurrent() {
        GL.getCapabilities();
        if (!glIsSync(contextMarker) && !device.isLost()) {
            throw new IllegalStateException("the OpenGL context that Mipscope was opened on is not current on thread="
                    + Thread.currentThread().getName());
        }
    }

    public int name(TextureHandle texture) {
        return glTexture(texture).name();
    }

    /**
     * Returns a buffer's OpenGL name. It also sends pending writes to the driver, because the host draws from the
     * buffer without submitting a list.
     */
    public int name(BufferHandle buffer) {
        device.resources().mirrors().sendWritten();
        return device.resources().buffers().get(buffer).name();
    }

    /** Sets how a texture is filtered when no sampler object is bound. Its wrapping is left alone. */
    public void setFiltering(TextureHandle texture, SamplerDesc desc, float minLod) {
        GlTexture stored = glTexture(texture);
        int previous = stored.bind();
        device.resources().samplers().filterBoundTexture(stored.glTarget(), desc);
        glTexParameterf(stored.glTarget(), GL_TEXTURE_MIN_LOD, minLod > 0 ? minLod : NO_MIN_LOD);
        stored.restoreBinding(previous);
    }

    /** Sets how a texture wraps when no sampler object is bound. A cube map stays clamped, or its edges would show. */
    public void setWrapping(TextureHandle texture, SamplerDesc desc) {
        GlTexture stored = glTexture(texture);
        if (stored.shape() != TextureShape.CUBE) {
            setParameter(stored, GL_TEXTURE_WRAP_S, GlSamplers.wrap(desc.wrapU()));
            setParameter(stored, GL_TEXTURE_WRAP_T, GlSamplers.wrap(desc.wrapV()));
        }
    }

    /** Makes blue read as 1 if the texture's format has only red and green, so that a normal points out of its surface. */
    public void swizzleBlueToOne(TextureHandle texture) {
        GlTexture stored = glTexture(texture);
        TextureFormat format = stored.chain().format();
        if (format == TextureFormat.BC5 || format == TextureFormat.BC5_SIGNED) {
            setParameter(stored, GL_TEXTURE_SWIZZLE_B, GL_ONE);
        }
    }

    /**
     * Sets the first four 32-bit words of a buffer in any kind of memory, ordered after the draws issued so far. Like
     * {@link #bufferUpdateBarrier}, it needs a device with storage buffers.
     */
    public void setHeader(BufferHandle buffer, int... words) {
        int previous = BindPoint.COPY_WRITE.bind(name(buffer));
        GL43C.glClearBufferSubData(
                GL_COPY_WRITE_BUFFER, GL_RGBA32UI, 0, 4L * Integer.BYTES, GL_RGBA_INTEGER, GL_UNSIGNED_INT, words);
        BindPoint.COPY_WRITE.restore(previous);
    }

    /** Issues a barrier so that later copies see what the host's shaders have written to buffers. */
    public void bufferUpdateBarrier() {
        GL43C.glMemoryBarrier(GL43C.GL_BUFFER_UPDATE_BARRIER_BIT);
    }

    /** Runs a submission whose passes on {@code standIn}, an RGBA8 target, go to the host's draw framebuffer instead. */
    public void drawIntoHost(TextureHandle standIn, int width, int height, Runnable submission) {
        GlResources resources = device.resources();
        GlTexture stored = resources.textures().get(standIn);
        TextureDesc size =
                new TextureDesc.Target(stored.desc().label(), stored.asTarget().format(), width, height, 1);
        state.saveAndClear(1);
        // A pass takes its viewport from the description of its target, so the stand-in gets the host's size for now.
        resources.textures().replace(standIn, new GlTexture(stored.name(), stored.internalFormat(), size));
        resources.framebuffers().redirect(stored.name(), glGetInteger(GL_DRAW_FRAMEBUFFER_BINDING));
        try {
            submission.run();
        } finally {
            resources.framebuffers().redirect(Framebuffers.NO_TEXTURE, 0);
            resources.textures().replace(standIn, stored);
            state.restore();
        }
    }

    /** Runs a submission whose passes draw into the device's own targets, with so many texture units and uniform blocks. */
    public void drawOffscreen(int textureUnits, int blocks, Runnable submission) {
        state.saveAndClear(textureUnits);
        HostSceneState sceneState = new HostSceneState(blocks);
        try {
            submission.run();
        } finally {
            sceneState.restore();
            state.restore();
        }
    }

    /** Does not close the device, which belongs to the caller of {@link #device}. */
    @Override
    public void close() {
        glDeleteSync(contextMarker);
    }

    private GlTexture glTexture(TextureHandle texture) {
        return device.resources().textures().get(texture);
    }

    private static void setParameter(GlTexture texture, int parameter, int value) {
        int previous = texture.bind();
        glTexParameteri(texture.glTarget(), parameter, value);
        texture.restoreBinding(previous);
    }
}
