package dev.mipscope.bench;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Measures some rows of the table. Each runs in a JVM of its own, and needs a public constructor with no arguments. */
public interface Benchmark {
    /**
     * Where a benchmark finds and keeps its files.
     *
     * @param project the folder that holds the launcher
     * @param work a folder that outlasts the run, for caches and generated worlds
     * @param data the public scenes, if there are any
     */
    record Folders(Path project, Path work, Optional<Path> data) {
        /** Returns the texture cache that the benchmarks share. */
        public Path cache() {
            return work.resolve("cache");
        }

        /** Returns a file of the public data, if it exists. */
        public Optional<Path> findData(String name) {
            return data.map(folder -> folder.resolve(name)).filter(Files::exists);
        }
    }

    List<Row> run(Folders folders) throws Exception;
}
