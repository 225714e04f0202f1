package dev.mipscope.console;

import dev.mipscope.base.LoadedFiles;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Completion;
import dev.mipscope.console.command.Effect;
import dev.mipscope.console.command.Help;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Registry;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;

/**
 * Takes lines of commands from the terminal, the window, scripts and hosts, and has them run in order.
 *
 * <p>Only the frame thread may drain it or send events, so handlers need no locks. The rest is thread-safe.
 */
public final class Console {
    private static final String QUIT = "Quit";
    private static final int MOST_COMMANDS_READ_AHEAD = 1024;

    private final Registry registry = new Registry();
    private final CommandQueue queue = new CommandQueue();
    private final CommandRunner runner;
    private final Output output;

    /**
     * Makes a console with {@code Help}, {@code Wait}, {@code Exec} and {@code Quit}. Only the frame thread calls
     * {@code frame} and {@code seconds}.
     */
    public Console(Output output, LongSupplier frame, DoubleSupplier seconds) {
        this.output = output;
        runner = new CommandRunner(queue, registry, output, frame, seconds);
        registry.add(
                "Console",
                Help.command(registry),
                new WaitCommand(frame, seconds).definition(),
                Command.named("Exec", "Runs the commands in a file")
                        .help("They run before whatever follows. A file that the script reads is looked for beside "
                                + "the script first, then in the working folder.")
                        .required(Param.inputFile("FILE", "A text file of commands"))
                        .effect(Effect.RUNS_FILES)
                        .example("Exec flight.txt")
                        .runs(args -> exec(args.path("FILE"))),
                Command.named(QUIT, "Ends the program")
                        .alias("Exit")
                        .effect(Effect.ENDS_RUN)
                        .help("Later commands do not run.")
                        .runs(args -> {
                            requestQuit();
                            return Result.silent(new JsonFields());
                        }));
    }

    public Registry registry() {
        return registry;
    }

    /** Returns the record of loaded files, which no command may write over. */
    public LoadedFiles loadedFiles() {
        return registry.files();
    }

    public Output output() {
        return output;
    }

    public Completion complete(String beforeCursor) {
        return Completion.of(registry, beforeCursor);
    }

    /** Adds a listener that gets the text of each command as it starts, on the frame thread. */
    public void observeCommands(Consumer<String> observer) {
        runner.addObserver(observer);
    }

    /** Queues one or more lines. */
    public void submit(String text, Origin origin) {
        List<QueuedCommand> commands = QueuedCommand.parse(text, origin, null);
        if (origin == Origin.SCRIPT) {
            queue.add(commands);
            return;
        }
        text.lines().filter(line -> !line.isBlank()).forEach(line -> output.send(new Message.Echo(origin, line)));
        // In "Wait 60; Quit" the user asked for the order, so only a leading Quit skips the queue.
        if (!commands.isEmpty() && registry.nameOf(commands.get(0).statement()).equals(QUIT)) {
            queue.addUrgent(commands.get(0));
        } else {
            runner.addTyped(commands);
        }
    }

    /** Queues lines whose answers go to {@code asker} alone, and not to the output. */
    public void ask(String text, Consumer<Message.Answer> asker) {
        queue.add(QueuedCommand.parse(text, Origin.SCRIPT, asker));
    }

    /** Reads a script now and queues its commands, as {@code --script} does. */
    public void submitScript(Path file) throws CommandException {
        queue.add(load(file, List.of()));
    }

    /** Runs commands until none is left or one needs more frames, as {@code Wait} does. Call it once a frame. */
    public void drain() {
        runner.drain();
    }

    /**
     * Like {@link #drain}, but waits for the next line while an input is open. Frames then pass only while a command
     * such as {@code Wait} takes several, so piped commands land on the same frames however fast they arrive.
     */
    public void drainAwaitingInput() throws InterruptedException {
        do {
            drain();
        } while (!runner.isHolding() && queue.awaitCommand());
    }

    /** Sends a line that answers no command, such as a change in a tracked texture. */
    public void event(String name, JsonFields fields, Line line) {
        sendEvent(name, fields, List.of(line));
    }

    /** Sends an event that only programs see, because a log message tells people of it. */
    public void event(String name, JsonFields fields) {
        sendEvent(name, fields, List.of());
    }

    private void sendEvent(String name, JsonFields fields, List<Line> lines) {
        output.send(new Message.Event(
                runner.stamp(new JsonFields().put("event", name)).putAll(fields), lines));
    }

    /** Cancels the running command and drops those queued behind it. Returns false if there was nothing to cancel. */
    public boolean cancel() {
        boolean busy = !isIdle();
        runner.dropAsides();
        int dropped = queue.cancel();
        if (dropped > 0) {
            output.info("Dropped " + Formats.count(dropped, "queued command") + ".");
        }
        return busy;
    }

    /** Whether the running command should give up. A handler that blocks for long should ask now and then. */
    public boolean isCancelled() {
        return queue.isCancelled();
    }

    /** Asks the program to end. No further command starts. */
    public void requestQuit() {
        queue.close();
    }

    public boolean quitRequested() {
        return queue.isClosed();
    }

    /** Fails the run as a failed script would, even if the command was typed. */
    public void failRun() {
        runner.failRun();
    }

    /** Whether a command from a script failed. Being cancelled by the user does not count. */
    public boolean scriptFailed() {
        return runner.hasRunFailed();
    }

    /** Whether any command has been run, even one that failed. */
    public boolean hasRunAny() {
        return runner.hasStartedAny();
    }

    /** Whether no command runs or waits. */
    public boolean isIdle() {
        return runner.isIdle();
    }

    /** Whether nothing runs or waits and every input has ended. */
    public boolean isFinished() {
        return queue.isExhausted();
    }

    /** Says that a source of lines is open, until the matching {@link #inputEnded}. */
    public void inputOpened() {
        queue.countInputs(1);
    }

    public void inputEnded() {
        queue.countInputs(-1);
    }

    /** Blocks a reader that is far ahead, so that an endless pipe does not fill memory. */
    public void awaitRoom() throws InterruptedException {
        queue.awaitFewerThan(MOST_COMMANDS_READ_AHEAD);
    }

    private Result exec(Path file) throws CommandException {
        List<QueuedCommand> commands = load(file, queue.runningScripts());
        queue.addFirst(commands);
        return Result.silent(new JsonFields().put("file", file).put("commands", commands.size()));
    }

    private List<QueuedCommand> load(Path script, List<Path> callers) throws CommandException {
        List<QueuedCommand> commands = Script.read(script, callers);
        loadedFiles().noteLoaded(List.of(script));
        return commands;
    }
}
