package dev.mipscope.console.command;

import java.util.function.Predicate;

/**
 * An effect of a command, such as writing a file, and the arguments with which the command has it.
 *
 * @param condition those arguments in words, such as {@code with -csv}; empty if the command always has the effect
 */
record DeclaredEffect(Effect effect, String condition, Predicate<Args> applies) {
    /** Returns the sentence about this effect in the command's help. */
    String describe() {
        return "It " + doing() + ", so a scene's tour may not run it" + (condition.isEmpty() ? "." : " that way.");
    }

    CommandException refusal(String command) {
        return new CommandException(
                command + " " + doing() + ", which a scene's tour may not do. Put it in a script of your own.");
    }

    private String doing() {
        return (effect.phrase() + " " + condition).strip();
    }
}
