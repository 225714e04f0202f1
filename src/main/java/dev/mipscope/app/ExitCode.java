package dev.mipscope.app;

/** How a run ended. */
enum ExitCode {
    OK(0),
    /** A scripted command failed, {@code --strict} met a warning, or the program itself failed. */
    FAILED(1),
    /** The command line is wrong, or a scene, ini file or script cannot be read. */
    BAD_INPUT(2),

    /** The graphics device could not be opened, or was lost for good. */
    NO_DEVICE(3);

    private final int number;

    ExitCode(int number) {
        this.number = number;
    }

    int number() {
        return number;
    }
}
