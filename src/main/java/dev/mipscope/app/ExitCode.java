package dev.mipscope.app;

/** How a run ended. */
enum ExitCode {
    OK(0),
    /** A scripted command failed, {@code --strict} met a warning, or the program itself failed. */
    FAILED(1),
    BAD_INPUT(2),
    NO_DEVICE(3);

    private final int number;

    ExitCode(int number) {
        this.number = number;
    }

    int number() {
        return number;
    }
}
