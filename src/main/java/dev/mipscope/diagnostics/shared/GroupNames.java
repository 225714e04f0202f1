package dev.mipscope.diagnostics.shared;

import dev.mipscope.base.Suggestions;
import dev.mipscope.config.Config;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.console.command.CommandException;
import java.util.List;
import java.util.function.Supplier;

/** The names of the texture groups. Any thread may call {@link #all}. */
public record GroupNames(Supplier<Config> config) {
    public List<String> all() {
        return config.get().groups().stream().map(TextureGroup::name).toList();
    }

    /** Returns a group's own spelling of a name that was typed with or without its prefix. */
    public String named(String typed) throws CommandException {
        String name = typed.replaceFirst("(?i)^" + TextureGroup.PREFIX, "");
        return all().stream()
                .filter(name::equalsIgnoreCase)
                .findAny()
                .orElseThrow(() -> new CommandException("There is no texture group \"" + name + "\"."
                        + Suggestions.didYouMean(name, all()) + " The groups are " + String.join(", ", all()) + "."));
    }
}
