package dev.mipscope.base;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Gives each member a small id and a name that is unique ignoring case. Owned by the frame thread, except for {@link
 * #names} and {@link #all}.
 */
public final class NameTable<T> {
    private final NavigableMap<String, T> byName = new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);
    private final NameSuffixes suffixes = new NameSuffixes(byName::containsKey);
    private final List<NameSuffixes.Grant> grantsById = new ArrayList<>();
    private final List<@Nullable T> byId = new ArrayList<>();
    private final ArrayDeque<Integer> freeIds = new ArrayDeque<>();

    /** Returns a live view of the names in alphabetical order, which any thread may read. */
    public Collection<String> names() {
        return Collections.unmodifiableSet(byName.keySet());
    }

    /** Returns the members in order of name. */
    public Collection<T> all() {
        return Collections.unmodifiableCollection(byName.values());
    }

    /** Returns those of the named members that exist, in order of name. */
    public Collection<T> allNamed(Collection<String> names) {
        return names.stream()
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .flatMap(name -> named(name).stream())
                .toList();
    }

    public Optional<T> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /**
     * Adds a member, which {@code factory} makes from its id and its name. If the requested name is taken, it gets _2,
     * _3 and so on.
     *
     * @param owner identifies where the member comes from. An equal owner gets the same names back after a removal
     */
    public T add(String requested, Object owner, BiFunction<Integer, String, T> factory) {
        NameSuffixes.Grant grant = suffixes.grant(requested, owner);
        String name = grant.name();
        if (freeIds.isEmpty()) {
            freeIds.push(byId.size());
            byId.add(null);
            grantsById.add(grant);
        }
        T member = factory.apply(freeIds.element(), name);
        grantsById.set(freeIds.element(), grant);
        byId.set(freeIds.pop(), member);
        byName.put(name, member);
        return member;
    }

    /** Returns the member with an id, or null if it has been removed. */
    public @Nullable T get(int id) {
        return byId.get(id);
    }

    public void remove(int id) {
        NameSuffixes.Grant grant = grantsById.get(id);
        byId.set(id, null);
        byName.remove(grant.name());
        freeIds.push(id);
        suffixes.vacate(grant);
    }

    /** Forgets the suffixes of removed members, so that later members are named as if those had never existed. */
    public void forgetFormerNames() {
        suffixes.forget();
    }
}
