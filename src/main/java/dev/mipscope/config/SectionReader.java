package dev.mipscope.config;

import dev.mipscope.base.Suggestions;
import dev.mipscope.config.ini.BasedOnSections;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.Glob;
import dev.mipscope.config.ini.IniLine;
import dev.mipscope.config.ini.IniLine.Operator;
import dev.mipscope.config.ini.IniParser;
import dev.mipscope.config.ini.IniSection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Interprets the sections of one file and its parents: which are Mipscope's, and what they set. Used by one thread. */
public final class SectionReader {
    private static final String BASE_PROFILE_NAME = "BaseProfileName";
    /** Holds console variables that Unreal applies in its editor, and never in a game. */
    private static final String EDITOR_SECTION = "SystemSettingsEditor";

    /** Where early games of Unreal Engine 3 keep their texture groups. */
    private static final Pattern GROUP_SECTION = Pattern.compile("(?i)(/Script/Engine\\.)?TextureLODSettings");

    /** Where Unreal keeps {@code bUseTextureStreaming}. */
    private static final Pattern ENGINE_SECTION = Pattern.compile("(?i)(/Script/)?Engine\\.(Game)?Engine");

    private final int layer;
    private final KeyLists lists;
    private final ProfileSections profiles;
    private final ConfigProblems problems;

    /**
     * Makes a reader that adds to {@code lists} and {@code profiles}. {@code layer} is the file's index among the ini
     * files that the user named.
     */
    public SectionReader(int layer, KeyLists lists, ProfileSections profiles, ConfigProblems problems) {
        this.profiles = profiles;
        this.layer = layer;
        this.lists = lists;
        this.problems = problems;
    }

    public void read(List<IniSection> sections) {
        BasedOnSections parents = new BasedOnSections(sections, problems);
        Set<String> seen = new HashSet<>();
        for (IniSection section : sections) {
            String[] words = section.name().split("\\s+", 2);
            String glob = words.length == 2 ? IniParser.unquote(words[1]) : "";
            Optional<SettingScope> scope = Arrays.stream(SettingScope.values())
                    .filter(each -> each.section().equalsIgnoreCase(words[0]) && each.isPerName() == !glob.isEmpty())
                    .findFirst();
            if (scope.isPresent()) {
                // Inherited lines come before all of a section's own, even when it is written in several parts.
                List<IniLine> inherited =
                        seen.add(Glob.fold(section.name())) ? parents.inheritedBy(section) : List.of();
                Stream.concat(inherited.stream(), section.lines().stream())
                        .filter(line -> !line.hasKey(IniSection.BASED_ON))
                        .forEach(line -> readOurs(scope.get(), glob, line));
            } else {
                ProfileSections.header(section.name())
                        .ifPresentOrElse(
                                header -> readProfile(header, section),
                                () -> section.lines().forEach(line -> readForeign(section, words[0], line)));
            }
        }
    }

    private void readProfile(ProfileSections.Header header, IniSection section) {
        ProfileSections.Draft draft = profiles.draft(header, section);
        SectionReader reader = new SectionReader(layer, draft.lists, profiles, problems);
        for (IniLine line : section.lines()) {
            if (line.hasKey(IniSection.BASED_ON) || line.hasKey(BASE_PROFILE_NAME)) {
                draft.readParent(line);
            } else if (header.kind() == Profile.Kind.PLAIN) {
                reader.readInPlainProfile(line);
            } else if (!reader.readUnreal(line)) {
                // A key that is Mipscope's alone, such as PriceAs, may be added to one of Unreal's profiles.
                Keys.find(line.key()).ifPresent(target -> reader.applyOrWarn(target, line));
            }
        }
    }

    private void readInPlainProfile(IniLine line) {
        if (!readUnreal(line)) {
            Keys.find(line.key())
                    .ifPresentOrElse(target -> apply(target, line), () -> reportStray(SettingScope.SYSTEM, line));
        }
    }

    /**
     * Reads a line of one of Mipscope's own sections. {@code glob} is the name pattern of a {@code [Texture]} or
     * {@code [Object]} section, and otherwise "".
     */
    private void readOurs(SettingScope scope, String glob, IniLine line) {
        if (readUnreal(line)) {
            return;
        }
        Optional<Keys.Target> target = scope.isPerName()
                ? Settings.find(scope, line.key()).map(setting -> new Keys.Single(setting, glob))
                : Keys.find(line.key()).filter(found -> found.scope().section().equals(scope.section()));
        if (target.isEmpty()) {
            reportStray(scope, line);
        } else if (line.hasKey(Settings.RESOLUTION.key())) {
            // Some games have a key of this name with a meaning of their own.
            applyOrWarn(target.get(), line);
        } else {
            apply(target.get(), line);
        }
    }

