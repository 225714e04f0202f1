package dev.mipscope.config.layers;

import dev.mipscope.config.Assignment;
import dev.mipscope.config.KeyLists;
import dev.mipscope.config.ProfileSections;
import dev.mipscope.config.SectionReader;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.ini.ConfigProblems;
import dev.mipscope.config.ini.FileText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** The ini files that the user named, lowest precedence first. Any thread may read them. */
final class IniFiles {
    /**
     * The result of reading all the files once.
     *
     * @param serial higher for a reading that began later
     * @param texts the content of every file that was looked at, missing parents included
     * @param layers for each named file, what it and its parents set, in order, outside any profile
     * @param unchosen for each named file, its profiles, for the warning that none of them is chosen
     */
    record Reading(
            long serial,
            Map<Path, FileText> texts,
            List<List<Assignment>> layers,
            Profiles profiles,
            List<Unchosen> unchosen,
            ConfigProblems problems) {

        /** Warns of each file that does little or nothing until one of its profiles is chosen. */
        void warnOfUnchosenProfiles(boolean isTierChosen, String howToChoose) {
            unchosen.forEach(file -> file.warn(isTierChosen, howToChoose, problems));
        }
    }

    /** One named file's profiles, which do nothing until one is chosen, and what the file sets outside them. */
    record Unchosen(Path file, List<ProfileSections.Header> profiles, List<Assignment> outside) {
        /**
         * Warns if the file sets nothing outside its profiles. A file of Unreal's device profiles counts as such even
         * if it also lists the texture groups that all devices share.
         */
        private void warn(boolean isTierChosen, String howToChoose, ConfigProblems problems) {
            boolean hasOnlyGroups =
                    outside.stream().allMatch(each -> each.setting().scope() == SettingScope.GROUP);
            List<String> names = profiles.stream()
                    .filter(profile -> switch (profile.kind()) {
                        case PLAIN -> outside.isEmpty();
                        case DEVICE -> hasOnlyGroups;
                        case TIER -> outside.isEmpty() && !isTierChosen;
                    })
                    .map(ProfileSections.Header::name)
                    .toList();
            if (!names.isEmpty()) {
                problems.warn(
                        file.toString(),
                        "its streaming settings are " + (outside.isEmpty() ? "all" : "partly")
                                + " in profiles, and none is chosen: " + Profiles.firstFew(names) + ". Choose one with "
                                + howToChoose + ".");
            }
        }
    }

    private final List<Path> named;
    private final AtomicLong serials = new AtomicLong();
    /** The text of each pipe, which is kept because a pipe can be read only once. */
    private final Map<Path, FileText> pipes = new ConcurrentHashMap<>();

    IniFiles(List<Path> named) {
        this.named = List.copyOf(named);
    }

    boolean isEmpty() {
        return named.isEmpty();
    }

    Reading read() {
        long serial = serials.incrementAndGet();
        Map<Path, FileText> texts = new HashMap<>();
        ConfigProblems problems = new ConfigProblems();
        KeyLists lists = new KeyLists();
        ProfileSections profiles = new ProfileSections();
        BasedOnFiles files = new BasedOnFiles(file -> texts.computeIfAbsent(file, this::text), problems);
        for (int layer = 0; layer < named.size(); layer++) {
            new SectionReader(layer, lists, profiles, problems).read(files.read(named.get(layer)));
        }
        List<List<Assignment>> layers =
                IntStream.range(0, named.size()).mapToObj(lists::survivors).toList();
        List<Unchosen> unchosen = IntStream.range(0, named.size())
                .mapToObj(layer -> new Unchosen(named.get(layer), profiles.setBy(layer), layers.get(layer)))
                .toList();
        return new Reading(serial, texts, layers, new Profiles(profiles.toProfiles()), unchosen, problems);
    }

    FileText text(Path file) {
        FileText piped = pipes.get(file);
        if (piped != null) {
            return piped;
        }
        return isPipe(file) ? pipes.computeIfAbsent(file, FileText::read) : FileText.read(file);
    }

    private static boolean isPipe(Path file) {
        try {
            return Files.readAttributes(file, BasicFileAttributes.class).isOther();
        } catch (IOException e) {
            // Reading the file will fail too, and report why.
            return false;
        }
    }
}
