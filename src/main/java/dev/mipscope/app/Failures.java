package dev.mipscope.app;

import dev.mipscope.console.Console;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Puts a failure that nothing expected into one message, so that the run can still end in good order. */
final class Failures {
    private static final String TRACE_PROPERTY = "mipscope.stackTrace";

    private Failures() {}

    /**
     * Ends the run when any thread dies of an exception, because the run could otherwise wait for that thread for ever.
     */
    static void endRunWhenAThreadDies(Console console) {
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            console.output().error(describe("The thread " + thread.getName() + " failed", failure));
            console.failRun();
            console.requestQuit();
        });
    }

    static String describe(String what, Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        // This program's own checks throw these two, with a message that is meant to be read.
        boolean isForUsers = root.getMessage() != null
                && (root instanceof IllegalStateException || root instanceof IllegalArgumentException);
        String where = System.getProperty(TRACE_PROPERTY) == null
                ? "MIPSCOPE_JAVA_OPTS=-D" + TRACE_PROPERTY + " shows where."
                : Arrays.stream(root.getStackTrace())
                        .map(frame -> "    at " + frame)
                        .collect(Collectors.joining("\n"));
        return what + ": "
                + String.valueOf(isForUsers ? root.getMessage() : root).strip() + "\n" + where;
    }
}
