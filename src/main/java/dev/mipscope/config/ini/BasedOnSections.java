package dev.mipscope.config.ini;

import dev.mipscope.config.ini.IniLine.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the lines that a section inherits through {@code BasedOn}, within a file and its parents. Used by one thread. */
public final class BasedOnSections {
    /** The longest chain of parents, for sections and for files alike. */
    public static final int MAX_DEPTH = 16;

    /**
     * The most lines that all sections together may inherit. Many sections on one large parent would otherwise take
     * very long.
     */
    static final int MAX_INHERITED_LINES = 1_000_000;

    private final Map<String, List<IniLine>> linesByName = new HashMap<>();
    private final ConfigProblems problems;
    private long inheritedLines;

    public BasedOnSections(List<IniSection> sections, ConfigProblems problems) {
        this.problems = problems;
        for (IniSection section : sections) {
            linesByName
                    .computeIfAbsent(Glob.fold(section.name()), name -> new ArrayList<>())
                    .addAll(section.lines());
        }
    }

    /** Returns the {@code BasedOn} line in force, or empty if there is none or a later line removes it. */
    public static Optional<IniLine> lastBasedOn(List<IniLine> lines) {
        Optional<IniLine> last = Optional.empty();
        for (IniLine line : lines) {
            if (line.hasKey(IniSection.BASED_ON)) {
                if (line.operator() == Operator.REMOVE) {
                    last = last.filter(earlier -> !earlier.value().equals(line.value()));
                } else {
                    boolean namesParent = line.operator() != Operator.CLEAR
                            && !line.value().orElse("").isEmpty();
                    last = namesParent ? Optional.of(line) : Optional.empty();
                }
            }
        }
        return last;
    }

    /** Returns the lines of the section's parents, those of the farthest first. */
    public List<IniLine> inheritedBy(IniSection section) {
        List<IniLine> inherited = new ArrayList<>();
        List<String> chain = new ArrayList<>(List.of(section.name()));
        Optional<IniLine> link = lastBasedOn(linesByName.getOrDefault(Glob.fold(section.name()), List.of()));
        while (link.isPresent() && inheritedLines <= MAX_INHERITED_LINES) {
            String source = link.get().source();
            String parent = link.get().value().orElse("");
            List<IniLine> lines = linesByName.get(Glob.fold(parent));
            boolean cycle = chain.stream().anyMatch(parent::equalsIgnoreCase);
            chain.add(parent);
            link = Optional.empty();
            if (lines == null) {
                problems.warn(
                        source,
                        "there is no section [" + ConfigProblems.excerpt(parent) + "], so nothing is inherited.");
            } else if (cycle) {
                problems.error(source, "BasedOn makes a cycle: [" + String.join("] -> [", chain) + "].");
            } else if (chain.size() - 1 > MAX_DEPTH) {
                problems.error(source, "BasedOn goes through more than " + MAX_DEPTH + " parent sections.");
            } else {
                inherited.addAll(0, lines);
                inheritedLines += lines.size();
                if (inheritedLines > MAX_INHERITED_LINES) {
                    problems.error(source, "sections inherit more than " + MAX_INHERITED_LINES + " lines in all.");
                }
                link = lastBasedOn(lines);
            }
        }
        return inherited;
    }
}
