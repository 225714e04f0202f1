package dev.mipscope.config;

import dev.mipscope.api.Compression;
import dev.mipscope.base.Units;
import dev.mipscope.config.ini.Glob;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Every setting's value at one moment, and where it came from. Immutable, so any thread may read it. */
public final class Config {

    private final Map<SettingSlot, Assignment> values = new LinkedHashMap<>();
    private final Map<String, TextureGroup> groups = new LinkedHashMap<>();
    private final Map<Setting<?>, NameRules> rules = new HashMap<>();
    private final List<Assignment> assignments;
    private final double askedMarginMb;
    private final Map<Setting<?>, Map<String, Assignment>> typed;

    /**
     * Layers values over the defaults.
     *
     * @param assignments the values, lowest precedence first
     * @param typed what SetTexture and SetObject set, by setting and then by exact name, in maps that nobody changes
     *     afterwards
     */
    public Config(List<Assignment> assignments, Map<Setting<?>, Map<String, Assignment>> typed) {
        this.assignments = assignments;
        this.typed = Map.copyOf(typed);

        Map<String, String> groupNames = new LinkedHashMap<>();
        for (List<Assignment> layer : List.of(programDefaults(), assignments)) {
            for (Assignment assignment : layer) {
                values.put(assignment.slot(), assignment);
                if (assignment.setting().scope() == SettingScope.GROUP) {
                    groupNames.putIfAbsent(Glob.fold(assignment.owner()), assignment.owner());
                }
            }
        }
        groupNames.forEach((folded, name) -> groups.put(folded, completeGroup(name)));
        for (Setting<?> setting : Settings.perName()) {
            rules.put(setting, new NameRules(setting, assignments, typed.getOrDefault(setting, Map.of())));
        }
        askedMarginMb = get(Settings.MEMORY_MARGIN);
        double quarter = get(Settings.POOL_SIZE) / 4;
        if (quarter > 0 && get(Settings.MEMORY_MARGIN) > quarter) {
            clamp(assignment(Settings.MEMORY_MARGIN, ""), quarter, "a quarter of PoolSize");
        }
    }

    /** Returns the built-in defaults, with nothing set over them. */
    public static Config defaults() {
        return new Config(List.of(), Map.of());
    }

    public <T> T get(Setting<T> setting) {
        return setting.valueOf(assignment(setting, ""));
    }

    /** Returns the pool's size, or 0 for no limit. */
    public long poolSizeBytes() {
        double megabytes = get(Settings.POOL_SIZE);
        return megabytes == 0 ? 0 : Math.max(1, Units.toBytes(megabytes));
    }

    /** Returns MemoryMargin as it was set, before it was clamped to a quarter of the pool. */
    public double askedMarginMb() {
        return askedMarginMb;
    }

    /** Returns MemoryMargin, the part of the pool kept free for resizing. It is at most a quarter of a limited pool. */
    public long memoryMarginBytes() {
        return Units.toBytes(get(Settings.MEMORY_MARGIN));
    }

    /** Returns how many of its largest mips every texture gives up: GlobalLODBias plus the {@link #fixedMipBias}. */
    public int globalBias() {
        return get(Settings.GLOBAL_LOD_BIAS) + fixedMipBias();
    }

    /**
     * Returns {@code r.Streaming.MipBias} if it applies at all times, as it does when
     * {@code r.Streaming.UsePerTextureBias} is False. Otherwise it returns 0.
     */
    public int fixedMipBias() {
        return get(Settings.PER_TEXTURE_BIAS) ? 0 : get(Settings.MIP_BIAS).intValue();
    }

    /**
     * Returns {@code r.Streaming.MipBias} if it applies only when the pool is full, as it does when
     * {@code r.Streaming.UsePerTextureBias} is True. Otherwise it returns 0.
     */
    public int budgetMipBias() {
        return get(Settings.MIP_BIAS).intValue() - fixedMipBias();
    }

    /**
     * Returns the factor, at most 1, that scales a view's height down to {@code r.Streaming.MaxEffectiveScreenSize}.
     * The texture sizes that the view asks for shrink by the same factor.
     */
    public float screenScale(int heightPixels) {
        int most = get(Settings.MAX_SCREEN_SIZE);
        return most == 0 || heightPixels <= most ? 1 : (float) most / heightPixels;
    }

