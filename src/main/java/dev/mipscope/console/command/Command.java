package dev.mipscope.console.command;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * The definition of a command. Its parsing, usage errors, help, completion and reference all come from here. Immutable.
 *
 * <pre>{@code
 * Command.named("Screenshot", "Saves the scene as a PNG")
 *         .required(Param.outputFile("FILE", "Where to write it", PngFiles.KIND))
 *         .option("-overlay", "Draws the live panels too")
 *         .example("Screenshot hall.png -overlay")
 *         .runs(args -> save(args.output("FILE"), args.has("-overlay")));
 * }</pre>
 */
public final class Command {
    /** Runs a command, on the frame thread. */
    @FunctionalInterface
    public interface Handler {
        Reply run(Args args) throws CommandException;
    }

    final String summary;
    final String help;
    final List<String> aliases;
    final List<String> examples;
    final List<Param> required;
    final List<List<Param>> optionalGroups;
    final List<Param> positional;
    final List<Option> options;
    final Set<String> argumentNames = new LinkedHashSet<>();
    final List<DeclaredEffect> effects;
    final Handler handler;
    private final String name;

    private Command(Builder builder, Handler handler) {
        name = builder.name;
        summary = builder.summary;
        help = builder.help;
        aliases = List.copyOf(builder.aliases);
        examples = List.copyOf(builder.examples);
        required = List.copyOf(builder.required);
        optionalGroups = List.copyOf(builder.optionalGroups);
        options = List.copyOf(builder.options);
        this.handler = handler;
        List<Param> all = new ArrayList<>(required);
        optionalGroups.forEach(all::addAll);
        positional = List.copyOf(all);
        options.forEach(option -> all.addAll(option.values()));
        options.forEach(option -> declare(option.name()));
        all.forEach(param -> declare(param.name()));
        List<DeclaredEffect> declared = new ArrayList<>(builder.effects);
        all.stream().filter(Param::isOutputFile).map(this::writing).forEach(declared::add);
        effects = List.copyOf(declared);
    }

    /** Returns the effect that a parameter for an output file gives this command. */
    private DeclaredEffect writing(Param output) {
        String switchedOnBy = options.stream()
                .filter(option -> option.values().contains(output))
                .map(Option::name)
                .findFirst()
                .orElse(output.name());
        return new DeclaredEffect(
                Effect.WRITES_FILES,
                required.contains(output) ? "" : "with " + switchedOnBy,
                args -> args.has(output.name()));
    }

    /** Starts a definition. The name may be two words ({@code Stat Arena}); the summary is one line with no full stop. */
    public static Builder named(String name, String summary) {
        return new Builder(name, summary);
    }

    public String name() {
        return name;
    }

    /** Returns the first word of the name, which is {@code Stat} for {@code Stat Arena}. */
    String firstWord() {
        return name.split(" ", 2)[0];
    }

    /** Returns the usage line, such as {@code Camera [x y z tx ty tz [fovY]]}. */
    String usage() {
        StringBuilder usage = new StringBuilder(name);
        required.forEach(param -> usage.append(' ').append(param.name()));
        optionalGroups.forEach(group -> usage.append(" [").append(names(group)));
        usage.append("]".repeat(optionalGroups.size()));
        options.forEach(option -> usage.append(" [").append(option.usage()).append(']'));
        return usage.toString();
    }

    static String names(List<Param> params) {
        return params.stream().map(Param::name).collect(Collectors.joining(" "));
    }

    private void declare(String argument) {
        if (!argumentNames.add(argument)) {
            throw new IllegalArgumentException("declared twice: command=" + name + " argument=" + argument);
        }
    }

    /** Collects the parts of a definition. {@link #runs} ends it. */
    public static final class Builder {
        private final String name;
        private final String summary;
        private final List<String> aliases = new ArrayList<>();
        private final List<String> examples = new ArrayList<>();
        private final List<Param> required = new ArrayList<>();
        private final List<List<Param>> optionalGroups = new ArrayList<>();
        private final List<Option> options = new ArrayList<>();
        private final List<DeclaredEffect> effects = new ArrayList<>();
        private String help = "";

        private Builder(String name, String summary) {
            this.name = name;
            this.summary = summary;
        }

        public Builder alias(String alias) {
            aliases.add(alias);
            return this;
        }

        /** Sets one paragraph of help that goes beyond the summary. */
        public Builder help(String paragraph) {
            help = paragraph.strip().replaceAll("\\s+", " ");
            return this;
        }

        public Builder example(String line) {
            examples.add(line);
            return this;
        }

        public Builder required(Param... params) {
            required.addAll(List.of(params));
            return this;
        }

        /**
         * Adds parameters that are given all together or not at all. They follow the required ones and earlier groups.
         */
        public Builder optional(Param... group) {
            optionalGroups.add(List.of(group));
            return this;
        }

        /** Adds an option, named with its dash, that may stand anywhere. With no values it is a flag. */
        public Builder option(String name, String help, Param... values) {
            if (!name.startsWith("-")) {
                throw new IllegalArgumentException("an option starts with a dash: name=" + name);
            }
            options.add(new Option(name, help, List.of(values)));
            return this;
        }

        /** Declares an effect that the command always has. A {@link Param#outputFile} declares its own. */
        public Builder effect(Effect effect) {
            return effect(effect, "", args -> true);
        }

        /** Declares an effect that only some arguments have. The condition says which, as in {@code with -csv}. */
        public Builder effect(Effect effect, String condition, Predicate<Args> applies) {
            effects.add(new DeclaredEffect(effect, condition, applies));
            return this;
        }

        public Command runs(Handler handler) {
            return new Command(this, handler);
        }
    }
}
