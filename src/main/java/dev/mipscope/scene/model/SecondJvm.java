package dev.mipscope.scene.model;

import dev.mipscope.base.Units;
import java.io.IOException;
import java.nio.file.Path;

/** Starts a Java process for native code that a damaged file may crash or stall, which this process must survive. */
public final class SecondJvm {
    private SecondJvm() {}

    /** Starts a main class. The caller talks to the process over standard input and output, and must destroy it. */
    public static Process start(Class<?> main) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + (Runtime.getRuntime().maxMemory() / Units.MB) + "m",
                        "-XX:TieredStopAtLevel=1",
                        // Standard output is for the answer alone, and a crash must leave no files behind.
                        "-Xlog:disable",
                        "-XX:+DisplayVMOutputToStderr",
                        "-XX:+SuppressFatalErrorMessage",
                        "-XX:-CreateCoredumpOnCrash",
                        "-XX:-UsePerfData",
                        "--enable-native-access=ALL-UNNAMED",
                        "-Djava.io.tmpdir=" + System.getProperty("java.io.tmpdir"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }
}