    /** Finds a group by a name such as "World" or "TEXTUREGROUP_World", in any case. An unknown name gives World. */
    public TextureGroup group(String name) {
        return findGroup(name).or(() -> findGroup(TextureGroup.WORLD)).orElseThrow();
    }

    /** Returns the built-in texture groups, then the user's own. */
    public List<TextureGroup> groups() {
        return List.copyOf(groups.values());
    }

    public TextureOptions texture(String textureName) {
        Assignment cinematicMips = assignmentFor(Settings.CINEMATIC_MIPS, textureName);
        return new TextureOptions(
                valueFor(Settings.LOD_GROUP, textureName)
                        .map(name -> group(name).name()),
                valueFor(Settings.TEXTURE_LOD_BIAS, textureName),
                valueFor(Settings.TEXTURE_MAX_LOD_SIZE, textureName),
                valueFor(Settings.NEVER_STREAM, textureName),
                valueFor(Settings.FORCE_TEXTURE, textureName),
                cinematicMips.source().equals(Defaults.SOURCE)
                        ? OptionalInt.empty()
                        : OptionalInt.of(Settings.CINEMATIC_MIPS.valueOf(cinematicMips)));
    }

    /** Returns a texture's own Compression, or else its request's, its group's, or that of the whole program. */
    public Compression compression(String textureName, Optional<Compression> requested, String defaultGroup) {
        String group = group(valueFor(Settings.LOD_GROUP, textureName).orElse(defaultGroup))
                .name();
        return valueFor(Settings.TEXTURE_COMPRESSION, textureName)
                .or(() -> requested)
                .or(() -> field(Settings.GROUP_COMPRESSION, group))
                .orElse(get(Settings.COMPRESSION));
    }

    /**
     * Returns an object's options. A section that matches a node also matches its primitives, which are named {@code
     * node#2}.
     */
    public ObjectOptions object(String objectName) {
        return new ObjectOptions(
                valueFor(Settings.STREAMING_DISTANCE_MULTIPLIER, objectName),
                valueFor(Settings.FORCE_OBJECT, objectName),
                valueFor(Settings.IS_PLAYER, objectName));
    }

    /**
     * Returns where a value was set: "default", "FILE:LINE", "--set", "MipscopeBuilder.set" or "Set". A remark follows
     * if the value was clamped to fit another.
     */
    public String source(Setting<?> setting) {
        return assignment(setting, "").source();
    }

    /** Returns where a group's field, such as "LODBias", was set. */
    public String groupSource(String group, String fieldKey) {
        return assignment(known(SettingScope.GROUP, fieldKey), group(group).name())
                .source();
    }

    /** Returns where a texture's own key, such as "LODBias", was set; "SetTexture" means the console. */
    public String textureSource(String textureName, String key) {
        return assignmentFor(known(SettingScope.TEXTURE, key), textureName).source();
    }

    /**
     * Returns the textures or objects whose options may differ from those in an earlier config, if the two differ only
     * in what {@code SetTexture} and {@code SetObject} typed. After any other change the Optional is empty, which means
     * that all may differ.
     */
    public Optional<Set<String>> namesRetypedSince(Config earlier, SettingScope scope) {
        if (!assignments.equals(earlier.assignments) || !values.equals(earlier.values)) {
            return Optional.empty();
        }
        Set<String> names = new HashSet<>();
        for (Setting<?> setting : Settings.in(scope)) {
            Map<String, Assignment> now = typed.getOrDefault(setting, Map.of());
            Map<String, Assignment> before = earlier.typed.getOrDefault(setting, Map.of());
            if (!now.equals(before)) {
                Stream.concat(now.keySet().stream(), before.keySet().stream())
                        .filter(name -> !Objects.equals(now.get(name), before.get(name)))
                        .forEach(names::add);
            }
        }
        return Optional.of(names);
    }

    /** Returns a copy in which a setting of the whole program has another value, which must be valid. */
    public Config with(Setting<?> setting, String text) {
        return with(setting, "", text);
    }

    /** Returns a copy as it would be after {@code Set TEXTUREGROUP_Name.Field}. */
    public Config withGroupField(String group, String fieldKey, String text) {
        return with(known(SettingScope.GROUP, fieldKey), group, text);
    }

    /** Returns a copy as it would be after {@code SetTexture}. */
    public Config withTextureKey(String textureName, String key, String text) {
        return with(known(SettingScope.TEXTURE, key), textureName, text);
    }

