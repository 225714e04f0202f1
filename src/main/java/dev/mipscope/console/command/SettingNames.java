package dev.mipscope.console.command;

import java.util.Collection;
import java.util.Optional;

/**
 * Tells the console about the settings, whose keys may be typed as commands and given to {@code Help}. Only the frame
 * thread may call {@link #explain}; any thread may call the rest.
 */
public interface SettingNames {
    /** The command that a key alone stands for. */
    String GET = "Get";

    /** The command that a key and a value stand for. */
    String SET = "Set";

    /** Whether a line that starts with this word, and with no command's name, is for {@link #GET} or {@link #SET}. */
    boolean isKey(String word);

    /** Returns the keys to offer for a word that starts like this. */
    Collection<Candidate> candidates(String typed);

    /**
     * Returns the help of a key, or empty if there is no such key. Throws for a key of Unreal's that has no effect
     * here.
     */
    Optional<Result> explain(String key) throws CommandException;
}
