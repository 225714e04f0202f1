package dev.mipscope.api;

/** Mipscope could not be opened. The message is fit to show to a user: it names the file or setting, and the cause. */
public final class MipscopeException extends Exception {
    /** Takes its message from the cause. */
    public MipscopeException(Exception cause) {
        super(cause.getMessage(), cause);
    }
}
