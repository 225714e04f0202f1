package dev.mipscope.gpu.resource;

/** Thrown when a call breaks a {@link ValidationRule}. The call has had no effect. */
public final class BrokenRuleException extends IllegalStateException {
    BrokenRuleException(String message) {
        super(message);
    }
}
