package dev.mipscope.console.command;

import dev.mipscope.base.OutputFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A command's checked arguments, by the name of the parameter. Asking for one that was not given is a bug. */
public final class Args {
    private final Set<String> declared;
    private final Map<String, Object> values;

    Args(Set<String> declared, Map<String, Object> values) {
        this.declared = declared;
        this.values = values;
    }

    /** Whether an optional parameter ({@code "NAME"}) or an option ({@code "-overlay"}) was given. */
    public boolean has(String name) {
        if (!declared.contains(name)) {
            throw new IllegalArgumentException("name=" + name + " declared=" + declared);
        }
        return values.containsKey(name);
    }

    public String text(String name) {
        return (String) value(name);
    }

    public Optional<String> optionalText(String name) {
        return has(name) ? Optional.of(text(name)) : Optional.empty();
    }

    public double number(String name) {
        return (Double) value(name);
    }

    public double number(String name, double ifAbsent) {
        return has(name) ? number(name) : ifAbsent;
    }

    public List<Double> numbers(String name) {
        return ((List<?>) value(name)).stream().map(Double.class::cast).toList();
    }

    public int integer(String name) {
        return (Integer) value(name);
    }

    public Path path(String name) {
        return (Path) value(name);
    }

    /**
     * Returns a file to write, which will replace neither a file that the run uses nor one of another kind. This is the
     * only way for a command to write a file that the user names.
     */
    public OutputFile output(String name) {
        return (OutputFile) value(name);
    }

    List<OutputFile> outputs() {
        return values.values().stream()
                .filter(OutputFile.class::isInstance)
                .map(OutputFile.class::cast)
                .toList();
    }

    private Object value(String name) {
        Object value = values.get(name);
        if (value == null) {
            throw new IllegalArgumentException("name=" + name + " given=" + values.keySet());
        }
        return value;
    }
}
