package dev.mipscope.config.layers;

import dev.mipscope.base.Units;
import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Profile;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.SettingSlot;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.FileText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Decides which value wins. The chosen profile wins over the files. Runtime overrides win over both, and a later one
 * over an earlier. An override is a value that was typed, or one that was edited in a file while the program ran,
 * unless the profile sets the same key. Owned by the frame thread.
 */
final class ConfigLayers {
    /**
     * Where a value is set. The layer is the index of an ini file among those that the user named, and includes that
     * file's parents. Otherwise it is {@link #PROFILE}, or {@link #TYPED} for a value from Set, {@code --set} or a
     * host.
     */
    private record Place(int layer, SettingSlot slot) {}

    private static final int TYPED = -1;
    private static final int PROFILE = -2;

    /** A section takes over 20 bytes, so more names than this cannot be listed within the size limit of an ini file. */
    private static final int MOST_LISTED_NAMES = FileText.MAX_MEGABYTES * Units.MB / 20;

    private List<List<Assignment>> files;
    private Map<Place, Assignment> inFiles;
    /**
     * The last value seen in each place. It is kept when the line disappears, so that a file caught half-saved does not
     * make all of its values count as edits.
     */
    private final Map<Place, Object> lastValues = new HashMap<>();

    private final Map<Place, Assignment> runtimeOverrides = new LinkedHashMap<>();
    /**
     * What SetTexture and SetObject typed, by exact name. The inner maps are replaced and never changed, because
     * configs share them.
     */
    private final Map<Setting<?>, Map<String, Assignment>> typedByName = new HashMap<>();

    private final TypedSections typedSections = new TypedSections();

    private Profiles profiles;
    private Optional<Profile> chosen = Optional.empty();

    ConfigLayers(List<List<Assignment>> files, Profiles profiles) {
        this.files = files;
        this.profiles = profiles;
        this.inFiles = byPlace(files);
        inFiles.forEach((place, assignment) -> lastValues.put(place, assignment.value()));
    }

    Profiles profiles() {
        return profiles;
    }

    Optional<Profile> chosen() {
        return chosen;
    }

    /**
     * Chooses a profile, or none. Lines of the previous profile that were edited during the run stop being overrides.
     */
    void choose(Optional<Profile> profile) {
        chosen = profile;
        runtimeOverrides.keySet().removeIf(place -> place.layer() == PROFILE);
        lastValues.keySet().removeIf(place -> place.layer() == PROFILE);
    }

    /** Returns everything that is set over the defaults, lowest precedence first. */
    List<Assignment> assignments() {
        return assignments(chosen);
    }

    /** Returns what would be set over the defaults if another profile were chosen, or none. */
    List<Assignment> assignments(Optional<Profile> profile) {
        List<Assignment> fromProfile = setByProfile(profile);
        Map<SettingSlot, Assignment> inProfile = Assignment.lastBySlot(fromProfile);
        List<Assignment> all = inFilesAlone();
        all.addAll(fromProfile);
        runtimeOverrides.forEach((place, overriding) -> {
            // An edited line is looked up again, because it may have moved or gone since.
            Assignment current =
                    switch (place.layer()) {
                        case TYPED -> overriding;
                        case PROFILE -> profile.equals(chosen) ? inProfile.get(place.slot()) : null;
                        default -> inProfile.containsKey(place.slot()) ? null : inFiles.get(place);
                    };
            if (current != null) {
                all.add(current);
            }
        });
        return all;
    }

    /** Returns what a profile lays over the files, with the {@code [TextureQuality@N]} tier that is chosen. */
    List<Assignment> setByProfile(Optional<Profile> profile, ConfigProblems problems) {
        return profiles.resolve(profile, inFilesAlone(), typed(), problems);
    }

    /** Returns what a profile and its tier lay over the files, and discards any warnings. */
    List<Assignment> setByProfile(Optional<Profile> profile) {
        return setByProfile(profile, new ConfigProblems());
    }

    Config toConfig() {
        return toConfig(chosen);
    }

    Config toConfig(Optional<Profile> profile) {
        return new Config(assignments(profile), typedByName);
    }

    /**
     * Returns the settings as an ini file. It keeps each {@code [Profile]} section, and the chosen profile even if that
     * is one of Unreal's. What was typed goes into the chosen profile, if there is one, so that it still wins there and
     * leaves the other platforms alone.
     */
    SavedConfig toSaved(Map<SettingScope, Collection<String>> presentNames) throws ConfigException {
        List<Assignment> assignments = chosen.isEmpty() ? assignments() : inFilesAlone();
        Map<String, List<Assignment>> savedProfiles = new LinkedHashMap<>();
        List<Assignment> all = assignments();
        for (Profile profile : profiles.all()) {
            if (saves(profile)) {
                savedProfiles.put(
                        profile.name(),
                        chosen.equals(Optional.of(profile))
                                ? all.subList(assignments.size(), all.size())
                                : profiles.resolve(Optional.of(profile), List.of(), List.of(), new ConfigProblems()));
            }
        }
        if (typedByName.values().stream().mapToInt(Map::size).sum() <= MOST_LISTED_NAMES) {
            SavedConfig byName = SavedConfig.of(assignments, TypedSections.byName(typedByName), savedProfiles, false);
            if (byName.isReadable()) {
                return byName;
            }
        }
        SavedConfig byGlob = SavedConfig.of(
                assignments, typedSections.byGlob(assignments, typedByName, presentNames), savedProfiles, true);
        if (!byGlob.isReadable()) {
            throw new ConfigException("These settings need more than the " + FileText.MAX_MEGABYTES + " MB that an ini"
                    + " file may have, so nothing was written. Give SetTexture and SetObject globs, not single names.");
        }
        return byGlob;
    }

