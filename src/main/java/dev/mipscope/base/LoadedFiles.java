package dev.mipscope.base;

import java.nio.file.Path;
import java.util.Collection;
import java.util.function.Supplier;

/** Takes note of the files that a run loads, so that no command writes over them. Any thread may call it. */
public interface LoadedFiles {
    void noteLoaded(Collection<Path> files);

    /** Notes files that the run may load later. They are listed only when a command is about to replace a file. */
    void noteLoadable(Supplier<Collection<Path>> files);
}
