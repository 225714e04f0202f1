package dev.mipscope.config;

import dev.mipscope.config.ini.IniLine.Operator;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Applies the operators {@code + . - !}, with which a line of Unreal's dialect edits the list of values that its key
 * has so far. It keeps the lines of all files that are still in their key's list, in order. Used by one thread.
 */
public final class KeyLists {
    /** What one ini line sets. {@code layer} is the index of its file among the ini files that the user named. */
    private record Line(int layer, List<Assignment> assignments) {}

    private record Value(SettingSlot slot, Object value) {}

    private static final class KeyList {
        final Map<List<Value>, List<Integer>> linesByValue = new HashMap<>();
        /** The values added since the last line without an operator, which overrides all lines before it. */
        Set<List<Value>> present = new HashSet<>();
    }

    private final List<Line> lines = new ArrayList<>();

    /** The indices in {@link #lines} of the lines that a later {@code -} or {@code !} has removed. */
    private final BitSet removed = new BitSet();

    private final Map<String, KeyList> lists = new HashMap<>();

    void apply(int layer, String key, Operator operator, List<Assignment> assignments) {
        KeyList list = lists.computeIfAbsent(key, unused -> new KeyList());
        List<Value> value = assignments.stream()
                .map(assignment -> new Value(assignment.slot(), assignment.value()))
                .toList();
        if (operator == Operator.CLEAR) {
            list.linesByValue.values().forEach(indices -> indices.forEach(removed::set));
            lists.remove(key);
        } else if (operator == Operator.REMOVE) {
            list.linesByValue.getOrDefault(value, List.of()).forEach(removed::set);
            list.linesByValue.remove(value);
            list.present.remove(value);
        } else {
            if (operator == Operator.SET) {
                list.present = new HashSet<>();
            }
            if (list.present.add(value) || operator == Operator.ADD) {
                list.linesByValue
                        .computeIfAbsent(value, unused -> new ArrayList<>())
                        .add(lines.size());
                lines.add(new Line(layer, assignments));
            }
        }
    }

    /**
     * Returns what is set by the lines that no later line has removed, in one ini file and its {@code BasedOn} parents.
     * {@code layer} is the file's index among those that the user named.
     */
    public List<Assignment> survivors(int layer) {
        return survivors(each -> each == layer);
    }

    /** Returns what is set by the lines that no later line has removed, in all files. */
    List<Assignment> survivors() {
        return survivors(each -> true);
    }

    private List<Assignment> survivors(IntPredicate inLayer) {
        List<Assignment> survivors = new ArrayList<>();
        for (int index = removed.nextClearBit(0); index < lines.size(); index = removed.nextClearBit(index + 1)) {
            if (inLayer.test(lines.get(index).layer())) {
                survivors.addAll(lines.get(index).assignments());
            }
        }
        return survivors;
    }
}
