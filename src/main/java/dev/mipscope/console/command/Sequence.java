package dev.mipscope.console.command;

import java.nio.file.Path;
import java.util.List;

/**
 * A command that stands for the lines of a scene's tour. They run as a script does, each with its own answer, and it
 * answers after them. A line that has an {@link Effect} fails.
 *
 * @param file which errors name, and beside which the lines' files are looked for; it is not read
 * @param whenCancelled run on the frame thread, in place of giving the result, if the user drops the lines
 */
public record Sequence(List<String> lines, Path file, Result result, Runnable whenCancelled) implements Reply {}
