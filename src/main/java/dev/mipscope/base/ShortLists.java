package dev.mipscope.base;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Names the first few of many things in a message, and counts the rest: {@code a, b and 3 more}. */
public final class ShortLists {
    private ShortLists() {}

    public static String of(List<String> names, int mostNamed) {
        return of(names, mostNamed, name -> name);
    }

    public static <T> String of(List<T> things, int mostNamed, Function<T, String> nameOf) {
        String rest = andMore(things.size() - mostNamed);
        return things.stream().limit(mostNamed).map(nameOf).collect(Collectors.joining(", ", "", rest));
    }

    /** Returns an ending such as {@code " and 3 more"}, or "" if no thing is left unnamed. */
    public static String andMore(int unnamed) {
        return unnamed > 0 ? " and " + unnamed + " more" : "";
    }
}
