package dev.mipscope.console.command;

import java.util.Collection;
import java.util.List;

/** Lists values for a parameter. It must be thread-safe: the terminal's thread and the frame thread both call it. */
@FunctionalInterface
public interface Completer {
    /**
     * Returns the possible values. The caller keeps those that match what was typed, so a completer need not filter.
     *
     * @param earlier the command's arguments before this one
     * @param typed the start of the word being completed
     */
    Collection<Candidate> candidates(List<String> earlier, String typed);
}
