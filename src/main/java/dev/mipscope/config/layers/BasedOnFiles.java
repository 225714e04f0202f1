package dev.mipscope.config.layers;

import dev.mipscope.base.PathLookup;
import dev.mipscope.config.Keys;
import dev.mipscope.config.UnrealKeys;
import dev.mipscope.config.ValueType;
import dev.mipscope.config.ini.BasedOnSections;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.FileText;
import dev.mipscope.config.ini.IniLine;
import dev.mipscope.config.ini.IniParser;
import dev.mipscope.config.ini.IniSection;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads a file with the chain of parents that its {@code [Configuration]} section names. Used by one thread. */
final class BasedOnFiles {
    static final String VERSION_KEY = "MipscopeVersion";
    static final int VERSION = 1;

    private final Function<Path, FileText> files;
    private final ConfigProblems problems;

    BasedOnFiles(Function<Path, FileText> files, ConfigProblems problems) {
        this.files = files;
        this.problems = problems;
    }

    /** Returns the sections of the file and its parents, those of the farthest parent first. */
    List<IniSection> read(Path file) {
        List<IniSection> sections = new ArrayList<>();
        List<Path> chain = new ArrayList<>();
        Optional<Path> next = Optional.of(file);
        while (next.isPresent()) {
            Path current = next.get();
            chain.add(current);
            List<IniSection> own;
            try {
                own = IniParser.parse(current.toString(), files.apply(current).decode(), problems);
            } catch (ConfigException e) {
                problems.error(current.toString(), e);
                break;
            }
            List<IniLine> configuration = own.stream()
                    .filter(IniSection::isConfiguration)
                    .flatMap(section -> section.lines().stream())
                    .toList();
            if (!checkConfiguration(configuration)) {
                break;
            }
            sections.addAll(0, own);
            next = BasedOnSections.lastBasedOn(configuration).flatMap(line -> parent(line, chain));
        }
        return sections;
    }

    /** Checks the {@code [Configuration]} lines. Returns false if the file's version is not one that can be read. */
    private boolean checkConfiguration(List<IniLine> lines) {
        for (IniLine line : lines) {
            String value = line.value().orElse("");
            if (line.hasKey(VERSION_KEY)) {
                double version = ValueType.parseNumber(value, "").orElse(0.0);
                if (version != VERSION) {
                    String fault = version > VERSION ? " needs a newer Mipscope" : " is not valid";
                    problems.error(
                            line.source(),
                            VERSION_KEY + "=" + ConfigProblems.excerpt(value) + fault + ": this one reads version "
                                    + VERSION + ".");
                    return false;
                }
            } else if (!line.hasKey(IniSection.BASED_ON) && !UnrealKeys.isAlias(line.key())) {
                Keys.reportUnknown(line.source(), line.key(), List.of(IniSection.BASED_ON, VERSION_KEY), problems);
            }
        }
        return true;
    }

    private Optional<Path> parent(IniLine line, List<Path> chain) {
        String name = line.value().orElse("");
        Path parent;
        try {
            parent = locate(chain.get(chain.size() - 1), name.replace('\\', '/'));
        } catch (InvalidPathException e) {
            problems.error(
                    line.source(),
                    "BasedOn=" + ConfigProblems.excerpt(name) + " is not a path: " + e.getReason() + ".");
            return Optional.empty();
        }
        Path identity = parent.toAbsolutePath().normalize();
        if (chain.stream().anyMatch(file -> file.toAbsolutePath().normalize().equals(identity))) {
            String cycle = chain.stream().map(Path::toString).collect(Collectors.joining(" -> "));
            problems.error(line.source(), "BasedOn makes a cycle: " + cycle + " -> " + parent + ".");
        } else if (chain.size() > BasedOnSections.MAX_DEPTH) {
            problems.error(
                    line.source(), "BasedOn goes through more than " + BasedOnSections.MAX_DEPTH + " parent files.");
        } else if (files.apply(parent).isMissing()) {
            problems.warn(line.source(), "the parent file " + parent + " is missing, so nothing is inherited.");
        } else {
            return Optional.of(parent);
        }
        return Optional.empty();
    }

    /**
     * Resolves a parent's path. Games write these paths on Windows, in any letter case, and Unreal counts a leading
     * {@code ..} from the folder above {@code Config}.
     */
    private static Path locate(Path child, String name) {
        Path beside = child.resolveSibling(name).normalize();
        return PathLookup.existing(beside)
                .or(() -> name.startsWith("../")
                        ? PathLookup.existing(child.resolveSibling("../" + name).normalize())
                        : Optional.empty())
                .orElse(beside);
    }
}
