package dev.mipscope.config.layers;

import static dev.mipscope.config.Settings.POOL_SIZE;
import static dev.mipscope.config.Settings.STREAMING_BOOST;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.TextureSampler.Filter;
import dev.mipscope.config.Config;
import dev.mipscope.config.IniFixture;
import dev.mipscope.config.MinMagFilter;
import dev.mipscope.config.Settings;
import dev.mipscope.config.ini.ConfigException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files of games on Unreal Engine 3, 4 and 5, in the forms that the engine and its editor write. */
class UnrealConfigsTest extends IniFixture {
    private static final String SCALABILITY = """
            [TextureQuality@0]
            r.Streaming.MipBias=16
            r.Streaming.Boost=0.3
            r.MaxAnisotropy=0
            r.Streaming.PoolSize=400
            [TextureQuality@3]
            r.Streaming.PoolSize=1000
            [ShadowQuality@0]
            r.ShadowQuality=0
            """;

    private static final String DEVICES = """
            [GlobalDefaults DeviceProfile]
            +TextureLODGroups=(Group=TEXTUREGROUP_World,MaxLODSize=2048,LODBias=1,MipGenSettings=TMGS_SimpleAverage)
            [Mobile DeviceProfile]
            DeviceType=Android
            BaseProfileName=
            +CVars=sg.TextureQuality=0
            +CVars=r.Streaming.PoolSize=200
            [Phone DeviceProfile]
            BaseProfileName=Mobile
            +CVars=r.Streaming.Boost=0.5
            +TextureLODGroups=(Group=TEXTUREGROUP_World,MaxLODSize=512,MinMagFilter="linear")
            """;

    private Config under(String profile, Path... files) throws ConfigException {
        return ConfigLoader.forViewer()
                .iniFiles(List.of(files))
                .profile(profile)
                .load(warnings::add)
                .current();
    }

    @Test
    void aDeviceProfileLiesOverItsParentsAndTheirTier() throws Exception {
        Path tiers = write("Scalability.ini", SCALABILITY);
        Path devices = write("DeviceProfiles.ini", DEVICES);

        Config phone = under("phone", tiers, devices);

        assertThat(phone.get(POOL_SIZE)).isEqualTo(200);
        assertThat(phone.get(STREAMING_BOOST)).isEqualTo(0.5);
        assertThat(phone.get(Settings.MAX_ANISOTROPY)).hasValue(0);
        assertThat(phone.group("World").maxLodSize()).isEqualTo(512);
        assertThat(phone.group("World").minMagFilter()).isEqualTo(MinMagFilter.LINEAR);
        assertThat(phone.group("World").lodBias())
                .as("a group is replaced whole")
                .isZero();
        assertThat(under("Mobile", tiers, devices).group("World").lodBias()).isEqualTo(1);
    }

    @Test
    void onlyTheChosenTierApplies() throws Exception {
        Path tiers = write("Scalability.ini", SCALABILITY);

        assertThat(under("TextureQuality@3", tiers).get(POOL_SIZE)).isEqualTo(1000);
        assertThat(under("TextureQuality@3", tiers).budgetMipBias()).isZero();
        assertThat(under("TextureQuality@0", tiers).budgetMipBias()).isEqualTo(16);
        assertThat(under("TextureQuality@0", tiers).globalBias()).isZero();
        assertThat(warnings).isEmpty();
        assertThat(load(tiers).current().get(POOL_SIZE)).isEqualTo(64);
        assertThat(warnings).singleElement().asString().contains("TextureQuality@0", "Profile");
    }

