package dev.mipscope.base;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Describes the cause of a file error, because the JDK's exceptions often have only a path for a message. */
public final class FileFaults {
    private FileFaults() {}

    public static String cause(IOException fault) {
        if (fault instanceof NoSuchFileException) {
            return "there is no such file";
        }
        if (fault instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (fault instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " is not a folder";
        }
        String reason = fault instanceof FileSystemException system ? system.getReason() : fault.getMessage();
        return Objects.requireNonNullElse(reason, fault.getClass().getSimpleName());
    }
}
