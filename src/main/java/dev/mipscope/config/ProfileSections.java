package dev.mipscope.config;

import dev.mipscope.config.ini.Glob;
import dev.mipscope.config.ini.IniLine;
import dev.mipscope.config.ini.IniLine.Operator;
import dev.mipscope.config.ini.IniParser;
import dev.mipscope.config.ini.IniSection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises the sections that are profiles, and gathers them by name across all files. Used by one thread. */
public final class ProfileSections {
    private static final Pattern PLAIN = Pattern.compile("(?i)Profile\\s++(.+)");
    private static final Pattern DEVICE = Pattern.compile("(?i)(.+)\\sDeviceProfile");
    private static final Pattern TIER = Pattern.compile("\\w++@\\w++");

    /** What a section's header says about its profile. */
    public record Header(String name, Profile.Kind kind) {}

    /** A profile whose sections are still being read. */
    static final class Draft {
        final KeyLists lists = new KeyLists();

        private final String name;
        private final String source;
        private Profile.Kind kind;
        private String parent = "";

        private Draft(Header header, String source) {
            this.name = header.name();
            this.kind = header.kind();
            this.source = source;
        }

        /** Takes a {@code BasedOn} or {@code BaseProfileName} line, which names a profile or a profile's section. */
        void readParent(IniLine line) {
            String value = line.value().orElse("");
            String named = header(value).map(Header::name).orElse(value);
            if (line.operator() == Operator.CLEAR || (line.operator() == Operator.REMOVE && named.equals(parent))) {
                parent = "";
            } else if (line.operator() != Operator.REMOVE) {
                parent = named;
            }
        }
    }

    private final Map<String, Draft> drafts = new LinkedHashMap<>();

    /** Parses a section's name as the header of a profile. Returns empty if the section is not a profile. */
    public static Optional<Header> header(String sectionName) {
        Matcher plain = PLAIN.matcher(sectionName);
        Matcher device = DEVICE.matcher(sectionName);
        if (device.matches()) {
            return Optional.of(new Header(IniParser.unquote(device.group(1)), Profile.Kind.DEVICE));
        }
        if (plain.matches()) {
            return Optional.of(new Header(IniParser.unquote(plain.group(1)), Profile.Kind.PLAIN));
        }
        return TIER.matcher(sectionName).matches()
                ? Optional.of(new Header(sectionName, Profile.Kind.TIER))
                : Optional.empty();
    }

    Draft draft(Header header, IniSection section) {
        Draft draft = drafts.computeIfAbsent(Glob.fold(header.name()), unused -> new Draft(header, section.source()));
        if (header.kind().compareTo(draft.kind) < 0) {
            draft.kind = header.kind();
        }
        return draft;
    }

    /**
     * Returns the profiles in which one ini file, or a parent of it, sets something. {@code layer} is the file's index
     * among those that the user named.
     */
    public List<Header> setBy(int layer) {
        return drafts.values().stream()
                .filter(draft -> !draft.lists.survivors(layer).isEmpty())
                .map(draft -> new Header(draft.name, draft.kind))
                .toList();
    }

    /**
     * Returns the profiles in the files' order, without Unreal's scalability tiers for shadows, effects and so on that
     * set none of Mipscope's keys.
     */
    public List<Profile> toProfiles() {
        return drafts.values().stream()
                .map(draft -> new Profile(draft.name, draft.kind, draft.source, draft.parent, draft.lists.survivors()))
                .filter(profile -> profile.kind() != Profile.Kind.TIER
                        || !profile.own().isEmpty()
                        || Glob.of("TextureQuality@*").matches(profile.name()))
                .toList();
    }
}