    /** Returns whether {@link #toSaved} writes a profile. */
    boolean saves(Profile profile) {
        return profile.kind() == Profile.Kind.PLAIN || chosen.equals(Optional.of(profile));
    }

    boolean isInFirstFile(Assignment assignment) {
        return assignment.equals(inFiles.get(new Place(0, assignment.slot())));
    }

    /** Adds a value that Set, {@code --set} or a host has given. */
    void type(Assignment assignment) {
        override(new Place(TYPED, assignment.slot()), assignment);
    }

    /** Adds a value for some textures or objects, which the user picked with the word {@code typed}. */
    void typeFor(String typed, List<String> names, Assignment assignment) {
        typedSections.remember(typed, names, assignment);
        Map<String, Assignment> byName = new HashMap<>(typedByName.getOrDefault(assignment.setting(), Map.of()));
        names.forEach(name -> byName.put(name, assignment));
        typedByName.put(assignment.setting(), byName);
    }

    /** Returns the value that SetTexture or SetObject gave a texture's or an object's exact name. */
    Optional<Assignment> typedFor(Setting<?> setting, String name) {
        return Optional.ofNullable(typedByName.getOrDefault(setting, Map.of()).get(name));
    }

    /** Replaces what was typed for some exact names. An empty value leaves that name to the files again. */
    void retypeFor(Setting<?> setting, Map<String, Optional<Assignment>> values) {
        Map<String, Assignment> byName = new HashMap<>(typedByName.getOrDefault(setting, Map.of()));
        values.forEach((name, value) -> byName.compute(name, (unused, old) -> value.orElse(null)));
        typedByName.put(setting, byName);
    }

    /**
     * Takes a new reading of the files, and makes each value that has changed an override. Throws, having changed
     * nothing, if the new files lack the chosen profile.
     */
    void replaceFiles(List<List<Assignment>> newFiles, Profiles newProfiles) throws ConfigException {
        Map<SettingSlot, Assignment> inProfileBefore = Assignment.lastBySlot(setByProfile(chosen));
        if (chosen.isPresent()) {
            chosen = Optional.of(newProfiles.require(chosen.get().name()));
        }
        profiles = newProfiles;
        files = newFiles;
        inFiles = byPlace(newFiles);
        Set<Assignment> editedSections = new HashSet<>();
        inFiles.forEach((place, assignment) -> {
            if (!assignment.value().equals(lastValues.put(place, assignment.value()))) {
                if (assignment.setting().scope().isPerName()) {
                    editedSections.add(assignment);
                } else {
                    override(place, assignment);
                }
            }
        });
        inProfileBefore.forEach((slot, assignment) -> lastValues.put(new Place(PROFILE, slot), assignment.value()));
        Assignment.lastBySlot(setByProfile(chosen)).forEach((slot, assignment) -> {
            Place place = new Place(PROFILE, slot);
            if (!assignment.value().equals(lastValues.get(place))) {
                override(place, assignment);
            }
        });
        if (!editedSections.isEmpty()) {
            dropTypedValuesFor(editedSections);
        }
    }

    /**
     * Lets edited glob sections win by dropping the values typed for the names that they decide. The sections
     * themselves cannot move, because their order matters.
     */
    private void dropTypedValuesFor(Set<Assignment> editedSections) {
        Config filesAlone = new Config(assignments(), Map.of());
        typedByName.replaceAll((setting, byName) -> {
            Map<String, Assignment> kept = new HashMap<>(byName);
            kept.keySet().removeIf(name -> editedSections.contains(filesAlone.assignmentFor(setting, name)));
            return kept;
        });
    }

    private List<Assignment> inFilesAlone() {
        List<Assignment> all = new ArrayList<>();
        files.forEach(all::addAll);
        return all;
    }

    private List<Assignment> typed() {
        return runtimeOverrides.entrySet().stream()
                .filter(entry -> entry.getKey().layer() == TYPED)
                .map(Map.Entry::getValue)
                .toList();
    }

    private void override(Place place, Assignment assignment) {
        runtimeOverrides.remove(place);
        runtimeOverrides.put(place, assignment);
    }

    private static Map<Place, Assignment> byPlace(List<List<Assignment>> files) {
        Map<Place, Assignment> byPlace = new LinkedHashMap<>();
        for (int layer = 0; layer < files.size(); layer++) {
            for (Assignment assignment : files.get(layer)) {
                byPlace.put(new Place(layer, assignment.slot()), assignment);
            }
        }
        return byPlace;
    }
}
