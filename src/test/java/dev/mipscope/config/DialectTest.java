package dev.mipscope.config;

import static dev.mipscope.config.Settings.POOL_SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigLoader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DialectTest extends IniFixture {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "[TextureStreaming]\rPoolSize=96\r",
                "\t[ texturestreaming ] ; see [1]\r\n  POOLSIZE = 96.0f ;",
                "[TextureStreaming]\nPoolSize=96// MB",
                "[TextureStreaming]\n# PoolSize=1\n// PoolSize=2\nPoolSize=96 # was 400",
                "[TextureStreaming]\nPoolSize=\"96\"",
                "[TextureStreaming]\nPoolSize=96 MB",
                "[TextureStreaming]\nPoolSize\u00A0=\u00A096",
                "[TextureStreaming]\nPoolSize=12\n[Other]\nPoolSize=13\njunk\n[TextureStreaming]\nPoolSize=96\n[Other]\nPoolSize=x",
                "[ConsoleVariables]\nr.streaming.poolsize=96\nr.Streaming.PoolSize=-1\nr.Shadow.Quality=3"
            })
    void waysOfWritingAValueAllGiveIt(String text) throws Exception {
        assertThat(config(text).get(POOL_SIZE)).isEqualTo(96);
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "windows-1252,false"})
    void accentedNamesSurviveEachEncoding(String charset, boolean byteOrderMark) throws Exception {
        String text = (byteOrderMark ? "\uFEFF" : "") + "[Texture façade_*]\r\nLODBias=2\r\n";
        Path file = Files.write(folder.resolve("my.ini"), text.getBytes(Charset.forName(charset)));
        assertThat(load(file).current().texture("FAÇADE_1").lodBias()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({
        "PoolSize=20 +PoolSize=30, 30",
        "PoolSize=20 +PoolSize=30 +PoolSize=20.0, 30",
        "PoolSize=20 +PoolSize=30 .PoolSize=20, 20",
        "PoolSize=20 PoolSize=30 +PoolSize=20, 20",
        "PoolSize=20 +PoolSize=30 -PoolSize=30, 20",
        "PoolSize=20 -PoolSize=30, 20",
        "PoolSize=20 +PoolSize=30 !PoolSize, 64",
        "PoolSize=20 !PoolSize=ClearArray +PoolSize=20, 20"
    })
    void signsEditTheListOfAKey(String lines, double expected) throws Exception {
        assertThat(config("[TextureStreaming]", lines.replace(' ', '\n')).get(POOL_SIZE))
                .isEqualTo(expected);
    }

    @Test
    void aLaterFileCanClearAKeyOfAnEarlierOne() throws Exception {
        List<Path> files = List.of(
                write("a.ini", "[TextureStreaming]", "PoolSize=20"), write("b.ini", "[TextureStreaming]", "!PoolSize"));
        assertThat(ConfigLoader.forViewer()
                        .iniFiles(files)
                        .load(warnings::add)
                        .current()
                        .get(POOL_SIZE))
                .isEqualTo(64);
    }

    @Test
    void unreal4KeysMapToOurs() throws Exception {
        Config config = config("[Any]", "r.Streaming.MipBias=2.5", "r.Streaming.Boost=0.5", "r.TextureStreaming=0");
        assertThat(config.budgetMipBias()).isEqualTo(2);
        assertThat(config.get(Settings.STREAMING_BOOST)).isEqualTo(0.5);
        assertThat(config.get(Settings.USE_TEXTURE_STREAMING)).isFalse();
    }

    @Test
    void everyBadValueIsListedWithItsLineAndRange() {
        assertThatThrownBy(() -> config(
                        "[TextureStreaming]",
                        "PoolSize=-5",
                        "MaxTextureMipCount=7.5",
                        "MemoryMargin=",
                        "StreamingBoost=NaN",
                        "PoolSize 96"))
                .isInstanceOf(ConfigException.class)
                .hasMessageContainingAll(
                        at("my.ini", 2) + ": PoolSize=-5 is not valid: expected a number from 0 to 1048576 (MB).",
                        at("my.ini", 3) + ": MaxTextureMipCount=7.5 is not valid: expected a whole number from 1 to 15",
                        at("my.ini", 4) + ": MemoryMargin has no value",
                        at("my.ini", 5) + ": StreamingBoost=NaN",
                        at("my.ini", 6) + ": expected Key=Value");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[TextureStreaming]\nLightmapStreamingFactor=0,04f",
                "[SystemSettings]\nTEXTUREGROUP_World=(LODBias=1,5,MaxLODSize=64)"
            })
    void aDecimalCommaIsNamed(String text) {
        assertThatThrownBy(() -> config(text)).hasMessageContainingAll(at("my.ini", 2), "decimal comma");
    }

    @Test
    void keysWithoutEffectAreListedInOneLine() throws Exception {
        stack("[TextureStreaming]", "HysteresisLimit=20", "MinFudgeFactor=1");
        assertThat(warnings).singleElement().asString().endsWith("my.ini: HysteresisLimit, MinFudgeFactor");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[TextureStreaming]~PoolSise=96 | Did you mean PoolSize?",
                "[TextureStreming]~PoolSize=96 | Did you mean [TextureStreaming]?",
                "[TextureStreaming~PoolSize=96 | does not end in ]",
                "PoolSize=96 | belongs in [TextureStreaming]",
                "[SystemSettings]~PoolSize=96 | belongs in [TextureStreaming]",
                "[Any]~r.Streaming.PoolSise=96 | Did you mean r.Streaming.PoolSize?",
                "[Texture]~LODBias=1 | Did you mean [Texture GLOB]?",
                "[Texture a]~LODGroup=Charcter | Did you mean TEXTUREGROUP_Character?",
                "[SystemSettings]~TEXTUREGROUP_Wrold=(LODBias=1) | Did you mean TEXTUREGROUP_World?",
                "[SystemSettings]~TEXTUREGROUP_World=(LODBais=1) | Did you mean LODBias?",
                "[SystemSettings]~TEXTUREGROUP_World=(MinLODSize=256,MaxLODSize=64) | is cut to 64"
            })
    void aSlipIsPointedOut(String text, String advice) throws Exception {
        assertThat(config(text.replace('~', '\n')).get(POOL_SIZE)).isEqualTo(64);
        assertThat(warnings).singleElement().asString().contains("my.ini:", advice);
    }

    @Test
    void aNewerVersionIsRefused() {
        assertThatThrownBy(() -> config("[Configuration]", "MipscopeVersion=2", "[TextureStreaming]", "PoolSize=1/2"))
                .hasMessage(at("my.ini", 2) + ": MipscopeVersion=2 needs a newer Mipscope: this one reads version 1.");
    }

    @Test
    void aFileThatCannotBeReadIsNamedWithTheCause() throws Exception {
        Path wide = Files.write(folder.resolve("wide.ini"), "[TextureStreaming]".getBytes(StandardCharsets.UTF_16LE));
        Path huge = Files.write(folder.resolve("huge.ini"), new byte[(4 << 20) + 1]);
        assertThatThrownBy(() -> load(folder.resolve("no.ini"))).hasMessageEndingWith("no.ini: there is no such file.");
        assertThatThrownBy(() -> load(folder)).hasMessageContaining("is a folder");
        assertThatThrownBy(() -> load(wide)).hasMessageContainingAll("wide.ini", "UTF-16");
        assertThatThrownBy(() -> load(huge)).hasMessageContainingAll("huge.ini", "limit of 4 MB");
    }
}
