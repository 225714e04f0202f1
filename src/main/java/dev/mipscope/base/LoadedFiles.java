package dev.mipscope.base;

import java.nio.file.Path;
import java.util.Collection;

/** Takes note of the files that a run loads, so that no command writes over them. Any thread may call it. */
public interface LoadedFiles {
    void noteLoaded(Collection<Path> files);
}
