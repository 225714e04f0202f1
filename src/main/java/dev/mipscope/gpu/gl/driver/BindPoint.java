package dev.mipscope.gpu.gl.driver;

import static org.lwjgl.opengl.GL33C.*;

import java.util.function.IntConsumer;

/**
 * A place where an object is bound to be edited. Direct state access would need none, but OpenGL 3.3 lacks it, and
 * Intel's Windows driver is reported to mishandle it. The context may be a host's, so every edit puts the binding back.
 */
public enum BindPoint {
    /** The texture targets are those of whichever unit is active. */
    TEXTURE(GL_TEXTURE_BINDING_2D, name -> glBindTexture(GL_TEXTURE_2D, name)),
    CUBE_TEXTURE(GL_TEXTURE_BINDING_CUBE_MAP, name -> glBindTexture(GL_TEXTURE_CUBE_MAP, name)),
    ARRAY_TEXTURE(GL_TEXTURE_BINDING_2D_ARRAY, name -> glBindTexture(GL_TEXTURE_2D_ARRAY, name)),
    MULTISAMPLE_TEXTURE(GL_TEXTURE_BINDING_2D_MULTISAMPLE, name -> glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, name)),
    COPY_READ(GL_COPY_READ_BUFFER, name -> glBindBuffer(GL_COPY_READ_BUFFER, name)),
    COPY_WRITE(GL_COPY_WRITE_BUFFER, name -> glBindBuffer(GL_COPY_WRITE_BUFFER, name)),
    PIXEL_PACK(GL_PIXEL_PACK_BUFFER_BINDING, name -> glBindBuffer(GL_PIXEL_PACK_BUFFER, name)),
    PIXEL_UNPACK(GL_PIXEL_UNPACK_BUFFER_BINDING, name -> glBindBuffer(GL_PIXEL_UNPACK_BUFFER, name)),
    READ_FRAMEBUFFER(GL_READ_FRAMEBUFFER_BINDING, name -> glBindFramebuffer(GL_READ_FRAMEBUFFER, name)),
    DRAW_FRAMEBUFFER(GL_DRAW_FRAMEBUFFER_BINDING, name -> glBindFramebuffer(GL_DRAW_FRAMEBUFFER, name));

    private final int query;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas above capture nothing.
    private final IntConsumer binder;

    BindPoint(int query, IntConsumer binder) {
        this.query = query;
        this.binder = binder;
    }

    /** Binds an object, and returns the name of the one that was bound, for {@link #restore}. */
    public int bind(int name) {
        int previous = GlCalls.getInteger(query);
        binder.accept(name);
        return previous;
    }

    public void restore(int previous) {
        binder.accept(previous);
    }
}
