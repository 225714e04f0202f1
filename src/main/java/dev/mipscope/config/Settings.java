package dev.mipscope.config;

import static dev.mipscope.config.SettingScope.ARENA;
import static dev.mipscope.config.SettingScope.GROUP;
import static dev.mipscope.config.SettingScope.OBJECT;
import static dev.mipscope.config.SettingScope.STREAMING;
import static dev.mipscope.config.SettingScope.SYSTEM;
import static dev.mipscope.config.SettingScope.TEXTURE;
import static dev.mipscope.config.ValueType.autoOrGroup;
import static dev.mipscope.config.ValueType.autoOrWhole;
import static dev.mipscope.config.ValueType.flag;
import static dev.mipscope.config.ValueType.number;
import static dev.mipscope.config.ValueType.oneOf;
import static dev.mipscope.config.ValueType.whole;

import dev.mipscope.api.Compression;
import dev.mipscope.api.TextureSampler.Filter;
import dev.mipscope.base.PictureSize;
import dev.mipscope.base.Suggestions;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.ini.ConfigProblems;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The catalogue of every key. Tests check the comments in {@code streaming.ini} and the reference table against it. */
public final class Settings {
    private static final List<Setting<?>> CATALOGUE = new ArrayList<>();

    private static final ValueType<Double> MEGABYTES = number(0, 1 << 20, "MB");
    private static final ValueType<Double> FACTOR = number(0, 1000, "");

    /** A hint from 0 to 1, which helps to choose the kind of memory for the vertex arena. */
    private static final ValueType<Double> HINT = number(0, 1, "");

    private static final ValueType<Integer> MIP_COUNT = whole(1, 15, "mips");
    // Game configs write biases such as -1000 to mean "never".
    private static final ValueType<Integer> BIAS = whole(-10_000, 10_000, "mips");

    public static final Setting<Double> POOL_SIZE = define(
            STREAMING, "PoolSize", MEGABYTES, "The hard limit on the GPU storage of all textures. 0 is no limit.");
    public static final Setting<Double> MEMORY_MARGIN = define(
            STREAMING,
            "MemoryMargin",
            MEGABYTES,
            "The part of the pool kept free for textures that are being resized. Cut to a quarter of PoolSize.");
    public static final Setting<Boolean> USE_TEXTURE_STREAMING = define(
            STREAMING,
            "bUseTextureStreaming",
            flag(),
            "False makes every texture want all of its allowed mips, however far away it is.");
    public static final Setting<Integer> MIN_TEXTURE_RESIDENT_MIP_COUNT = define(
            STREAMING,
            "MinTextureResidentMipCount",
            MIP_COUNT,
            "How many of the smallest mips always stay loaded. 7 mips end at 64 x 64.");
    public static final Setting<Integer> MAX_TEXTURE_MIP_COUNT = define(
            STREAMING,
            "MaxTextureMipCount",
            MIP_COUNT,
            "The most mips that any texture may have loaded. 11 mips end at 1024 x 1024.");
    public static final Setting<Integer> GLOBAL_LOD_BIAS = define(
            STREAMING,
            "GlobalLODBias",
            BIAS,
            "How many of the largest mips every texture gives up. Added to the LODBias of its group and its own.");
    public static final Setting<Double> STREAMING_BOOST = define(
            STREAMING,
            "StreamingBoost",
            FACTOR,
            "Multiplies the size that every texture is estimated to need. 2 asks for one more mip.");
    public static final Setting<Double> ANISOTROPY_BOOST = define(
            STREAMING,
            "AnisotropyBoost",
            FACTOR,
            "Multiplies the estimate for anisotropically filtered textures, which read finer mips on slanted surfaces.");
    public static final Setting<Double> LIGHTMAP_STREAMING_FACTOR = define(
            STREAMING,
            "LightmapStreamingFactor",
            FACTOR,
            "Multiplies the estimate for textures of the Lightmap group.");
    public static final Setting<Double> SHADOWMAP_STREAMING_FACTOR = define(
            STREAMING,
            "ShadowmapStreamingFactor",
            FACTOR,
            "Multiplies the estimate for textures of the Shadowmap group.");
    public static final Setting<Double> LOAD_MAP_TIME_LIMIT = define(
            STREAMING,
            "LoadMapTimeLimit",
            number(0, 3600, "seconds"),
            "How long loading a scene waits for the mips of the first view. 0 does not wait.");
    public static final Setting<Double> MIP_FADE_IN_TIME = define(
            STREAMING,
            "MipFadeInTime",
            number(0, 60, "seconds"),
            "How long newly loaded mips take to fade in. 0 shows them at once.");
    public static final Setting<Double> MAX_UPLOAD_PER_FRAME = define(
            STREAMING,
            "MaxUploadPerFrame",
            number(0.25, 1024, "MB"),
            "The most texture data sent to the GPU in one frame. A larger mip is spread over several frames.");
    public static final Setting<Double> SIMULATED_DISK_MBPS = define(
            STREAMING,
            "SimulatedDiskMBps",
            number(0, 100_000, "MB/s"),
            "Slows reading to this rate, to show what a slow disk would do. 0 is full speed.");

