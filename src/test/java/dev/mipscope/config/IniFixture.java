package dev.mipscope.config;

import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.config.layers.ConfigStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** A folder to write ini files into, and the warnings that loading them gave. */
public abstract class IniFixture {
    @TempDir
    Path folder;

    public final List<String> warnings = new ArrayList<>();

    public Path write(String name, String... lines) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, String.join("\n", lines));
    }

    public ConfigStack load(Path file, String... sets) throws ConfigException {
        return ConfigLoader.forViewer()
                .iniFiles(List.of(file))
                .settings(List.of(sets))
                .load(warnings::add);
    }

    /** Loads the lines as {@code my.ini}. */
    public ConfigStack stack(String... lines) throws IOException, ConfigException {
        return load(write("my.ini", lines));
    }

    Config config(String... lines) throws IOException, ConfigException {
        return stack(lines).current();
    }

    public String at(String name, int line) {
        return folder.resolve(name) + ":" + line;
    }
}
