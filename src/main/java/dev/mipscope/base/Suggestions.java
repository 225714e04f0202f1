package dev.mipscope.base;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** Finds what a user probably meant by a mistyped name. */
public final class Suggestions {
    private static final int MOST_SUGGESTIONS = 3;
    private static final int MOST_EDITS = 3;

    private record Match(String candidate, int edits) {}

    private Suggestions() {}

    /** Returns up to three candidates that are a few edits from what was typed, ignoring case, nearest first. */
    public static List<String> nearest(String typed, Collection<String> candidates) {
        String wanted = typed.toLowerCase(Locale.ROOT);
        int limit = Math.min(MOST_EDITS, Math.max(1, (wanted.length() + 1) / 3));
        List<Match> matches = new ArrayList<>();
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - wanted.length()) <= limit) {
                int edits = editDistance(wanted, candidate.toLowerCase(Locale.ROOT));
                if (edits <= limit) {
                    matches.add(new Match(candidate, edits));
                }
            }
        }
        matches.sort(Comparator.comparingInt(Match::edits).thenComparing(Match::candidate));
        return matches.stream()
                // Beside a close match, a far one is noise.
                .filter(match -> match.edits() <= matches.get(0).edits() + 1)
                .map(Match::candidate)
                .distinct()
                .limit(MOST_SUGGESTIONS)
                .toList();
    }

    /** Returns a sentence to append to a message, with its leading space, or "" if no candidate is near. */
    public static String didYouMean(String typed, Collection<String> candidates) {
        return didYouMean(nearest(typed, candidates));
    }

    public static String didYouMean(List<String> near) {
        return near.isEmpty() ? "" : " Did you mean " + either(near) + "?";
    }

    /** Joins words as "A", "A or B" or "A, B or C". */
    public static String either(List<String> words) {
        int last = words.size() - 1;
        return last == 0 ? words.get(0) : String.join(", ", words.subList(0, last)) + " or " + words.get(last);
    }

    /** Returns the edit distance, in which an insertion, deletion, replacement or swap of neighbours costs 1. */
    private static int editDistance(String a, String b) {
        int[] beforeLast = new int[b.length() + 1];
        int[] last = new int[b.length() + 1];
        int[] row = new int[b.length() + 1];
        for (int j = 0; j <= b.length(); j++) {
            last[j] = j;
        }
        for (int i = 1; i <= a.length(); i++) {
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replace = last[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replace, Math.min(last[j], row[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    row[j] = Math.min(row[j], beforeLast[j - 2] + 1);
                }
            }
            int[] spare = beforeLast;
            beforeLast = last;
            last = row;
            row = spare;
        }
        return last[b.length()];
    }
}