    /** Returns a copy as it would be after {@code SetObject}. */
    public Config withObjectKey(String objectName, String key, String text) {
        return with(known(SettingScope.OBJECT, key), objectName, text);
    }

    /**
     * Returns a copy as it would be after {@code SetTexture} or {@code SetObject} had set one key on each of these
     * names.
     */
    public Config withTypedFor(Setting<?> setting, Map<String, Assignment> valuesByName) {
        Map<String, Assignment> byName = new HashMap<>(typed.getOrDefault(setting, Map.of()));
        byName.putAll(valuesByName);
        Map<Setting<?>, Map<String, Assignment>> moreTyped = new HashMap<>(typed);
        moreTyped.put(setting, byName);
        return new Config(assignments, moreTyped);
    }

    public Optional<TextureGroup> findGroup(String name) {
        return Optional.ofNullable(groups.get(Glob.fold(TextureGroup.withoutPrefix(name))));
    }

    public List<String> groupNames() {
        return groups.values().stream().map(TextureGroup::name).toList();
    }

    /**
     * Returns the assignment in force for a group's field or, if {@code owner} is "", for a setting of the whole
     * program.
     */
    public Assignment assignment(Setting<?> setting, String owner) {
        return Objects.requireNonNull(values.get(setting.slot(owner)), setting.key());
    }

    /** Returns the assignment in force for a key of the texture or object with this name. */
    public Assignment assignmentFor(Setting<?> setting, String name) {
        return Objects.requireNonNull(rules.get(setting), setting.key()).find(name);
    }

    /** Returns the values of all settings, group fields and keys of glob sections. */
    public Map<SettingSlot, Assignment> values() {
        return Collections.unmodifiableMap(values);
    }

    /** Returns the assignments that this config was built from, before any clamping, lowest precedence first. */
    public List<Assignment> given() {
        List<Assignment> given = new ArrayList<>(programDefaults());
        given.addAll(assignments);
        typed.forEach((setting, byName) ->
                byName.forEach((name, each) -> given.add(new Assignment(setting, name, each.value(), each.source()))));
        return given;
    }

    private Config with(Setting<?> setting, String owner, String text) {
        Assignment assignment = Assignment.ofValid(setting, owner, text, "a trial");
        if (!setting.scope().isPerName()) {
            List<Assignment> more = new ArrayList<>(assignments);
            more.add(assignment);
            return new Config(more, typed);
        }
        return withTypedFor(setting, Map.of(owner, assignment));
    }

    private static List<Assignment> programDefaults() {
        return Defaults.assignments().stream()
                .filter(assignment -> !assignment.setting().scope().isPerName())
                .toList();
    }

    private <T> T valueFor(Setting<T> setting, String name) {
        return setting.valueOf(assignmentFor(setting, name));
    }

    private static Setting<?> known(SettingScope scope, String key) {
        return Settings.find(scope, key).orElseThrow(() -> new IllegalArgumentException("key=" + key));
    }

    /** Builds a group, with defaults for the fields that are not set. Its name keeps its first spelling. */
    private TextureGroup completeGroup(String name) {
        for (Setting<?> field : Settings.in(SettingScope.GROUP)) {
            Assignment given = values.getOrDefault(new SettingSlot(field, name), Defaults.of(field));
            values.put(new SettingSlot(field, name), new Assignment(field, name, given.value(), given.source()));
        }
        int maxLodSize = field(Settings.MAX_LOD_SIZE, name);
        if (field(Settings.MIN_LOD_SIZE, name) > maxLodSize) {
            clamp(assignment(Settings.MIN_LOD_SIZE, name), maxLodSize, "MaxLODSize");
        }
        return new TextureGroup(
                name,
                field(Settings.MIN_LOD_SIZE, name),
                maxLodSize,
                field(Settings.GROUP_LOD_BIAS, name),
                field(Settings.NUM_STREAMED_MIPS, name),
                field(Settings.MIN_MAG_FILTER, name),
                field(Settings.MIP_FILTER, name));
    }

    private <T> T field(Setting<T> field, String group) {
        return field.valueOf(assignment(field, group));
    }

    /** Replaces a value that passes the limit which another setting puts on it, and says so in its source. */
    private void clamp(Assignment asked, Object value, String limit) {
        String source = asked.source() + ", cut from " + asked.text() + " to " + limit;
        values.put(asked.slot(), new Assignment(asked.setting(), asked.owner(), value, source));
    }
}
