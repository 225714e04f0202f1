package dev.mipscope.console.command;

import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import dev.mipscope.console.text.Wrapping;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How {@code Help} fits the commands on one screen. The screen groups them by {@link Task}. A command goes to the task
 * that names it, or else to the task that names the section under which it was registered. A section that no task names
 * becomes a task of its own, so no new command is ever missing.
 */
public record HelpScreen(List<Task> tasks) {
    /** How much the screen shows of a task's commands. */
    public enum Detail {
        /** A row for each command, with its summary. */
        SUMMARIES,
        /** The commands' names alone, separated by commas. */
        NAMES,
        /** Nothing but the task's title; {@code Help all} has the commands. */
        TITLE
    }

    /**
     * A heading of the help screen, named for something that people want to do.
     *
     * @param members the names of commands, and the titles of sections. The named commands are listed first, in this
     *     order
     */
    public record Task(String title, Detail detail, List<String> members) {
        public Task(String title, Detail detail, String... members) {
            this(title, detail, List.of(members));
        }

        private int placeOf(Command command) {
            return members.contains(command.name()) ? members.indexOf(command.name()) : members.size();
        }
    }

    /** The rows of names break before they would pass a terminal's 80 columns. */
    private static final int COLUMNS = 80;

    /** Returns the screen. Its JSON field {@code tasks} has every command, those that the text leaves out too. */
    Result show(Map<String, List<Command>> sections) {
        Map<Task, List<Command>> arranged = arrange(sections);
        Text text = new Text();
        Text names = new Text();
        int titleColumns = arranged.keySet().stream()
                .filter(task -> task.detail == Detail.NAMES)
                .mapToInt(task -> task.title.length())
                .max()
                .orElse(0);
        List<String> leftOut = new ArrayList<>();
        List<JsonFields> listed = new ArrayList<>();
        arranged.forEach((task, commands) -> {
            switch (task.detail) {
                case SUMMARIES -> {
                    text.heading(task.title);
                    commands.forEach(command -> text.row(Style.NAME.of(command.name()), command.summary));
                }
                case NAMES -> {
                    String title = task.title;
                    for (String row : rowsOfNames(commands, COLUMNS - titleColumns - 2)) {
                        names.line(Style.HEADING.of(title), " ".repeat(titleColumns + 2 - title.length()), row);
                        title = "";
                    }
                }
                case TITLE -> leftOut.add(task.title);
            }
            listed.add(new JsonFields()
                    .put("title", task.title)
                    .put("names", commands.stream().map(Command::name).toList()));
        });
        names.lines().forEach(text::line);
        text.line(Style.DIM.of("Help NAME explains a command or setting. Get * lists settings. Tab completes."));
        text.line(Style.DIM.of("Help all says what each does"
                + (leftOut.isEmpty() ? "." : ", and adds " + String.join(" and ", leftOut) + ".")));
        return Result.of(new JsonFields().put("tasks", listed), text);
    }

    /** Sorts the commands into the tasks, and leaves out the tasks that get none. */
    private Map<Task, List<Command>> arrange(Map<String, List<Command>> sections) {
        Map<Task, List<Command>> arranged = new LinkedHashMap<>();
        tasks.forEach(task -> arranged.put(task, new ArrayList<>()));
        sections.forEach((section, commands) -> commands.forEach(command -> {
            Task task =
                    taskNaming(command.name()).or(() -> taskNaming(section)).orElse(new Task(section, Detail.NAMES));
            arranged.computeIfAbsent(task, unused -> new ArrayList<>()).add(command);
        }));
        arranged.values().removeIf(List::isEmpty);
        arranged.forEach((task, commands) -> commands.sort(Comparator.comparingInt(task::placeOf)));
        return arranged;
    }

    private Optional<Task> taskNaming(String member) {
        return tasks.stream().filter(task -> task.members.contains(member)).findFirst();
    }

    /** Returns the names of the commands, separated by commas, in rows of a width. */
    private static List<String> rowsOfNames(List<Command> commands, int columns) {
        Command last = commands.get(commands.size() - 1);
        return Wrapping.fillRows(
                commands.stream()
                        .map(command -> command.name() + (command.equals(last) ? "" : ","))
                        .toList(),
                columns);
    }
}
