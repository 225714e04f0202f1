package dev.mipscope.platform;

import java.util.List;
import java.util.stream.IntStream;
import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/** A core version of OpenGL to ask for, and the error for a driver that has none of them. */
record GlVersion(int major, int minor) {
    /** NVIDIA's and AMD's drivers give exactly the version that is asked for, so the newest is asked for first. */
    static final List<GlVersion> BEST_FIRST = IntStream.of(46, 45, 44, 43, 42, 41, 40, 33, 32)
            .mapToObj(digits -> new GlVersion(digits / 10, digits % 10))
            .toList();

    /**
     * The oldest core version, 3.2. The OpenGL device later checks whether the driver's extensions supply the rest of
     * 3.3.
     */
    static final GlVersion OLDEST = BEST_FIRST.get(BEST_FIRST.size() - 1);

    private static final String NEEDED = "OpenGL 3.3 core is needed";
    private static final int GL_RENDERER = 0x1F01;
    private static final int GL_VERSION = 0x1F02;

    /** Returns an error that names the renderer and version of the current, too old, context. */
    static PlatformException tooOld(FunctionProvider functions) {
        long getString = functions.getFunctionAddress("glGetString");
        if (getString == MemoryUtil.NULL) {
            return new PlatformException(NEEDED + ", and the driver refused it");
        }
        return new PlatformException(NEEDED + ", but " + MemoryUtil.memUTF8Safe(JNI.callP(GL_RENDERER, getString))
                + " offers only " + MemoryUtil.memUTF8Safe(JNI.callP(GL_VERSION, getString)));
    }
}
