package dev.mipscope.console.command;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the reference page of all commands from their definitions, as {@code Help -markdown} prints it. */
final class MarkdownReference {
    private MarkdownReference() {}

    /** Returns the reference, in which each section opens with links to its commands. Headings start at the second level. */
    static String of(Registry registry) {
        StringBuilder page = new StringBuilder();
        registry.sections().forEach((title, commands) -> {
            String links = commands.stream().map(MarkdownReference::link).collect(Collectors.joining(", "));
            page.append("## ").append(title).append("\n\n").append(links).append("\n\n");
            commands.forEach(command -> describe(command, page));
        });
        return page.toString().stripTrailing() + "\n";
    }

    private static String link(Command command) {
        String anchor = command.name().toLowerCase(Locale.ROOT).replace(' ', '-');
        return "[" + command.name() + "](#" + anchor + ")";
    }

    private static void describe(Command command, StringBuilder page) {
        page.append("### ").append(command.name()).append("\n\n    ").append(command.usage());
        page.append("\n\n").append(Help.prose(command)).append("\n\n");
        Map<String, String> arguments = Help.arguments(command);
        if (!arguments.isEmpty()) {
            page.append("| Argument | Meaning |\n|---|---|\n");
            arguments.forEach((argument, help) -> page.append(tableRow(argument, help)));
            page.append('\n');
        }
        if (!command.examples.isEmpty()) {
            page.append("For example:\n\n");
            command.examples.forEach(
                    example -> page.append("    ").append(example).append('\n'));
            page.append('\n');
        }
    }

    private static String tableRow(String code, String text) {
        return "| `" + code.replace("|", "\\|") + "` | " + text.replace("|", "\\|") + " |\n";
    }
}
