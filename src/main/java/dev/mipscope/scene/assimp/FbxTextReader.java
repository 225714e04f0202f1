package dev.mipscope.scene.assimp;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Reads the records of a text FBX, without their arrays. It reports no faults, because Assimp reads the file too. */
final class FbxTextReader {
    private static final String PUNCTUATION = "{},:;\"";

    private final ByteBuffer text;

    private FbxTextReader(ByteBuffer text) {
        this.text = text;
    }

    /** Returns the top-level records. */
    static List<FbxRecord> read(ByteBuffer file) {
        return new FbxTextReader(file.duplicate()).records(1);
    }

    /** Reads up to the brace that closes the present block. */
    private List<FbxRecord> records(int depth) {
        FbxRecord.checkDepth(depth);
        List<FbxRecord> records = new ArrayList<>();
        FbxRecord last = new FbxRecord("", new ArrayList<>(), new ArrayList<>());
        while (text.hasRemaining()) {
            int next = text.get();
            if (next == '}') {
                break;
            } else if (next == '{') {
                last.children().addAll(records(depth + 1));
            } else if (next == ';') {
                takeThrough('\n');
            } else if (next == '*') {
                // An asterisk starts an array, which is skipped.
                takeThrough('}');
            } else if (next == '"') {
                last.values().add(AssimpValues.text(takeThrough('"')));
            } else if (isInWord(next)) {
                String word = restOfWord();
                if (isColonNext()) {
                    last = new FbxRecord(word, new ArrayList<>(), new ArrayList<>());
                    records.add(last);
                } else {
                    last.values().add(numberOrWord(word));
                }
            }
        }
        return records;
    }

    /** Moves past the next {@code end}, and returns what came before it. */
    private ByteBuffer takeThrough(char end) {
        int start = text.position();
        int length = 0;
        while (text.hasRemaining() && text.get() != end) {
            length++;
        }
        return text.slice(start, length);
    }

    private String restOfWord() {
        int start = text.position() - 1;
        while (text.hasRemaining() && isInWord(text.get(text.position()))) {
            text.get();
        }
        return AssimpValues.text(text.slice(start, text.position() - start));
    }

    private boolean isColonNext() {
        while (text.hasRemaining() && Character.isWhitespace(text.get(text.position()))) {
            text.get();
        }
        return text.hasRemaining() && text.get(text.position()) == ':';
    }

    private static boolean isInWord(int character) {
        return !Character.isWhitespace(character) && PUNCTUATION.indexOf(character) < 0;
    }

    private static Object numberOrWord(String word) {
        try {
            // An object's id has more digits than a double keeps.
            if (word.chars().allMatch(character -> character == '-' || Character.isDigit(character))) {
                return Long.valueOf(word);
            }
            return Double.valueOf(word);
        } catch (NumberFormatException e) {
            return word;
        }
    }
}