    public static final Setting<Compression> COMPRESSION = define(
            STREAMING,
            "Compression",
            oneOf(Compression.values()),
            "The format that images are cooked to. Bc7 gives colour and data twice the bytes of BC1 and far less error;"
                    + " none is RGBA8, to compare. A DDS or KTX keeps a format that the GPU has.");
    public static final Setting<Double> MAX_CACHE_SIZE = define(
            STREAMING,
            "MaxCacheSize",
            MEGABYTES,
            "Past this, loading deletes the cooked textures that were used longest ago, but not its own. 0 is no limit.");

    public static final Setting<OptionalInt> MAX_ANISOTROPY = define(
            SYSTEM,
            "MaxAnisotropy",
            autoOrWhole(16, "Auto", "0", "2", "4", "8", "16"),
            "Anisotropy for groups with MinMagFilter=aniso. 0 and 1 are off. Auto asks for the mips of 8 on any device.");
    public static final Setting<OptionalInt> MAX_MULTI_SAMPLES = define(
            SYSTEM,
            "MaxMultiSamples",
            autoOrWhole(32, "Auto", "0", "2", "4", "8"),
            "Anti-aliasing samples for each pixel. 0 and 1 are off. Auto is 4, or off on a software rasteriser.");

    public static final Setting<Optional<PictureSize>> RESOLUTION = define(
            SYSTEM,
            "Resolution",
            ValueType.autoOrSize(),
            "The size of the viewer's picture, unless --size gives one. Auto is 1280x720.");
    public static final Setting<Optional<PriceFormat>> PRICE_AS = define(
            STREAMING,
            "PriceAs",
            ValueType.autoOrFormat(),
            "Surveys and sweeps count bytes as this format. Auto counts textures as they are cooked here.");
    public static final Setting<OptionalInt> TEXTURE_QUALITY = define(
            SYSTEM,
            "sg.TextureQuality",
            autoOrWhole(100, "Auto", "0", "1", "2", "3", "4"),
            "Applies the files' [TextureQuality@N] section, as in Unreal, where 4 is Cine. Auto applies none.");
    public static final Setting<Double> MIP_BIAS = define(
            SYSTEM,
            "r.Streaming.MipBias",
            number(0, 100, "mips"),
            "A full pool takes up to this many of each texture's largest mips before it takes any other.");
    public static final Setting<Boolean> PER_TEXTURE_BIAS = define(
            SYSTEM,
            "r.Streaming.UsePerTextureBias",
            flag(),
            "False makes r.Streaming.MipBias a fixed bias, which is rounded down and added to GlobalLODBias.");
    public static final Setting<Integer> MAX_SCREEN_SIZE = define(
            SYSTEM,
            "r.Streaming.MaxEffectiveScreenSize",
            whole(0, 65_536, "pixels"),
            "A taller picture asks for the mips of one this tall. 0 is no limit.");
    public static final Setting<Boolean> FULLY_LOAD_USED = define(
            SYSTEM,
            "r.Streaming.FullyLoadUsedTextures",
            flag(),
            "True makes every texture want all of its allowed mips, as it would in Unreal once it had been drawn.");
    public static final Setting<Boolean> USE_ALL_MIPS = define(
            SYSTEM,
            "r.Streaming.UseAllMips",
            flag(),
            "True lifts the LODBias and MaxLODSize of groups and textures, and allows the cinematic mips.");

    public static final Setting<Double> ARENA_SIZE = define(
            ARENA,
            "ArenaSize",
            number(0, 2047, "MB"),
            "The one block that holds vertices. What does not fit goes to ordinary buffers; with 0, all do.");

