package dev.mipscope.scene.model;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Splits file names into stem and extension, and compares paths. */
public final class PathNames {
    private PathNames() {}

    /** Returns a file's name without its folder and extension. */
    public static String stem(Path file) {
        String name = name(file);
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(0, dot) : name;
    }

    /** Returns whether two paths name the same file. */
    public static boolean isSame(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException e) {
            return one.toAbsolutePath()
                    .normalize()
                    .equals(other.toAbsolutePath().normalize());
        }
    }

    /**
     * Returns a file's canonical path, with links resolved. A missing file's path is only made absolute and normalised.
     */
    public static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            return file.toAbsolutePath().normalize();
        }
    }

    /** Returns the extension in lower case and without the dot, or "" if there is none. */
    public static String extension(Path file) {
        String name = name(file);
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(dot + 1).toLowerCase(Locale.ROOT) : "";
    }

    public static String name(Path file) {
        Path last = file.toAbsolutePath().normalize().getFileName();
        return String.valueOf(last == null ? file : last);
    }
}
