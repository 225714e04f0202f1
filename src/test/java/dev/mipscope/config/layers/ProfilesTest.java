package dev.mipscope.config.layers;

import static dev.mipscope.config.Settings.POOL_SIZE;
import static dev.mipscope.config.Settings.STREAMING_BOOST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.base.FileGuard;
import dev.mipscope.config.Config;
import dev.mipscope.config.IniFixture;
import dev.mipscope.config.Profile;
import dev.mipscope.config.ini.ConfigException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ProfilesTest extends IniFixture {
    private static final String PLATFORMS = """
            [Profile Low]
            Resolution=640x360
            PoolSize=24
            PriceAs=astc_6x6
            TEXTUREGROUP_World=(LODBias=1)
            [Profile Lower]
            BasedOn=Low
            StreamingBoost=0.5
            [TextureStreaming]
            PoolSize=100
            StreamingBoost=2
            [SystemSettings]
            TEXTUREGROUP_World=(MaxLODSize=512)
            """;

    private ConfigStack under(String profile, Path file, String... sets) throws ConfigException {
        return ConfigLoader.forViewer()
                .iniFiles(List.of(file))
                .profile(profile)
                .settings(List.of(sets))
                .load(warnings::add);
    }

    @Test
    void aProfileAppliesOnlyOnceChosenOverTheFilesAndUnderWhatWasTyped() throws Exception {
        ConfigStack stack = load(write("my.ini", PLATFORMS), "StreamingBoost=3");
        assertThat(stack.profiles()).extracting(Profile::name).containsExactly("Low", "Lower");
        Config lower = stack.under(stack.profile("LOWER"));
        assertThat(stack.current().get(POOL_SIZE)).isEqualTo(100);
        assertThat(lower.get(POOL_SIZE)).isEqualTo(24);
        assertThat(lower.get(STREAMING_BOOST)).isEqualTo(3);
        assertThat(lower.group("World").lodBias()).isEqualTo(1);
        assertThat(lower.group("World").maxLodSize()).isEqualTo(512);

        assertThat(stack.choose(Optional.of(stack.profile("Low"))))
                .contains(new ConfigChange("PriceAs", "Auto", "ASTC6x6"), new ConfigChange("PoolSize", "100", "24"));
        assertThat(stack.choose(Optional.empty())).contains(new ConfigChange("PoolSize", "24", "100"));
        assertThat(warnings).isEmpty();
    }

    @Test
    void anUnknownProfileIsRefusedWithThoseThatThereAre() {
        assertThatThrownBy(() -> under("Lwo", write("my.ini", PLATFORMS)))
                .hasMessage("--profile: There is no profile Lwo. Did you mean Low? The ini files have Low, Lower.");
    }

    @Test
    void aFileOfProfilesAloneSaysHowToChooseOne() throws Exception {
        Path file = write("my.ini", "[Profile Low]", "PoolSize=24", "[Profile High]", "PoolSize=900");
        under("Low", file);
        assertThat(warnings).isEmpty();
        assertThat(load(file).current().get(POOL_SIZE)).isEqualTo(64);
        assertThat(warnings).singleElement().asString().contains("my.ini", "Low, High", "--profile");
    }

    @Test
    void anEditOutsideTheChosenProfileNeverOverridesItButOneInsideWinsOverSet() throws Exception {
        ConfigStack stack = under("Low", write("my.ini", PLATFORMS));
        write("my.ini", PLATFORMS.replace("=100", "=200").replace("=0.5", "=0.25"));
        assertThat(stack.reload()).isEmpty();

        stack.set("PoolSize", "30");
        write("my.ini", PLATFORMS.replace("=24", "=16"));
        assertThat(stack.reload()).containsExactly(new ConfigChange("PoolSize", "30", "16"));

        write("my.ini", "[TextureStreaming]", "PoolSize=7");
        assertThatThrownBy(stack::reload).hasMessageContaining("no profile Low");
        assertThat(stack.keys().lookup("PoolSize").value()).isEqualTo(16L);
    }

    @Test
    void savingKeepsEachProfileApartAndPutsTypedValuesInTheChosenOne() throws Exception {
        ConfigStack stack = under("Low", write("my.ini", PLATFORMS));
        stack.set("PoolSize", "64");
        Path saved = write("saved.ini", stack.save(List.of(), List.of()).text());

        ConfigStack again = under("Low", saved);
        assertThat(ConfigChange.between(stack.current(), again.current())).isEmpty();
        assertThat(again.under(again.profile("Lower")).get(POOL_SIZE)).isEqualTo(24);
        assertThat(load(saved).current().get(POOL_SIZE)).isEqualTo(100);
        new FileGuard().output(saved, SavedConfig.kind(again)).check();
        assertThat(warnings).isEmpty();
    }
}
