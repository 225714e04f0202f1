package dev.mipscope.console.terminal;

import dev.mipscope.console.Console;
import dev.mipscope.console.command.Completion;
import dev.mipscope.console.text.Characters;
import java.util.List;
import java.util.Map;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.CompletionMatcher;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jspecify.annotations.Nullable;

/** Replaces JLine's word splitting, matching and quoting with the console's. Used on the prompt's thread. */
final class PromptCompletion implements Parser, Completer, CompletionMatcher {
    private static final Completion NONE = new Completion(0, "", List.of(), false);

    private final Console console;
    private Completion latest = NONE;

    PromptCompletion(Console console) {
        this.console = console;
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context != ParseContext.COMPLETE) {
            return new Parsed(line, cursor, 0, NONE);
        }
        // JLine counts in code points, and pasted text may hold several lines.
        String upToCursor = line.substring(0, line.offsetByCodePoints(0, cursor));
        String before = upToCursor.substring(upToCursor.lastIndexOf('\n') + 1);
        latest = console.complete(before);
        return new Parsed(line, cursor, before.codePointCount(latest.start(), before.length()), latest);
    }

    @Override
    public boolean isEscapeChar(char c) {
        return false;
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        latest.candidates().forEach(found -> {
            String description = found.description().isEmpty() ? null : Characters.escapeControls(found.description());
            candidates.add(
                    new Candidate(found.value(), found.value(), null, description, null, null, found.endsWord()));
        });
    }

    @Override
    public void compile(
            Map<LineReader.Option, Boolean> options,
            boolean prefix,
            CompletingParsedLine line,
            boolean caseInsensitive,
            int errors,
            String originalGroupName) {}

    @Override
    public List<Candidate> matches(List<Candidate> candidates) {
        return candidates;
    }

    @Override
    public @Nullable Candidate exactMatch() {
        return null;
    }

    @Override
    public String getCommonPrefix() {
        return latest.commonPrefix();
    }

    private record Parsed(String line, int cursor, int rawWordLength, Completion completion)
            implements CompletingParsedLine {
        /** JLine extends the word only if the common prefix starts with it in the same case. */
        @Override
        public String word() {
            return completion.commonPrefix().substring(0, wordCursor());
        }

        @Override
        public int wordCursor() {
            return completion.typed().length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word());
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return completion.spell(candidate.toString(), complete);
        }

        @Override
        public int rawWordCursor() {
            return rawWordLength;
        }
    }
}
