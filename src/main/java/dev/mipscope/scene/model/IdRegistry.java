package dev.mipscope.scene.model;

import dev.mipscope.base.ShortLists;
import dev.mipscope.base.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * Maps user-chosen ids to values, ignoring case, oldest first. Any thread may call {@link #names}; the other methods
 * are for the thread that owns the registry.
 */
public final class IdRegistry<T> {
    private static final int MAX_LISTED = 12;

    private record Entry<T>(String id, T value) {}

    private final String noun;
    private final Map<String, Entry<T>> entries = new LinkedHashMap<>();

    /** {@code noun} is what error messages call a value, such as "level". */
    public IdRegistry(String noun) {
        this.noun = noun;
    }

    public synchronized List<String> names() {
        return entries.values().stream().map(Entry::id).toList();
    }

    public List<T> all() {
        return entries.values().stream().map(Entry::value).toList();
    }

    public Optional<T> find(String id) {
        return Optional.ofNullable(entries.get(key(id))).map(Entry::value);
    }

    public T get(String id) throws SceneException {
        return find(id).orElseThrow(() -> unknown(noun, id, names()));
    }

    /** Throws if an id is empty or already in use. */
    public void checkFree(String id) throws SceneException {
        if (id.isBlank()) {
            throw new SceneException("An id must not be empty.");
        }
        if (entries.containsKey(key(id))) {
            throw new SceneException("The id " + id + " is taken by a " + noun + ". Choose one other than: "
                    + ShortLists.of(names(), MAX_LISTED) + ".");
        }
    }

    public synchronized void put(String id, T value) {
        entries.put(key(id), new Entry<>(id, value));
    }

    public synchronized void remove(String id) {
        entries.remove(key(id));
    }

    public static SceneException unknown(String noun, String id, List<String> valid) {
        String choices = valid.isEmpty() ? " There is none." : " Valid ids: " + ShortLists.of(valid, MAX_LISTED) + ".";
        return new SceneException(
                "No " + noun + " has the id " + id + "." + Suggestions.didYouMean(id, valid) + choices);
    }

    private static String key(String id) {
        return id.toLowerCase(Locale.ROOT);
    }
}
