package dev.mipscope.testing;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A JVM in which the program runs again and again, one run at a time, with its classes loaded and compiled. It is not
 * the tests' own, because Java cannot change its working folder and tests name files relative to theirs. It starts on
 * first use, and again after a run has ended it. {@link SharedJvmMain} is what runs in it.
 */
public final class SharedJvm implements AutoCloseable {
    /** The working folder of every shared JVM, which tests get through {@link WorkingFolder}. */
    public static final Path FOLDER = makeFolder();

    /** Java cannot change its environment either, so each {@link VirtualDisplay} has another JVM than this one. */
    static final SharedJvm WITHOUT_DISPLAY = new SharedJvm("");

    private static @Nullable SharedRun latest;

    private final String display;
    private @Nullable Process jvm;

    SharedJvm(String display) {
        this.display = display;
    }

    static synchronized boolean canRunIn(Path folder) {
        return folder.equals(FOLDER) && (latest == null || !latest.isAlive());
    }

    Process run(List<String> arguments) throws IOException {
        synchronized (SharedJvm.class) {
            if (jvm == null || !jvm.isAlive()) {
                List<String> words = AppRun.fromClasses(SharedJvmMain.class);
                words.addAll(1, SharedJvmMain.JAVA_OPTIONS);
                ProcessBuilder builder = new ProcessBuilder(words).directory(FOLDER.toFile());
                builder.environment().putAll(AppRun.environmentIn(FOLDER));
                builder.environment().put("DISPLAY", display);
                jvm = builder.start();
            }
            DataOutputStream requests = new DataOutputStream(jvm.getOutputStream());
            SharedJvmMain.requestRun(requests, arguments);
            latest = new SharedRun(jvm, requests);
            return latest;
        }
    }

    @Override
    public void close() {
        if (jvm != null) {
            jvm.destroyForcibly().onExit().join();
        }
    }

    /** Also ends a run that an earlier test left going. */
    static synchronized void emptyFolder() throws IOException {
        if (latest != null) {
            latest.destroyForcibly().onExit().join();
        }
        empty(FOLDER);
    }

    private static void empty(Path folder) throws IOException {
        // A test may have taken these permissions away.
        folder.toFile().setReadable(true);
        folder.toFile().setWritable(true);
        folder.toFile().setExecutable(true);
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.toList()) {
                if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                    empty(entry);
                }
                Files.delete(entry);
            }
        }
    }

    private static Path makeFolder() {
        try {
            Path folder = Files.createTempDirectory("mipscope-tests").toRealPath();
            Runtime.getRuntime().addShutdownHook(new Thread(SharedJvm::removeFolder));
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void removeFolder() {
        try {
            emptyFolder();
            Files.delete(FOLDER);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
