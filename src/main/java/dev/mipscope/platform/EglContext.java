package dev.mipscope.platform;

import static org.lwjgl.egl.EGL10.EGL_NONE;
import static org.lwjgl.egl.EGL10.EGL_NO_CONTEXT;
import static org.lwjgl.egl.EGL10.EGL_NO_SURFACE;

import java.nio.IntBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.PointerBuffer;
import org.lwjgl.egl.EGL10;
import org.lwjgl.egl.EGL12;
import org.lwjgl.egl.EGL14;
import org.lwjgl.egl.KHRCreateContext;
import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.MemoryStack;

/** A context with no window and no display server, through EGL. It draws only into textures. */
final class EglContext implements OffscreenContext {
    private static final FunctionProvider FUNCTIONS = name -> EGL10.eglGetProcAddress(name);
    private static final String NO_DRIVER = "EGL found no OpenGL driver that works without a display";

    private final long display;
    private long context;

    private EglContext(long display, long context) {
        this.display = display;
        this.context = context;
    }

    /** Opens a context on the first GPU that is new enough, or else on a software rasteriser. */
    static EglContext open() throws PlatformException {
        EglDisplays.load();
        List<Long> displays = EglDisplays.find();
        for (long display : displays) {
            if (EGL10.eglInitialize(display, new int[1], new int[1])) {
                long context = makeBestCurrent(display);
                if (context != EGL_NO_CONTEXT) {
                    return new EglContext(display, context);
                }
            }
        }
        throw diagnoseFailure(displays);
    }

    @Override
    public FunctionProvider functions() {
        return FUNCTIONS;
    }

    @Override
    public void remake() throws PlatformException {
        close();
        context = makeBestCurrent(display);
        if (context == EGL_NO_CONTEXT) {
            throw new PlatformException("EGL refuses a new context");
        }
    }

    /** The display stays initialised: it is shared by the whole process, and other contexts may be using it. */
    @Override
    public void close() {
        if (context == EGL_NO_CONTEXT) {
            return;
        }
        if (EGL14.eglGetCurrentContext() == context) {
            EGL10.eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        EGL10.eglDestroyContext(display, context);
        context = EGL_NO_CONTEXT;
    }

    private static long makeBestCurrent(long display) {
        for (GlVersion version : GlVersion.BEST_FIRST) {
            // Some drivers refuse a context that reports resets.
            for (int[] attributes : List.of(withResetNotification(core(version)), core(version))) {
                long context = makeCurrent(display, attributes);
                if (context != EGL_NO_CONTEXT) {
                    return context;
                }
            }
        }
        return EGL_NO_CONTEXT;
    }

    /** Tells a driver that is too old from no driver at all, by asking for a context of any version. */
    private static PlatformException diagnoseFailure(List<Long> displays) {
        for (long display : displays) {
            long context = makeCurrent(display, new int[] {EGL_NONE});
            if (context != EGL_NO_CONTEXT) {
                try (EglContext older = new EglContext(display, context)) {
                    return GlVersion.tooOld(older.functions());
                }
            }
        }
        return new PlatformException(NO_DRIVER);
    }

    private static int[] core(GlVersion version) {
        return new int[] {
            KHRCreateContext.EGL_CONTEXT_MAJOR_VERSION_KHR,
            version.major(),
            KHRCreateContext.EGL_CONTEXT_MINOR_VERSION_KHR,
            version.minor(),
            KHRCreateContext.EGL_CONTEXT_OPENGL_PROFILE_MASK_KHR,
            KHRCreateContext.EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT_KHR,
            KHRCreateContext.EGL_CONTEXT_FLAGS_KHR,
            // This is the kind of context that macOS has, so every system gets the same rules.
            KHRCreateContext.EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR,
            EGL_NONE
        };
    }

    private static int[] withResetNotification(int[] attributes) {
        IntStream notification = IntStream.of(
                KHRCreateContext.EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR,
                KHRCreateContext.EGL_LOSE_CONTEXT_ON_RESET_KHR);
        return IntStream.concat(notification, IntStream.of(attributes)).toArray();
    }

    /** Returns the new current context, or EGL_NO_CONTEXT if any step fails. */
    private static long makeCurrent(long display, int[] attributes) {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            IntBuffer wanted = stack.ints(
                    EGL10.EGL_SURFACE_TYPE,
                    EGL10.EGL_PBUFFER_BIT,
                    EGL12.EGL_RENDERABLE_TYPE,
                    EGL14.EGL_OPENGL_BIT,
                    EGL_NONE);
            PointerBuffer config = stack.mallocPointer(1);
            IntBuffer count = stack.ints(0);
            if (!EGL12.eglBindAPI(EGL14.EGL_OPENGL_API)
                    || !EGL10.eglChooseConfig(display, wanted, config, count)
                    || count.get(0) == 0) {
                return EGL_NO_CONTEXT;
            }
            long context = EGL10.eglCreateContext(display, config.get(0), EGL_NO_CONTEXT, attributes);
            if (context != EGL_NO_CONTEXT && !EGL10.eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
                EGL10.eglDestroyContext(display, context);
                return EGL_NO_CONTEXT;
            }
            return context;
        }
    }
}
