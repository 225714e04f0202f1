package dev.mipscope.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * Decides which files an output that the user names may replace: neither a file that the run has loaded or may yet
 * load, nor a file of another kind. A file counts as loaded for the rest of the run, even once its scene is closed.
 * Thread-safe.
 */
public final class FileGuard implements LoadedFiles {
    private final Set<Path> loaded = ConcurrentHashMap.newKeySet();

    /** The files that the run may load later, as far as they have been listed. */
    private final Set<Path> loadable = new HashSet<>();

    /** Suppliers of more {@link #loadable} files, which are not called until a file is about to be replaced. */
    private final Queue<Supplier<Collection<Path>>> unlisted = new ConcurrentLinkedQueue<>();

    @Override
    public void noteLoaded(Collection<Path> files) {
        loaded.addAll(files);
    }

    @Override
    public void noteLoadable(Supplier<Collection<Path>> files) {
        unlisted.add(files);
    }

    /**
     * Returns a guarded output without touching the disk. Whether it may replace a file is decided when it is checked
     * or written.
     */
    public OutputFile output(Path file, FileKind kind) {
        return new OutputFile(file, kind, this);
    }

    /**
     * Throws if an existing ordinary file must not be replaced. The message gives the reason, without the file's name.
     */
    void checkReplaceable(Path file, FileKind kind) throws IOException {
        boolean hasContent = Files.size(file) > 0;
        boolean isOfKind = hasContent && kind.recogniser().recognises(file);
        boolean mustCheckUse = !(isOfKind && kind.replacesLoaded());
        if (mustCheckUse && loaded.stream().anyMatch(other -> PathLookup.isSameFile(file, other))) {
            throw new IOException("this run has loaded it. Choose another file");
        }
        if (hasContent && !isOfKind) {
            throw new IOException("it exists and is not " + kind.noun() + ". Choose another file");
        }
        if (mustCheckUse && isLoadable(file)) {
            throw new IOException("a level of the scene uses it. Choose another file");
        }
    }

    private synchronized boolean isLoadable(Path file) {
        while (!unlisted.isEmpty()) {
            loadable.addAll(unlisted.remove().get());
        }
        return loadable.stream().anyMatch(other -> PathLookup.isSameFile(file, other));
    }
}
