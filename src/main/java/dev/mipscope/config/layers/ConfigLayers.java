package dev.mipscope.config.layers;

import dev.mipscope.base.Units;
import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.SettingSlot;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.FileText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides precedence. Runtime overrides lie over the files, oldest first: what was typed, and the values that were
 * edited in a file while running. Owned by the frame thread.
 */
final class ConfigLayers {
    /** A slot in one named file and its parents or, if the layer is {@link #TYPED}, on the command line or console. */
    private record Place(int layer, SettingSlot slot) {}

    private static final int TYPED = -1;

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
    /** The inner maps are replaced and never changed, because configs share them. */
    private final Map<Setting<?>, Map<String, Assignment>> typedByName = new HashMap<>();

    private final TypedSections typedSections = new TypedSections();

    ConfigLayers(List<List<Assignment>> files) {
        this.files = files;
        this.inFiles = byPlace(files);
        inFiles.forEach((place, assignment) -> lastValues.put(place, assignment.value()));
    }

    /** Returns everything that is set over the defaults, lowest precedence first. */
    List<Assignment> assignments() {
        List<Assignment> all = new ArrayList<>();
        files.forEach(all::addAll);
        runtimeOverrides.forEach((place, overriding) -> {
            // An edited line is looked up again, because it may have moved or gone since.
            Assignment current = place.layer() == TYPED ? overriding : inFiles.get(place);
            if (current != null) {
                all.add(current);
            }
        });
        return all;
    }

    Config toConfig() {
        return new Config(assignments(), typedByName);
    }

    SavedConfig toSaved(Map<SettingScope, Collection<String>> presentNames) throws ConfigException {
        List<Assignment> assignments = assignments();
        if (typedByName.values().stream().mapToInt(Map::size).sum() <= MOST_LISTED_NAMES) {
            SavedConfig byName = SavedConfig.of(assignments, TypedSections.byName(typedByName), false);
            if (byName.isReadable()) {
                return byName;
            }
        }
        SavedConfig byGlob =
                SavedConfig.of(assignments, typedSections.byGlob(assignments, typedByName, presentNames), true);
        if (!byGlob.isReadable()) {
            throw new ConfigException("These settings need more than the " + FileText.MAX_MEGABYTES + " MB that an ini"
                    + " file may have, so nothing was written. Give SetTexture and SetObject globs, not single names.");
        }
        return byGlob;
    }

    boolean isInFirstFile(Assignment assignment) {
        return assignment.equals(inFiles.get(new Place(0, assignment.slot())));
    }

    void type(Assignment assignment) {
        override(new Place(TYPED, assignment.slot()), assignment);
    }

    void typeFor(String typed, List<String> names, Assignment assignment) {
        typedSections.remember(typed, names, assignment);
        Map<String, Assignment> byName = new HashMap<>(typedByName.getOrDefault(assignment.setting(), Map.of()));
        names.forEach(name -> byName.put(name, assignment));
        typedByName.put(assignment.setting(), byName);
    }

    void replaceFiles(List<List<Assignment>> newFiles) {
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
