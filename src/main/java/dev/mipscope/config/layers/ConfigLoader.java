package dev.mipscope.config.layers;

import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Gathers the ini files, the profile and the single values that a program starts with, and makes a {@link ConfigStack} of
 * them.
 */
public final class ConfigLoader {
    /** What messages call the way in which a single value was given, such as {@code --set}. */
    private final String setOption;

    /** What messages call the way to choose a profile, such as {@code --profile}. */
    private final String profileOption;

    private final boolean warnsIfNoProfile;
    private final List<Path> iniFiles = new ArrayList<>();
    private final List<String> settings = new ArrayList<>();
    private Optional<Path> baseIni = Optional.empty();
    private Optional<String> profile = Optional.empty();

    private ConfigLoader(String setOption, String profileOption, boolean warnsIfNoProfile) {
        this.setOption = setOption;
        this.profileOption = profileOption;
        this.warnsIfNoProfile = warnsIfNoProfile;
    }

    public static ConfigLoader forViewer() {
        return new ConfigLoader("--set", "--profile", true);
    }

    /**
     * Returns a loader for {@code --survey}, which reports on every profile and so does not warn that none is chosen.
     */
    public static ConfigLoader forSurvey() {
        return new ConfigLoader("--set", "--profile", false);
    }

    public static ConfigLoader forHost() {
        return new ConfigLoader("MipscopeBuilder.set", "MipscopeBuilder.profile", true);
    }

    /** Names the editable copy of the defaults, which lies under all other files. It need not exist. */
    public ConfigLoader baseIni(Path file) {
        baseIni = Optional.of(file);
        return this;
    }

    /** Adds files, of which the later ones win. */
    public ConfigLoader iniFiles(List<Path> files) {
        iniFiles.addAll(files);
        return this;
    }

    public ConfigLoader profile(String name) {
        profile = Optional.of(name);
        return this;
    }

    /** Adds values in the form {@code Key=Value}, which win over the files and the profile. */
    public ConfigLoader settings(List<String> keyEqualsValues) {
        settings.addAll(keyEqualsValues);
        return this;
    }

    /**
     * Reads the files, and lays the profile and the single values over them.
     *
     * @param warnings called on the owning thread, now and at later changes, once for each warning
     * @throws ConfigException listing every error, after the warnings have been reported
     */
    public ConfigStack load(Consumer<String> warnings) throws ConfigException {
        Optional<Path> base = baseIni.filter(Files::exists);
        IniFiles files =
                new IniFiles(Stream.concat(base.stream(), iniFiles.stream()).toList());
        IniFiles.Reading reading = files.read();
        ConfigProblems problems = reading.problems();
        ConfigLayers layers = new ConfigLayers(reading.layers(), reading.profiles());

        profile.ifPresent(name -> choose(name, layers, problems));
        settings.forEach(setting -> set(setting, layers, problems));
        if (warnsIfNoProfile && profile.isEmpty()) {
            boolean isTierChosen =
                    !layers.setByProfile(Optional.empty(), problems).isEmpty();
            reading.warnOfUnchosenProfiles(isTierChosen, profileOption + ", or the Profile command");
        }

        ConfigStack stack = new ConfigStack(files, reading, layers, base.isPresent(), warnings);
        problems.throwIfAnyError();
        return stack;
    }

    private void choose(String name, ConfigLayers layers, ConfigProblems problems) {
        try {
            layers.choose(Optional.of(layers.profiles().require(name)));
        } catch (ConfigException e) {
            problems.error(profileOption, e);
        }
    }

    private void set(String keyEqualsValue, ConfigLayers layers, ConfigProblems problems) {
        String[] pair = keyEqualsValue.split("=", 2);
        if (pair.length < 2) {
            problems.error(setOption, "expected Key=Value, not \"" + ConfigProblems.excerpt(keyEqualsValue) + "\".");
            return;
        }
        try {
            // The keys are looked up afresh, because an earlier value may have made a group.
            new ConsoleKeys(layers.toConfig())
                    .parse(pair[0], pair[1], setOption, problems)
                    .forEach(layers::type);
        } catch (ConfigException e) {
            problems.error(setOption, e);
        }
    }
}
