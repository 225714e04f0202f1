package dev.mipscope.platform;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.lwjgl.system.Configuration;
import org.lwjgl.system.Library;

/** Loads LWJGL's native library, which both windows and offscreen contexts need. */
final class NativeLibraries {
    private NativeLibraries() {}

    static void load() throws PlatformException {
        try {
            // A library that is missing is an ordinary event here, and LWJGL would print a page of advice about it.
            if (!Configuration.DEBUG.get(false)) {
                Configuration.DEBUG_STREAM.set(
                        new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
                // Hashing each native library takes time, and a mismatch would only be reported to that stream.
                Configuration.DISABLE_HASH_CHECKS.set(true);
            }
            Library.initialize();
        } catch (LinkageError e) {
            throw new PlatformException("LWJGL's native library does not load on this system", e);
        }
    }
}
