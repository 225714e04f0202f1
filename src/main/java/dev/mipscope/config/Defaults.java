package dev.mipscope.config;

import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.IniParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/** The values in the {@code streaming.ini} inside the jar, which is the only place that states them. */
public final class Defaults {
    /** The {@link Assignment#source} of every default value. */
    public static final String SOURCE = "default";

    private static final List<Assignment> ASSIGNMENTS = read();
    private static final List<String> GROUP_KEYS = ASSIGNMENTS.stream()
            .filter(assignment -> assignment.setting().scope() == SettingScope.GROUP)
            .map(assignment -> TextureGroup.PREFIX + assignment.owner())
            .distinct()
            .toList();

    private Defaults() {}

    static List<Assignment> assignments() {
        return ASSIGNMENTS;
    }

    /** Returns the keys of the built-in texture groups, such as {@code TEXTUREGROUP_World}. */
    public static List<String> groupKeys() {
        return GROUP_KEYS;
    }

    /** Returns a setting's default. For a group's field, that is the World group's value. */
    public static Assignment of(Setting<?> setting) {
        for (Assignment assignment : ASSIGNMENTS) {
            if (assignment.setting().equals(setting)) {
                return assignment;
            }
        }
        throw new IllegalStateException("streaming.ini has no default for key=" + setting);
    }

    /** Returns the default of a field in one group. A user-defined group has the World group's defaults. */
    public static Assignment ofGroup(Setting<?> field, String group) {
        SettingSlot slot = new SettingSlot(field, group);
        return ASSIGNMENTS.stream()
                .filter(assignment ->
                        assignment.setting().equals(field) && assignment.slot().equals(slot))
                .findFirst()
                .orElseGet(() -> of(field));
    }

    /** Returns the text of the built-in {@code streaming.ini}, with its comments. */
    public static String text() {
        try (InputStream in = Objects.requireNonNull(Defaults.class.getResourceAsStream("streaming.ini"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<Assignment> read() {
        // The sections that match every name are commented out, by a semicolon with no space after it, so that they do
        // not get in the user's way. Their lines still state the defaults.
        String uncommented = text().replaceAll("(?m)^;(?=\\S)", "");
        ConfigProblems problems = new ConfigProblems();
        KeyLists lists = new KeyLists();
        new SectionReader(0, lists, new ProfileSections(), problems)
                .read(IniParser.parse("streaming.ini", uncommented, problems));
        try {
            problems.throwIfAnyError();
        } catch (ConfigException e) {
            throw new IllegalStateException("The packed defaults are damaged: " + e.getMessage(), e);
        }
        return lists.survivors(0).stream()
                .map(each -> new Assignment(each.setting(), each.owner(), each.value(), SOURCE))
                .toList();
    }
}
