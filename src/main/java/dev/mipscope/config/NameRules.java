package dev.mipscope.config;

import dev.mipscope.config.ini.Glob;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the value of one {@code [Texture]} or {@code [Object]} key for a name. Sections without a wildcard are found by
 * hash, so a name costs one match for each wildcard section that sets the key. Immutable.
 */
public final class NameRules {
    /** Matches the {@code #2} of {@code node#2}, which names one primitive of a model's node. */
    private static final Pattern PRIMITIVE_SUFFIX = Pattern.compile("#\\d++$");

    private record Rule(int order, Glob glob, Assignment assignment) {}

    private final Assignment fallback;
    private final List<Rule> wildcards = new ArrayList<>();

    /** The sections without a wildcard, by their case-folded name. */
    private final Map<String, Rule> plain = new HashMap<>();

    private final Map<String, Assignment> typed;

    /**
     * Collects the rules for one setting.
     *
     * @param sections the assignments from the files, in order
     * @param typed the console's assignments by exact name, which win over the files
     */
    public NameRules(Setting<?> setting, List<Assignment> sections, Map<String, Assignment> typed) {
        this.fallback = Defaults.of(setting);
        this.typed = typed;
        for (int order = 0; order < sections.size(); order++) {
            Assignment assignment = sections.get(order);
            if (assignment.setting().equals(setting)) {
                Rule rule = new Rule(order, Glob.of(assignment.owner()), assignment);
                if (Glob.isPattern(assignment.owner())) {
                    wildcards.add(rule);
                } else {
                    plain.put(Glob.fold(assignment.owner()), rule);
                }
            }
        }
    }

    /**
     * Returns the assignment in force for a name: what was typed, or else the last matching section's, or else the
     * default.
     */
    public Assignment find(String name) {
        Assignment exact = typed.get(name);
        if (exact != null) {
            return exact;
        }
        if (wildcards.isEmpty() && plain.isEmpty()) {
            return fallback;
        }
        // A section that matches a node also applies to its primitives, and the later section wins.
        Rule own = lastMatch(name);
        Rule node = null;
        if (fallback.setting().scope() == SettingScope.OBJECT) {
            Matcher suffix = PRIMITIVE_SUFFIX.matcher(name);
            node = suffix.find() ? lastMatch(name.substring(0, suffix.start())) : null;
        }
        Rule best = own == null || (node != null && node.order() > own.order()) ? node : own;
        return best == null ? fallback : best.assignment();
    }

    private @Nullable Rule lastMatch(String name) {
        Rule best = plain.isEmpty() ? null : plain.get(Glob.fold(name));
        for (int i = wildcards.size() - 1; i >= 0; i--) {
            Rule rule = wildcards.get(i);
            if (best != null && best.order() > rule.order()) {
                break;
            }
            if (rule.glob().matches(name)) {
                return rule;
            }
        }
        return best;
    }
}
