package dev.mipscope.platform;

import org.lwjgl.system.FunctionProvider;

/**
 * An OpenGL core context, of the newest version that the driver has. It is current on the thread that opened it, and
 * belongs to that thread.
 */
public sealed interface GlContext extends AutoCloseable permits OffscreenContext, Window {
    /**
     * Returns this context's function loader. Each kind of context has its own, so functions cannot be loaded just
     * once.
     */
    FunctionProvider functions();

    /** Destroys the context and its objects, and makes a new one current. After a failure it can only be closed. */
    void remake() throws PlatformException;

    @Override
    void close();
}
