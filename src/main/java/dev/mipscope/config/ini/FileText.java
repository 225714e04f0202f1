package dev.mipscope.config.ini;

import dev.mipscope.base.Units;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.ReaderFactory;

/** What a file held at one moment, or why it could not be read. Two are equal when nothing changed. Immutable. */
public final class FileText {
    public static final int MAX_MEGABYTES = 4;

    private static final String MISSING = "there is no such file.";

    private final byte[] bytes;
    private final String failure;

    private FileText(byte[] bytes, String failure) {
        this.bytes = bytes;
        this.failure = failure;
    }

    public static FileText read(Path file) {
        if (Files.isDirectory(file)) {
            return failed("it is a folder, not an ini file.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_MEGABYTES * Units.MB + 1);
            return bytes.length > MAX_MEGABYTES * Units.MB
                    ? failed("it is larger than the limit of " + MAX_MEGABYTES + " MB for an ini file.")
                    : new FileText(bytes, "");
        } catch (NoSuchFileException e) {
            return failed(MISSING);
        } catch (AccessDeniedException e) {
            return failed("permission to read it is denied.");
        } catch (IOException e) {
            return failed("it cannot be read: " + e.getMessage());
        }
    }

    private static FileText failed(String reason) {
        return new FileText(new byte[0], reason);
    }

    public boolean isMissing() {
        return failure.equals(MISSING);
    }

    /** Returns whether the file is missing, unreadable or empty, as it can be while an editor is saving it. */
    public boolean isBlank() {
        return bytes.length == 0;
    }

    /** Returns the file's text. Throws if the file could not be read, or is not text in a supported encoding. */
    public String decode() throws ConfigException {
        if (!failure.isEmpty()) {
            throw new ConfigException(failure);
        }
        StringWriter text = new StringWriter();
        try (Reader reader = ReaderFactory.createBufferedReader(bytes, StandardCharsets.UTF_8)) {
            reader.transferTo(text);
        } catch (IOException | IllegalArgumentException e) {
            throw new ConfigException("its text encoding (" + e.getMessage() + ") is not supported. Save it as UTF-8.");
        }
        if (text.getBuffer().indexOf("\0") >= 0) {
            throw new ConfigException("it is not text, or is UTF-16 without a byte-order mark. Save it as UTF-8.");
        }
        return text.toString();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FileText that && failure.equals(that.failure) && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
        return 31 * failure.hashCode() + Arrays.hashCode(bytes);
    }
}
