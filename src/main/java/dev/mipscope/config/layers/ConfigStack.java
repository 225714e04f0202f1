package dev.mipscope.config.layers;

import dev.mipscope.base.LoadedFiles;
import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Defaults;
import dev.mipscope.config.Profile;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.SettingSlot;
import dev.mipscope.config.Settings;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.IniParser;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings of a running program: the built-in defaults, then the ini files, the chosen profile and the typed
 * values. A value counts as typed if a command, {@code --set} or a host gave it. A {@link ConfigLoader} makes the
 * stack. A call that throws has changed nothing. Owned by the frame thread; other threads get the immutable
 * {@link #current}.
 */
public final class ConfigStack {
    private static final String CONSOLE = "Set";

    private final IniFiles files;
    private final boolean hasBaseIni;
    private final Consumer<String> warnings;
    private final Set<String> givenWarnings = new HashSet<>();
    private final ConfigLayers layers;
    private Consumer<Set<Path>> noteLoaded = paths -> {};
    private IniFiles.Reading reading;
    private volatile Config current;
    private volatile List<Profile> profiles;

    /** {@code layers} holds what {@code reading} found, with the profile and the values that were given at the start. */
    ConfigStack(
            IniFiles files,
            IniFiles.Reading reading,
            ConfigLayers layers,
            boolean hasBaseIni,
            Consumer<String> warnings) {
        this.files = files;
        this.reading = reading;
        this.layers = layers;
        this.hasBaseIni = hasBaseIni;
        this.warnings = warnings;
        this.profiles = reading.profiles().all();
        this.current = layers.toConfig();
        checkAndWarn(reading.problems());
    }

    /** Returns the settings that apply now. Any thread may call this. */
    public Config current() {
        return current;
    }

    /** Returns the files' profiles, in the order in which they are written. Any thread may call this. */
    public List<Profile> profiles() {
        return profiles;
    }

    /** Finds a profile by its name in any case. The exception names those that there are. */
    public Profile profile(String name) throws ConfigException {
        return layers.profiles().require(name);
    }

    public Optional<Profile> chosenProfile() {
        return layers.chosen();
    }

    /** Returns the settings as they would be with this profile chosen. What was typed still lies over it. */
    public Config under(Profile profile) {
        return layers.toConfig(Optional.of(profile));
    }

    /**
     * Returns what a profile sets, with its parents and the {@code [TextureQuality@N]} tier that is chosen, lowest
     * precedence first.
     */
    public List<Assignment> setBy(Profile profile) {
        return layers.setByProfile(Optional.of(profile));
    }

    /**
     * Returns the assignments that turn the present settings into those of a profile: first those that undo the chosen
     * profile, and then what {@link #setBy} returns.
     */
    public List<Assignment> setInPlaceOfChosen(Profile profile) {
        Set<SettingSlot> takenBack = layers.setByProfile(layers.chosen()).stream()
                .map(Assignment::slot)
                .collect(Collectors.toSet());
        return Stream.concat(
                        under(profile).given().stream().filter(each -> takenBack.contains(each.slot())),
                        setBy(profile).stream())
                .toList();
    }

    /** Chooses one of {@link #profiles}, or none, and returns the changes. */
    public List<ConfigChange> choose(Optional<Profile> profile) {
        layers.choose(profile);
        return rebuild(new ConfigProblems());
    }

    /** Tells {@code listener} of the ini files and their parents, now and whenever they are read again. */
    public void reportFilesTo(LoadedFiles listener) {
        noteLoaded = listener::noteLoaded;
        listener.noteLoaded(reading.texts().keySet());
    }

    /** Sets any of the {@link #keys}. Returns the changes, which are none if it had that value already. */
    public List<ConfigChange> set(String key, String value) throws ConfigException {
        ConfigProblems problems = new ConfigProblems();
        List<Assignment> assignments = keys().parse(key, value, CONSOLE, problems);
        problems.throwIfAnyFaultIn(CONSOLE);
        assignments.forEach(layers::type);
        return rebuild(problems);
    }

    /** Sets a key on the textures with exactly these names, and returns the changes. */
    public List<ConfigChange> setTexture(List<String> exactNames, String key, String value) throws ConfigException {
        return setFor(SettingScope.TEXTURE, "", exactNames, key, value);
    }

    /** Sets a key on the objects with exactly these names, and returns the changes. */
    public List<ConfigChange> setObject(List<String> exactNames, String key, String value) throws ConfigException {
        return setFor(SettingScope.OBJECT, "", exactNames, key, value);
    }

    /**
     * Sets a key on textures or objects. Returns a change, keyed {@code NAME.Key}, for each whose value changed.
     *
     * @param typed the word with which the user picked the names, which {@link #save} may write, or ""
     */
    public List<ConfigChange> setFor(SettingScope scope, String typed, List<String> names, String key, String value)
            throws ConfigException {
        Setting<?> setting = Settings.require(scope, key);
        Assignment assignment = Assignment.parse(
                setting, "", IniParser.unquote(value), CONSOLE + setting.scope().section());
        Optional<String> unknownGroup =
                setting.equals(Settings.LOD_GROUP) ? CrossChecks.unknownGroup(current, assignment) : Optional.empty();
        if (unknownGroup.isPresent()) {
            throw new ConfigException(unknownGroup.get());
        }
        Config before = current;
        layers.typeFor(typed, names, assignment);
        current = layers.toConfig();
        return changesFor(setting, names, before);
    }

    /** Reads the files again, on this thread. Typed values stay, unless the same key changed in a file. */
    public List<ConfigChange> reload() throws ConfigException {
        return apply(files.read());
    }

    /**
     * Returns an ini file of everything that differs from the defaults, whether it came from a file or was typed. The
     * arguments are the names of the textures and the objects that are loaded.
     *
     * @throws ConfigException if the file would be too large to read
     */
    public SavedConfig save(Collection<String> textures, Collection<String> objects) throws ConfigException {
        return layers.toSaved(Map.of(SettingScope.TEXTURE, textures, SettingScope.OBJECT, objects));
    }

    /** Returns the keys that Get and Set accept now. Any thread may call this. */
    public ConsoleKeys keys() {
        return new ConsoleKeys(current);
    }

    /** Returns the keys that had no effect when the files were last read, by the file that holds them. */
    public Map<String, Set<String>> ignoredKeys() {
        return reading.problems().ignoredKeys();
    }

    boolean savesProfile(String name) {
        return layers.profiles().find(name).filter(layers::saves).isPresent();
    }

    Optional<Assignment> typedFor(Setting<?> setting, String name) {
        return layers.typedFor(setting, name);
    }

    /** Replaces what was typed for some names. Returns a change, keyed {@code NAME.Key}, for each whose value changed. */
    List<ConfigChange> retypeFor(Setting<?> setting, Map<String, Optional<Assignment>> values) {
        Config before = current;
        layers.retypeFor(setting, values);
        current = layers.toConfig();
        return changesFor(setting, values.keySet(), before);
    }

    IniFiles files() {
        return files;
    }

    IniFiles.Reading reading() {
        return reading;
    }

    /** Lays a new reading of the files under what was typed. A reading that a later one has overtaken is ignored. */
    List<ConfigChange> apply(IniFiles.Reading next) throws ConfigException {
        if (next.serial() < reading.serial()) {
            return List.of();
        }
        reading = next;
        noteLoaded.accept(next.texts().keySet());
        try {
            next.problems().throwIfAnyError();
        } catch (ConfigException e) {
            next.problems().report(givenWarnings, warnings);
            throw e;
        }
        layers.replaceFiles(next.layers(), next.profiles());
        profiles = next.profiles().all();
        return rebuild(next.problems());
    }

    private List<ConfigChange> changesFor(Setting<?> setting, Collection<String> names, Config before) {
        List<ConfigChange> changes = new ArrayList<>();
        for (String name : names) {
            String old = before.assignmentFor(setting, name).text();
            String text = current.assignmentFor(setting, name).text();
            if (!old.equalsIgnoreCase(text)) {
                changes.add(new ConfigChange(name + "." + setting.key(), old, text));
            }
        }
        return changes;
    }

    private List<ConfigChange> rebuild(ConfigProblems problems) {
        Config before = current;
        current = layers.toConfig();
        checkAndWarn(problems);
        return ConfigChange.between(before, current);
    }

    /** Adds the faults of the settings as a whole to {@code problems}, and gives the warnings that are new. */
    private void checkAndWarn(ConfigProblems problems) {
        // Resolving the profile finds its missing parents and tiers.
        layers.setByProfile(layers.chosen(), problems);
        CrossChecks.check(current, layers.assignments(), this::restatesDefault, problems);
        problems.report(givenWarnings, warnings);
    }

    /** Returns whether a line of the editable copy of the defaults has been left as it came. */
    private boolean restatesDefault(Assignment assignment) {
        return hasBaseIni
                && layers.isInFirstFile(assignment)
                && assignment.value().equals(Defaults.of(assignment.setting()).value());
    }
}