    @Test
    void aGameTakesBackAVariableOfTheEngineAndItsSettingsChooseATier() throws Exception {
        Path engine = write("Base.ini", SCALABILITY, DEVICES);
        Path game = write("Default.ini", "[Mobile DeviceProfile]", "-CVars=r.Streaming.PoolSize=200");
        Path player = write("GameUserSettings.ini", "[ScalabilityGroups]", "sg.TextureQuality=3");

        assertThat(under("Phone", engine, game).get(POOL_SIZE)).isEqualTo(400);
        assertThat(ConfigLoader.forViewer()
                        .iniFiles(List.of(engine, player))
                        .load(warnings::add)
                        .current()
                        .get(POOL_SIZE))
                .isEqualTo(1000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/Script/Engine.TextureLODSettings", "SystemSettings"})
    void groupsAreReadOutsideProfilesToo(String section) throws Exception {
        Config config = stack(
                        "[" + section + "]",
                        "@TextureLODGroups=Group",
                        "TextureLODGroups=(Group=TEXTUREGROUP_Character,LODBias=2)")
                .current();

        assertThat(config.group("Character").lodBias()).isEqualTo(2);
    }

    @Test
    void aFileAsWindowsSavesItGivesTheSameValues() throws Exception {
        String saved = "\uFEFF" + (SCALABILITY + DEVICES).replace("\n", " \r\n");
        Path file = write("Saved.ini");

        for (byte[] bytes : List.of(saved.getBytes(UTF_8), saved.getBytes(UTF_16LE))) {
            Config phone = under("Phone", Files.write(file, bytes));
            assertThat(phone.get(POOL_SIZE)).isEqualTo(200);
            assertThat(phone.group("World").maxLodSize()).isEqualTo(512);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "r.TextureStreaming=2, bUseTextureStreaming, True",
        "r.Streaming.UsePerTextureBias=false, r.Streaming.UsePerTextureBias, False",
        "r.Streaming.FullyLoadUsedTextures=-1, r.Streaming.FullyLoadUsedTextures, True",
        "r.Streaming.Boost=.5f, StreamingBoost, 0.5",
        "r.Streaming.MipBias=-3, r.Streaming.MipBias, 0",
        "r.MaxAnisotropy=64, MaxAnisotropy, 16",
        "r.Streaming.PoolSize=, PoolSize, 64",
        "r.Streaming.PoolSize=-1, PoolSize, 64"
    })
    void noValueOfAVariableRefusesAFile(String line, String key, String expected) throws Exception {
        Config config = stack("[/Script/Engine.RendererSettings]", line).current();

        assertThat(config.assignment(Settings.find(Settings.all(), key).orElseThrow(), "")
                        .text())
                .isEqualTo(expected);
    }

    @Test
    void aFilterThatShippedGamesMisspellIsTheDefaultWithAWarning() throws Exception {
        Config config = stack(
                        "[TextureStreaming]",
                        "PoolSize=140",
                        "[SystemSettings]",
                        "TEXTUREGROUP_World=(MaxLODSize=1024,MinMagFilter=ansio,MipFilter=aniso)")
                .current();

        assertThat(config.get(POOL_SIZE)).isEqualTo(140);
        assertThat(config.group("World").maxLodSize()).isEqualTo(1024);
        assertThat(config.group("World").minMagFilter()).isEqualTo(MinMagFilter.ANISO);
        assertThat(config.group("World").mipFilter()).isEqualTo(Filter.LINEAR);
        assertThat(warnings).hasSize(2);
    }

    @Test
    void aWholeGamesIgnoredKeysAreCountedAndThoseOnStreamingNamed() throws Exception {
        String others =
                IntStream.range(0, 190).mapToObj(i -> "bFeature" + i + "=True").collect(Collectors.joining("\n"));

        ConfigStack stack = stack("[SystemSettings]", others, "[TextureStreaming]", "HysteresisLimit=20");

        assertThat(warnings)
                .singleElement()
                .asString()
                .contains("191 keys", "concern streaming: HysteresisLimit.", "ListIgnoredKeys")
                .doesNotContain("bFeature");
        assertThat(stack.ignoredKeys().values().iterator().next()).hasSize(191);
    }

    @ParameterizedTest
    @CsvSource({
        "PoolSize, -1, 64",
        "PoolSize, 9999999, 1048576",
        "MemoryMargin, -1, 0",
        "LoadMapTimeLimit, 99999, 3600",
        "LightmapStreamingFactor, -1, 0",
        "UseDynamicStreaming, 2, True"
    })
    void aNumberThatUnrealTakesForItsOwnKeyIsOnlyAWarning(String key, String value, String expected) throws Exception {
        Config config = stack("[TextureStreaming]", key + "=" + value).current();

        assertThat(config.assignment(Settings.find(Settings.all(), key).orElseThrow(), "")
                        .text())
                .isEqualTo(expected);
        assertThat(warnings).singleElement().asString().contains(key + "=" + value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[Engine.Engine]", "[/Script/Engine.Engine]"})
    void streamingIsSwitchedOffWhereUnrealKeepsTheSwitch(String header) throws Exception {
        assertThat(stack(header, "bUseTextureStreaming=False").current().get(Settings.USE_TEXTURE_STREAMING))
                .isFalse();
    }

    @Test
    void unchosenDeviceProfilesAreNamedBesideSharedGroupsAndAChosenTier() throws Exception {
        Path devices = write(
                "Devices.ini",
                "[/Script/Engine.TextureLODSettings]",
                "+TextureLODGroups=(Group=TEXTUREGROUP_UI,LODBias=1)",
                DEVICES);
        Path user = write("GameUserSettings.ini", "[ScalabilityGroups]", "sg.TextureQuality=3");

        ConfigStack stack = ConfigLoader.forViewer()
                .iniFiles(List.of(write("Tiers.ini", SCALABILITY), devices, user))
                .load(warnings::add);

        assertThat(stack.current().get(POOL_SIZE)).isEqualTo(1000);
        assertThat(warnings)
                .filteredOn(warning -> warning.contains("none is chosen"))
                .singleElement()
                .asString()
                .contains("Devices.ini", "Mobile, Phone", "--profile");
    }

    @Test
    void linesOfADeviceProfileThatAreNotReadInFullAreNamed() throws Exception {
        under(
                "Phone",
                write(
                        "Devices.ini",
                        "[Phone DeviceProfile]",
                        "+CVars=TEXTUREGROUP_World=(MaxLODSize=2)",
                        "+TextureLODGroups=(Group=TEXTUREGROUP_UI,",
                        "MaxLODSize=512)"));

        assertThat(String.join("\n", warnings))
                .contains("CVars=TEXTUREGROUP_World", "TEXTUREGROUP_UI has no closing bracket");
    }
}