    /** Reports a line of one of Mipscope's sections that sets nothing there. */
    private void reportStray(SettingScope scope, IniLine line) {
        Optional<SettingScope> home = scopeOf(line.key());
        if (home.isPresent()) {
            warnMisplaced(line, home.get());
        } else if (line.key().isEmpty() || (line.value().isEmpty() && line.operator() != Operator.CLEAR)) {
            String message = "expected Key=Value, not \"" + ConfigProblems.excerpt(line.key()) + "\".";
            if (scopeOf(line.key().split("[\\s:]", 2)[0]).isPresent()) {
                problems.error(line.source(), message);
            } else {
                problems.warn(line.source(), message + " The line is ignored.");
            }
        } else {
            Keys.reportUnknown(line.source(), line.key(), knownKeys(scope), scope == SettingScope.STREAMING, problems);
        }
    }

    /** Reads a line of a section that is not Mipscope's: applies Unreal 4's keys, and warns of likely mistakes. */
    private void readForeign(IniSection section, String firstWord, IniLine line) {
        if (GROUP_SECTION.matcher(section.name()).matches() && TextureGroup.hasPrefix(line.key())) {
            readOurs(SettingScope.SYSTEM, "", line);
        } else if (line.hasKey(Settings.USE_TEXTURE_STREAMING.key())
                && ENGINE_SECTION.matcher(section.name()).matches()) {
            applyOrWarn(new Keys.Single(Settings.USE_TEXTURE_STREAMING, ""), line);
        } else if (!section.name().equalsIgnoreCase(EDITOR_SECTION) && !readUnreal(line)) {
            scopeOf(line.key()).ifPresent(home -> warnIfMeantForUs(section, firstWord, line, home));
        }
    }

    /** Warns of one of our keys that stands before any header, or under one that looks like a mistyped header of ours. */
    private void warnIfMeantForUs(IniSection section, String firstWord, IniLine line, SettingScope home) {
        String name = section.name();
        String question = "unknown section [" + ConfigProblems.excerpt(name) + "] is ignored. Did you mean ";
        if (name.isEmpty()) {
            warnMisplaced(line, home);
        } else if (resembles(home.isPerName() ? firstWord : name, home.section())) {
            problems.warn(section.source(), question + home.header() + "?");
        } else if (Arrays.stream(name.split("[\\s:=._]+")).anyMatch(word -> resembles(word, "Profile"))) {
            problems.warn(section.source(), question + "[Profile NAME]?");
        }
    }

    private static boolean resembles(String written, String known) {
        return !Suggestions.nearest(written, List.of(known)).isEmpty();
    }

    /** Reads a console variable, {@code CVars} or {@code TextureLODGroups}. Returns false for any other line. */
    private boolean readUnreal(IniLine line) {
        Optional<List<Assignment>> assignments = UnrealLines.read(line, problems);
        assignments.ifPresent(found -> lists.apply(layer, Glob.fold(line.key()), line.operator(), found));
        return assignments.isPresent();
    }

    /** Applies a line that may be meant for the game alone, so that a bad value must not refuse the file. */
    private void applyOrWarn(Keys.Target target, IniLine line) {
        if (target instanceof Keys.Single single && line.operator() != Operator.CLEAR) {
            String text = line.value().orElse("");
            addToList(
                    target,
                    line,
                    UnrealLines.parseLeniently(single.setting(), single.owner(), text, line.source(), problems));
        } else {
            apply(target, line);
        }
    }

    private void apply(Keys.Target target, IniLine line) {
        List<Assignment> assignments = line.operator() == Operator.CLEAR
                ? List.of()
                : Keys.parse(target, line.value().orElse(""), line.source(), true, problems);
        addToList(target, line, assignments);
    }

    private void addToList(Keys.Target target, IniLine line, List<Assignment> assignments) {
        String list = target.scope() + "\n" + target.owner() + "\n" + line.key();
        lists.apply(layer, Glob.fold(list), line.operator(), assignments);
    }

    private void warnMisplaced(IniLine line, SettingScope home) {
        problems.warn(
                line.source(),
                ConfigProblems.excerpt(line.key()) + " is ignored here: it belongs in " + home.header() + ".");
    }

    /** Returns the scope that a key belongs to, or empty if it is no key of ours. */
    private static Optional<SettingScope> scopeOf(String key) {
        return Keys.find(key)
                .map(Keys.Target::scope)
                .or(() -> Settings.find(Settings.perName(), key).map(Setting::scope));
    }

    private static List<String> knownKeys(SettingScope scope) {
        List<String> keys = new ArrayList<>(Settings.keys(scope.isPerName() ? Settings.in(scope) : Settings.all()));
        keys.addAll(UnrealKeys.names());
        keys.add(IniSection.BASED_ON);
        if (scope == SettingScope.SYSTEM) {
            keys.addAll(Defaults.groupKeys());
        }
        return keys;
    }
}
