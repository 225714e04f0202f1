package dev.mipscope.base;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A kind of file that Mipscope writes, and how to tell one by its content. A recogniser must go on accepting what
 * earlier versions wrote, or scripts could no longer be run over their old outputs.
 *
 * @param noun what messages call such a file, with its article, as in "it is not a trace"
 * @param replacesLoaded whether such a file may be replaced even though the run has loaded it, because the new one is
 *     made from all that was loaded
 */
public record FileKind(String noun, Recogniser recogniser, boolean replacesLoaded) {
    /** Tells whether an ordinary, non-empty file is of this kind, reading as much of it as it needs. */
    @FunctionalInterface
    public interface Recogniser {
        boolean recognises(Path file) throws IOException;
    }

    public FileKind(String noun, Recogniser recogniser) {
        this(noun, recogniser, false);
    }

    /** Returns the kind whose files start with a signature, in which each character stands for one byte. */
    public static FileKind startingWith(String noun, String signature) {
        return new FileKind(noun, file -> head(file, signature.length()).equals(signature));
    }

    /** Returns the first bytes of a file, one character for each. */
    public static String head(Path file, int mostBytes) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(mostBytes), StandardCharsets.ISO_8859_1);
        }
    }
}
