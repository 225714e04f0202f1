package dev.mipscope.config.layers;

import static dev.mipscope.config.Settings.MEMORY_MARGIN;
import static dev.mipscope.config.Settings.POOL_SIZE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.config.IniFixture;
import dev.mipscope.config.Settings;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigStackTest extends IniFixture {
    private static final String SECTION = "[TextureStreaming]";

    @Test
    void eachLayerWinsOverTheOneBefore() throws Exception {
        Path base = write("base.ini", SECTION, "PoolSize=100", "MemoryMargin=1", "GlobalLODBias=1", "MipFadeInTime=1");
        Path first = write("a.ini", SECTION, "PoolSize=200", "MemoryMargin=2", "GlobalLODBias=2");
        Path second = write("b.ini", SECTION, "PoolSize=300", "MemoryMargin=3");
        ConfigStack stack = ConfigLoader.forViewer()
                .baseIni(base)
                .iniFiles(List.of(first, second))
                .settings(List.of("poolsize=400"))
                .load(warnings::add);
        assertThat(stack.keys().lookup("LoadMapTimeLimit").source()).isEqualTo("default");
        assertThat(stack.keys().lookup("MipFadeInTime").source()).isEqualTo(at("base.ini", 5));
        assertThat(stack.keys().lookup("GlobalLODBias").source()).isEqualTo(at("a.ini", 4));
        assertThat(stack.keys().lookup("MemoryMargin").source()).isEqualTo(at("b.ini", 3));
        assertThat(stack.keys().lookup("PoolSize").source()).isEqualTo("--set");
        assertThat(stack.set("PoolSize", "500.5")).containsExactly(new ConfigChange("PoolSize", "400", "500.5"));
        assertThat(stack.keys().lookup("r.Streaming.PoolSize"))
                .extracting(KeyInfo::key, KeyInfo::value, KeyInfo::source, KeyInfo::unit)
                .containsExactly("PoolSize", 500.5, "Set", "MB");
    }

    @ParameterizedTest
    @CsvSource({"0,0", "0.5,524288", "2047,2146435072", "2048,2147483648", "8192,8589934592", "1e-9,1"})
    void poolSizesAreExact(String megabytes, long bytes) throws Exception {
        assertThat(load(write("my.ini"), "PoolSize=" + megabytes).current().poolSizeBytes())
                .isEqualTo(bytes);
    }

    @Test
    void theDefaultMarginIsCutInSilenceAndAChosenOneWithAWarning() throws Exception {
        ConfigStack stack = ConfigLoader.forViewer()
                .baseIni(Path.of("config/streaming.ini"))
                .settings(List.of("PoolSize=8"))
                .load(warnings::add);
        assertThat(stack.current().memoryMarginBytes()).isEqualTo(2 << 20);
        assertThat(warnings).isEmpty();
        stack.set("MemoryMargin", "4");
        assertThat(warnings).containsExactly("Set: MemoryMargin=4 is cut to 2 MB, a quarter of PoolSize.");
        stack.set("PoolSize", "0");
        assertThat(stack.current().memoryMarginBytes()).isEqualTo(4 << 20);
    }

    @Test
    void groupsAreSetAndShownWholeOrByField() throws Exception {
        ConfigStack stack = stack();
        assertThat(stack.set("texturegroup_ui.lodbias", "2"))
                .containsExactly(new ConfigChange("TEXTUREGROUP_UI.LODBias", "0", "2"));
        stack.set("TEXTUREGROUP_World", "(MaxLODSize=64,MinMagFilter=point)");
        assertThat(stack.keys().lookup("UI.LODBias").value()).isEqualTo(2L);
        assertThat(stack.keys().lookup("TEXTUREGROUP_World").value())
                .isEqualTo(
                        "(MinLODSize=1,MaxLODSize=64,LODBias=0,NumStreamedMips=-1,MinMagFilter=point,MipFilter=linear,Compression=Auto)");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "PoolSise | 1 | Did you mean PoolSize?",
                "aniso | 1 | Did you mean AnisotropyBoost or MaxAnisotropy?",
                "LODBias | 1 | TEXTUREGROUP_World.LODBias",
                "TEXTUREGROUP_Wrold.LODBias | 1 | Did you mean TEXTUREGROUP_World?",
                "TEXTUREGROUP_World | (LODBias=1,MaxLODSize=0) | from 1 to 65536",
                "TEXTUREGROUP_World | (LODBias=1,MaxLODSise=8) | Did you mean MaxLODSize",
                "ArenaSize | 2048 | from 0 to 2047"
            })
    void aRefusedSetChangesNothing(String key, String value, String message) throws Exception {
        ConfigStack stack = stack();
        assertThatThrownBy(() -> stack.set(key, value))
                .hasMessageContaining(message)
                .hasMessageNotContaining("Set:");
        assertThat(stack.reload()).isEmpty();
        assertThat(stack.current().group("World").lodBias()).isZero();
    }

    @Test
    void everyBadArgumentIsListed() {
        assertThatThrownBy(() -> load(write("my.ini"), "PoolSize", "Nonsense=1", "PoolSize=x"))
                .hasMessageContainingAll(
                        "--set: expected Key=Value", "--set: Unknown setting Nonsense", "--set: PoolSize=x");
    }

    @Test
    void everyKeyOfferedForCompletionCanBeSetToWhatGetShows() throws Exception {
        ConfigStack stack = stack();
        assertThat(stack.keys().all()).contains("PoolSize", "TEXTUREGROUP_Skybox", "TEXTUREGROUP_UI.MipFilter");
        for (String key : stack.keys().all()) {
            assertThat(stack.set(key, stack.keys().lookup(key).value().toString()))
                    .as(key)
                    .isEmpty();
        }
        assertThat(stack.keys().valueCandidates("TEXTUREGROUP_UI.MipFilter")).containsExactly("point", "linear");
        assertThat(stack.keys().valueCandidates(Settings.LOD_GROUP)).contains("Auto", "TEXTUREGROUP_Skybox");
    }

    @Test
    void aValueChangedInAFileWinsOverWhatWasTypedAndAnUnchangedOneDoesNot() throws Exception {
        ConfigStack stack =
                load(write("my.ini", SECTION, "PoolSize=64", "MemoryMargin=4"), "PoolSize=24", "MemoryMargin=1");
        write("my.ini", "; a remark", SECTION, "PoolSize=48", "MemoryMargin=4.0");
        assertThat(stack.reload()).containsExactly(new ConfigChange("PoolSize", "24", "48"));
        write("my.ini", SECTION, "MemoryMargin=4", "", "", "PoolSize=48");
        assertThat(stack.reload()).isEmpty();
        assertThat(stack.current().source(POOL_SIZE)).isEqualTo(at("my.ini", 5));
        stack.set("PoolSize", "32");
        assertThat(stack.reload()).isEmpty();
        assertThat(stack.current().get(POOL_SIZE)).isEqualTo(32);
    }

    @Test
    void aFileThatWasEmptyForAWhileHasNotChangedItsValues() throws Exception {
        ConfigStack stack = load(write("my.ini", SECTION, "PoolSize=80"), "PoolSize=24");
        write("my.ini");
        stack.reload();
        write("my.ini", SECTION, "PoolSize=80");
        stack.reload();
        assertThat(stack.current().get(POOL_SIZE)).isEqualTo(24);
    }

    @Test
    void aNewParentDoesNotWinOverItsChild() throws Exception {
        ConfigStack stack = stack(SECTION, "PoolSize=80");
        write("base.ini", SECTION, "PoolSize=90", "MemoryMargin=9");
        write("my.ini", SECTION, "PoolSize=80", "[Configuration]", "BasedOn=base.ini");
        assertThat(stack.reload()).containsExactly(new ConfigChange("MemoryMargin", "4", "9"));
    }

    @Test
    void anEditedSectionWinsOverSetTextureOnlyForTheNamesThatItDecides() throws Exception {
        ConfigStack stack = stack("[Texture *]", "LODBias=1", "[Texture b*]", "LODBias=2");
        stack.setTexture(List.of("a", "b"), "LODBias", "7");
        write("my.ini", "[Texture *]", "LODBias=3", "[Texture b*]", "LODBias=2");
        assertThat(stack.reload()).containsExactly(new ConfigChange("[Texture *] LODBias", "1", "3"));
        assertThat(List.of("a", "b", "bb"))
                .map(name -> stack.current().texture(name).lodBias())
                .containsExactly(3, 7, 2);
    }

    @Test
    void aBadFileKeepsAllOldValuesUntilItIsMended() throws Exception {
        ConfigStack stack = stack(SECTION, "PoolSize=80");
        write("my.ini", SECTION, "PoolSize=90", "MemoryMargin=x");
        assertThatThrownBy(stack::reload).hasMessageContaining(at("my.ini", 3));
        assertThat(stack.current().get(POOL_SIZE)).isEqualTo(80);
        write("my.ini", SECTION, "PoolSize=90", "MemoryMargin=5");
        stack.reload();
        assertThat(stack.current().get(POOL_SIZE)).isEqualTo(90);
        assertThat(stack.current().get(MEMORY_MARGIN)).isEqualTo(5);
    }

    @Test
    void aWarningIsNotRepeatedWhenItsLineMoves() throws Exception {
        ConfigStack stack = stack(SECTION, "PoolSise=1", "HysteresisLimit=1");
        warnings.clear();
        write("my.ini", SECTION, "MinFudgeFactor=1", "PoolSise=1", "HysteresisLimit=1");
        stack.reload();
        assertThat(warnings).singleElement().asString().endsWith("my.ini: MinFudgeFactor");
    }
}
