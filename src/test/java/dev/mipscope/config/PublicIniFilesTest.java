package dev.mipscope.config;

import static dev.mipscope.config.Settings.POOL_SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.api.TextureSampler.Filter;
import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.testing.PublicData;
import java.nio.file.Path;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublicIniFilesTest extends IniFixture {
    private ConfigStack open(String name) throws ConfigException {
        return load(PublicData.resolve("ini/" + name + ".ini"));
    }

    @ParameterizedTest
    @CsvSource({
        "utf16, 96, MinTextureResidentMipCount, 9",
        "bom, 96, MemoryMargin, 4",
        "latin1, 96, MemoryMargin, 4",
        "large, 8192, MemoryMargin, 4",
        "unreal4, 96, r.Streaming.MipBias, 1",
        "child, 8192, MemoryMargin, 8"
    })
    void soundFilesLoadWithoutAWord(String name, long poolMegabytes, String key, long value) throws Exception {
        ConfigStack stack = open(name);
        assertThat(stack.current().poolSizeBytes()).isEqualTo(poolMegabytes << 20);
        assertThat(stack.keys().lookup(key).value()).isEqualTo(value);
        assertThat(warnings).isEmpty();
    }

    @Test
    void remarksAndOtherSectionsAreSkipped() throws Exception {
        ConfigStack stack = open("remarks");
        assertThat(stack.current().get(POOL_SIZE)).isEqualTo(96);
        assertThat(stack.current().get(Settings.LOAD_MAP_TIME_LIMIT)).isEqualTo(5);
        assertThat(stack.current().get(Settings.LIGHTMAP_STREAMING_FACTOR)).isEqualTo(0.5);
        assertThat(stack.keys().lookup("UseDynamicStreaming").value()).isEqualTo(false);
        assertThat(warnings).singleElement().asString().contains("ignored").endsWith("HysteresisLimit");
    }

    @Test
    void aLargeMarginIsCut() throws Exception {
        assertThat(open("margin").current().memoryMarginBytes()).isEqualTo(3 << 20);
        assertThat(warnings).singleElement().asString().contains("cut to 3");
    }

    @Test
    void groupsComeFromTheMainSectionAlone() throws Exception {
        Config config = open("groups").current();
        assertThat(config.group("World"))
                .isEqualTo(new TextureGroup("World", 0, 512, -1000, -1, MinMagFilter.ANISO, Filter.POINT));
        assertThat(config.group("Signs").maxLodSize()).isEqualTo(256);
        assertThat(config.get(Settings.MAX_ANISOTROPY)).isEqualTo(OptionalInt.of(0));
    }

    @Test
    void aMissingParentIsAWarning() throws Exception {
        assertThat(open("orphan").current().get(POOL_SIZE)).isEqualTo(96);
        assertThat(warnings).singleElement().asString().contains("BaseEngine.ini is missing");
    }

    @Test
    void aMistypedKeyWarnsAndAMistypedValueFails() {
        Path file = PublicData.resolve("ini/typo.ini");
        assertThatThrownBy(() -> load(file)).hasMessageContainingAll("typo.ini:3", "True or False");
        assertThat(warnings).singleElement().asString().contains("typo.ini:2", "Did you mean PoolSize?");
    }
}
