package dev.mipscope.bench;

import java.nio.file.Path;

/** What a benchmark needs to start another JVM like its own. */
public final class Jvm {
    public static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    public static final String CLASS_PATH = System.getProperty("java.class.path");

    private Jvm() {}
}
