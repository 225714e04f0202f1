package dev.mipscope.platform;

import org.lwjgl.system.FunctionProvider;
import org.lwjgl.system.JNI;
import org.lwjgl.system.MemoryUtil;

/** The required OpenGL version, and the error for a driver that lacks it. */
final class DriverVersion {
    static final int MAJOR = 4;
    static final int MINOR = 5;
    static final String NEEDED = "OpenGL " + MAJOR + "." + MINOR + " core is needed";

    /** 3.2 is the first core version. A driver answers a request for it with the highest version that it has. */
    static final int FIRST_CORE_MAJOR = 3;

    static final int FIRST_CORE_MINOR = 2;

    private static final int GL_RENDERER = 0x1F01;
    private static final int GL_VERSION = 0x1F02;

    private DriverVersion() {}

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
