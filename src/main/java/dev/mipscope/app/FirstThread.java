package dev.mipscope.app;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * macOS lets only a process's first thread use windows, and Java runs {@code main} there only if it is started with
 * {@code -XstartOnFirstThread}. The launcher passes that option. A jar cannot, so it starts Java again.
 */
final class FirstThread {
    private static final String RESTARTED = "-Dmipscope.restarted";

    /** Java lists the options from these variables among its own, so the second process must not read them again. */
    private static final List<String> OPTION_VARIABLES =
            List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

    private FirstThread() {}

    static boolean needsRestart() {
        return System.getProperty("os.name").startsWith("Mac")
                && !isGranted(System.getenv(), ProcessHandle.current().pid(), javaOptions());
    }

    /**
     * Returns whether {@code main} has the first thread, as Java's launcher says in an environment variable. A process
     * that is itself a restart counts as having it, so that it never starts another.
     */
    static boolean isGranted(Map<String, String> environment, long pid, List<String> javaOptions) {
        return "1".equals(environment.get("JAVA_STARTED_ON_FIRST_THREAD_" + pid)) || javaOptions.contains(RESTARTED);
    }

    /** Runs the program in a second process with this one's options and streams, and returns its exit code. */
    static int restart(String... args) {
        ProcessBuilder builder = new ProcessBuilder(command(javaOptions(), args)).inheritIO();
        builder.environment().keySet().removeAll(OPTION_VARIABLES);
        try {
            Process program = builder.start();
            // A signal to this process must end the program too, and leave it time to save its recordings.
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                program.destroy();
                program.onExit().join();
            }));
            return program.onExit().join().exitValue();
        } catch (IOException e) {
            System.err.println("Error: Java cannot be started again (" + e.getMessage()
                    + "). Run java -XstartOnFirstThread -jar mipscope.jar.");
            return ExitCode.FAILED.number();
        }
    }

    static List<String> command(List<String> javaOptions, String... args) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(javaOptions);
        command.addAll(List.of(RESTARTED, "-XstartOnFirstThread"));
        // A jar's manifest grants native access and exports, and only -jar reads it.
        String classPath = System.getProperty("java.class.path");
        command.addAll(
                System.getProperty("sun.java.command", "").startsWith(classPath)
                        ? List.of("-jar", classPath)
                        : List.of("-cp", classPath, Main.class.getName()));
        command.addAll(List.of(args));
        return command;
    }

    private static List<String> javaOptions() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }
}