    public static final Setting<Double> ARENA_READ_FREQUENCY = define(
            ARENA,
            "ArenaReadFrequency",
            HINT,
            "How often the CPU would read the block. Above 0.25 it asks for system memory.");
    public static final Setting<Double> ARENA_WRITE_FREQUENCY = define(
            ARENA,
            "ArenaWriteFrequency",
            HINT,
            "How often the CPU writes the block. Above 0.25 it stays mapped, whatever its priority.");
    public static final Setting<Double> ARENA_PRIORITY = define(
            ARENA,
            "ArenaPriority",
            HINT,
            "Above 0.75 the block asks for device-local (video) memory, and otherwise for host-visible (AGP) memory.");
    public static final Setting<Double> ARENA_DEFRAG_THRESHOLD = define(
            ARENA,
            "ArenaDefragThreshold",
            number(0, 100, "%"),
            "Compaction starts when more of the free room than this is outside the largest free range. 100 is never.");
    public static final Setting<Double> MAX_DEFRAG_PER_FRAME = define(
            ARENA,
            "MaxDefragPerFrame",
            number(0.01, 1024, "MB"),
            "The most that compaction moves in a frame. A larger mesh stays where it is.");

    public static final Setting<Double> RESIDENCY_BUDGET = define(
            SYSTEM,
            "ResidencyBudget",
            MEGABYTES,
            "The vertices and indices to keep on the GPU. Past it, meshes that are not drawn leave. 0 is no limit.");
    public static final Setting<Double> RESIDENCY_GRACE_TIME = define(
            SYSTEM,
            "ResidencyGraceTime",
            number(0, 3600, "seconds"),
            "How long a mesh stays on the GPU after it was last drawn, even over the budget or behind walls.");
    public static final Setting<Integer> FRAMES_IN_FLIGHT = define(
            SYSTEM,
            "FramesInFlight",
            whole(0, 8, "frames"),
            "How many frames the GPU may be behind before the CPU waits for it. 0 waits for each frame.");
    public static final Setting<OptionalInt> RECORDING_THREADS = define(
            SYSTEM,
            "RecordingThreads",
            autoOrWhole(64, "Auto", "1", "2", "4"),
            "The most threads that record a frame's draws. 0 and 1 use no worker. Auto is one a core, up to 4.");
    public static final Setting<Boolean> USE_VSYNC =
            define(SYSTEM, "UseVsync", flag(), "Whether the window waits for the screen's refresh to show a frame.");
    public static final Setting<Boolean> RELOAD_SAVED_FILES = define(
            SYSTEM,
            "ReloadSavedFiles",
            flag(),
            "True makes the viewer load an image or a scene again when another program saves it.");
    public static final Setting<Boolean> CAMERA_COLLISION = define(
            SYSTEM,
            "CameraCollision",
            flag(),
            "True stops a camera that is flown by hand at solid surfaces, along which it slides.");

    public static final Setting<Integer> MIN_LOD_SIZE = define(
            GROUP, "MinLODSize", whole(0, 65_536, "texels"), "No LODBias takes a texture's longer side below this.");
    static final Setting<Integer> MAX_LOD_SIZE = define(
            GROUP,
            "MaxLODSize",
            whole(1, 65_536, "texels"),
            "Mips with a longer side are never loaded; 16384 is no cap.");
    static final Setting<Integer> GROUP_LOD_BIAS =
            define(GROUP, "LODBias", BIAS, "How many of the largest mips the group's textures give up.");
    static final Setting<Integer> NUM_STREAMED_MIPS = define(
            GROUP,
            "NumStreamedMips",
            whole(-1, 15, "mips"),
            "How many of the largest mips stream; the others stay loaded. -1 streams all that can.");
    public static final Setting<MinMagFilter> MIN_MAG_FILTER =
            define(GROUP, "MinMagFilter", oneOf(MinMagFilter.values()), "How texels are filtered within a mip.");
    public static final Setting<Filter> MIP_FILTER = define(
            GROUP,
            "MipFilter",
            oneOf(Filter.values()),
            "Whether neighbouring mips are blended (linear) or the nearest is used (point).");

    public static final Setting<Optional<Compression>> GROUP_COMPRESSION = define(
            GROUP,
            "Compression",
            ValueType.autoOrOneOf(Compression.values()),
            "The format that the group's images are cooked to. Auto follows [TextureStreaming].");

    public static final Setting<Optional<String>> LOD_GROUP = define(
            TEXTURE, "LODGroup", autoOrGroup(), "The texture's group. Auto chooses it by how the texture is used.");
    static final Setting<Integer> TEXTURE_LOD_BIAS = define(
            TEXTURE,
            "LODBias",
            BIAS,
            "How many of its largest mips the texture gives up, on top of its group's LODBias.");
    public static final Setting<Integer> TEXTURE_MAX_LOD_SIZE = define(
            TEXTURE,
            "MaxLODSize",
            whole(1, 65_536, "texels"),
            "Mips with a longer side are never loaded; 16384 is no cap. The group's MaxLODSize still applies.");
    public static final Setting<Optional<Compression>> TEXTURE_COMPRESSION = define(
            TEXTURE,
            "Compression",
            ValueType.autoOrOneOf(Compression.values()),
            "The format that the image is cooked to. Auto follows its group.");
    static final Setting<Boolean> NEVER_STREAM = define(
            TEXTURE,
            "NeverStream",
            flag(),
            "True keeps all allowed mips loaded, and counts the texture as non-streaming.");
    static final Setting<Boolean> FORCE_TEXTURE = define(
            TEXTURE,
            "bForceMipStreaming",
            flag(),
            "True makes the texture want all allowed mips, ahead of those that are not forced.");

