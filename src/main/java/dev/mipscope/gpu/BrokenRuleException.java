package dev.mipscope.gpu;

/** Thrown when a call breaks a validation {@link Rule}. The call has had no effect. */
public final class BrokenRuleException extends IllegalStateException {
    private final Rule rule;

    BrokenRuleException(Rule rule, String message) {
        super(message);
        this.rule = rule;
    }

    public Rule rule() {
        return rule;
    }
}
