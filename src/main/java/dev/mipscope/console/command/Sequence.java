package dev.mipscope.console.command;

import java.nio.file.Path;
import java.util.List;

/**
 * The reply of a command that plays a tour, which is a list of commands that comes with a scene. The lines run as a
 * script does, each with its own answer, and the command answers after them. A line that has an {@link Effect} fails.
 *
 * @param file the scene, which error messages name and beside which the lines' files are looked for; it is not read
 * @param result the command's answer once the lines have run
 * @param whenCancelled runs on the frame thread, in place of giving the result, if the user drops the lines
 */
public record Sequence(List<String> lines, Path file, Result result, Runnable whenCancelled) implements Reply {}
