package dev.mipscope.config.layers;

import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Defaults;
import dev.mipscope.config.PriceFormat;
import dev.mipscope.config.Profile;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.SettingSlot;
import dev.mipscope.config.Settings;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Settings to apply over those saved in a trace, to see what they would change. Immutable. */
public final class ReplayOverrides {
    public static final ReplayOverrides NONE = new ReplayOverrides(List.of());

    /**
     * Settings that shape the planner's input, by acting on files, objects or the mips that pixels read. A trace
     * records that input as it was, so a replay cannot show their effect.
     */
    private static final Set<Setting<?>> BEFORE_THE_JOURNAL = Set.of(
            Settings.COMPRESSION,
            Settings.GROUP_COMPRESSION,
            Settings.TEXTURE_COMPRESSION,
            Settings.USE_DYNAMIC_STREAMING,
            Settings.BOOST_PLAYER_TEXTURES,
            Settings.MAX_ANISOTROPY,
            Settings.RESOLUTION,
            Settings.MAX_SCREEN_SIZE,
            Settings.MIN_MAG_FILTER,
            Settings.MIP_FILTER);

    private final List<Assignment> assignments;

    private ReplayOverrides(List<Assignment> assignments) {
        this.assignments = List.copyOf(assignments);
    }

    /** Takes what a profile sets, or all that a config was {@linkplain Config#given given}. */
    public static ReplayOverrides of(List<Assignment> assignments) {
        return new ReplayOverrides(assignments);
    }

    public static ReplayOverrides read(Path iniFile, Consumer<String> warnings) throws ConfigException {
        return read(iniFile, Optional.empty(), warnings);
    }

    /** Reads a file, with one of its profiles laid over it. */
    public static ReplayOverrides read(Path iniFile, Optional<String> profile, Consumer<String> warnings)
            throws ConfigException {
        IniFiles.Reading reading = new IniFiles(List.of(iniFile)).read();
        ConfigProblems problems = reading.problems();
        List<Assignment> all = new ArrayList<>(reading.layers().get(0));
        try {
            problems.throwIfAnyError();
            Optional<Profile> chosen = Optional.empty();
            if (profile.isPresent()) {
                chosen = Optional.of(reading.profiles().require(profile.get()));
            } else {
                boolean isTierChosen = !reading.profiles()
                        .resolve(chosen, all, List.of(), problems)
                        .isEmpty();
                reading.warnOfUnchosenProfiles(isTierChosen, "SweepPool's -profile");
            }
            all.addAll(reading.profiles().resolve(chosen, all, List.of(), problems));
        } finally {
            problems.report(new HashSet<>(), warnings);
        }
        return new ReplayOverrides(all);
    }

    /** Returns these overrides with others over them. */
    public ReplayOverrides then(ReplayOverrides later) {
        return new ReplayOverrides(
                Stream.concat(assignments.stream(), later.assignments.stream()).toList());
    }

    /** Returns the format that these overrides count bytes in, or empty to count textures as they were recorded. */
    public Optional<PriceFormat> price() {
        return assignments.stream()
                .filter(each -> each.setting().equals(Settings.PRICE_AS))
                .reduce((earlier, later) -> later)
                .flatMap(Settings.PRICE_AS::valueOf);
    }

    /** Returns a copy that also sets one setting of the whole program. The value must be valid. */
    public ReplayOverrides with(Setting<?> setting, String text) {
        return then(of(List.of(Assignment.ofValid(setting, "", text, "the sweep"))));
    }

    /** Returns the settings that a trace saved, with these overrides over them. */
    public Config over(List<SavedValue> saved) throws ConfigException {
        List<Assignment> all = new ArrayList<>(SavedValue.assignments(saved));
        all.addAll(assignments);
        return new Config(all, Map.of());
    }

    /** Returns the keys that these overrides change but whose effect a trace cannot show. */
    public List<String> unreplayableKeys(List<SavedValue> saved) throws ConfigException {
        Map<SettingSlot, Assignment> recorded = NONE.over(saved).values();
        return assignments.stream()
                .filter(ReplayOverrides::actsBeforeTheJournal)
                .filter(each -> {
                    Assignment before = recorded.getOrDefault(each.slot(), Defaults.of(each.setting()));
                    return !each.value().equals(before.value());
                })
                .map(Assignment::key)
                .distinct()
                .toList();
    }

    private static boolean actsBeforeTheJournal(Assignment assignment) {
        Setting<?> setting = assignment.setting();
        // A replay can leave out the predictions that were recorded, but cannot make any.
        boolean startsPredicting =
                setting.equals(Settings.PREDICT_CAMERA) && assignment.value().equals(true);
        return setting.scope() == SettingScope.OBJECT || BEFORE_THE_JOURNAL.contains(setting) || startsPredicting;
    }
}