    static final Setting<Double> STREAMING_DISTANCE_MULTIPLIER = define(
            OBJECT,
            "StreamingDistanceMultiplier",
            FACTOR,
            "Multiplies the estimate for the object's textures. 2 keeps a mip loaded twice as far away.");
    static final Setting<Boolean> FORCE_OBJECT = define(
            OBJECT,
            "bForceMipStreaming",
            flag(),
            "True makes the object's textures want all allowed mips, ahead of those that are not forced.");

    public static final Setting<Boolean> USE_DYNAMIC_STREAMING = define(
            STREAMING,
            "UseDynamicStreaming",
            flag(),
            "False stops estimating for objects that move: their textures then want every mip while they are drawn.");
    public static final Setting<Double> MIN_EVICT_SIZE = define(
            STREAMING,
            "MinEvictSize",
            MEGABYTES,
            "The least that a panic frees when a tail or a non-streaming texture does not fit.");
    public static final Setting<Double> BOOST_PLAYER_TEXTURES =
            define(STREAMING, "BoostPlayerTextures", FACTOR, "Multiplies the estimate for objects with bIsPlayer.");
    public static final Setting<Double> ORPHAN_TIME = define(
            STREAMING,
            "OrphanTime",
            number(0, 3600, "seconds"),
            "How long a texture still wants its mips, but for the largest, after its last object is gone.");
    public static final Setting<Boolean> CONTIGUOUS_POOL = define(
            STREAMING,
            "ContiguousPool",
            flag(),
            "Also models the pool as one heap, which can fragment and be defragmented.");
    public static final Setting<Integer> CINEMATIC_MIPS = define(
            TEXTURE,
            "NumCinematicMipLevels",
            whole(0, 15, "mips"),
            "How many of the largest mips load only while the texture is forced for a cinematic.");
    static final Setting<Boolean> IS_PLAYER =
            define(OBJECT, "bIsPlayer", flag(), "True multiplies the object's estimate by BoostPlayerTextures.");

    public static final Setting<Boolean> USE_MEASURED_DEMAND = define(
            STREAMING,
            "UseMeasuredDemand",
            flag(),
            "Puts the mips that visible pixels read first. False ranks by the estimate alone; sharpness is still measured.");

    public static final Setting<Boolean> PREDICT_CAMERA = define(
            STREAMING,
            "PredictCamera",
            flag(),
            "Also streams for where a moving camera is going, and lets go sooner of what it has passed.");

    private Settings() {}

    /** Returns the settings that have one value for the whole program, which {@link Config#get} reads. */
    public static List<Setting<?>> all() {
        return CATALOGUE.stream()
                .filter(setting -> setting.scope() != GROUP && !setting.scope().isPerName())
                .toList();
    }

    /** Returns the settings of the {@code [Texture]} sections, and then those of the {@code [Object]} sections. */
    public static List<Setting<?>> perName() {
        return Stream.concat(in(TEXTURE).stream(), in(OBJECT).stream()).toList();
    }

    public static List<Setting<?>> in(SettingScope scope) {
        return CATALOGUE.stream().filter(setting -> setting.scope() == scope).toList();
    }

    public static Optional<Setting<?>> find(List<Setting<?>> settings, String key) {
        return settings.stream()
                .filter(setting -> setting.key().equalsIgnoreCase(key))
                .findFirst();
    }

    public static Optional<Setting<?>> find(SettingScope scope, String key) {
        return find(in(scope), key);
    }

    /** Finds a key in any case, or throws an exception that lists the scope's keys. */
    public static Setting<?> require(SettingScope scope, String key) throws ConfigException {
        List<String> keys = keys(in(scope));
        return find(scope, key)
                .orElseThrow(() -> new ConfigException("Unknown key " + ConfigProblems.excerpt(key) + "."
                        + Suggestions.didYouMean(key, keys) + " The keys are " + String.join(", ", keys) + "."));
    }

    public static List<String> keys(List<Setting<?>> settings) {
        return settings.stream().map(Setting::key).toList();
    }

    private static <T> Setting<T> define(SettingScope scope, String key, ValueType<T> type, String description) {
        Setting<T> setting = new Setting<>(scope, key, type, description);
        CATALOGUE.add(setting);
        return setting;
    }
}
