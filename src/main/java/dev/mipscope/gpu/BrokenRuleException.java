package dev.mipscope.gpu;

/** Thrown when a call breaks a validation {@link Rule}. The call has had no effect. */
public final class BrokenRuleException extends IllegalStateException {
    BrokenRuleException(String message) {
        super(message);
    }
}
