package dev.mipscope.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.api.TextureSampler.Filter;
import dev.mipscope.config.layers.ConfigChange;
import dev.mipscope.config.layers.ConfigStack;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class GroupsAndNamesTest extends IniFixture {
    @Test
    void anAccentMatchesWhetherItIsOneCharacterOrTwo() throws Exception {
        Config config = config("[Texture caf\u00E9]", "LODBias=1", "[Texture e\u0301cran_?]", "LODBias=2");

        assertThat(config.texture("CAFE\u0301").lodBias()).isEqualTo(1);
        assertThat(config.texture("\u00E9cran_a\u0300").lodBias()).isEqualTo(2);
    }

    @Test
    void aGroupLineChangesOnlyTheFieldsThatItNames() throws Exception {
        Config config = config(
                "[SystemSettings]",
                "TEXTUREGROUP_World=(MaxLODSize=512, MipFilter=Point)",
                "texturegroup_world=( LODBias = 2, )");
        assertThat(config.group("TextureGroup_WORLD"))
                .isEqualTo(new TextureGroup("World", 1, 512, 2, -1, MinMagFilter.ANISO, Filter.POINT));
        assertThat(config.groupSource("World", "MaxLODSize")).isEqualTo(at("my.ini", 2));
        assertThat(config.groupSource("World", "LODBias")).isEqualTo(at("my.ini", 3));
        assertThat(config.groupSource("World", "MinLODSize")).isEqualTo("default");
        assertThat(config.group("Nothing")).isEqualTo(config.group("World"));
    }

    @Test
    void aNewGroupStartsFromTheStockValuesOfWorld() throws Exception {
        Config config =
                config("[SystemSettings]", "TEXTUREGROUP_World=(LODBias=3)", "TEXTUREGROUP_Signs=(MinLODSize=64)");
        assertThat(config.groups())
                .hasSize(20)
                .last()
                .isEqualTo(new TextureGroup("Signs", 64, 16384, 0, -1, MinMagFilter.ANISO, Filter.LINEAR));
    }

    @Test
    void theLaterOfTheMatchingSectionsWinsKeyByKey() throws Exception {
        Config config = config(
                "[Texture banner_red]",
                "LODBias=5",
                "NeverStream=True",
                "[Texture banner_*]",
                "LODBias=1",
                "LODGroup=texturegroup_character",
                "[Texture BANNER_BLUE]",
                "LODBias=2");
        assertThat(config.texture("banner_red"))
                .isEqualTo(new TextureOptions(Optional.of("Character"), 1, 16384, true, false, OptionalInt.empty()));
        assertThat(config.texture("banner_blue").lodBias()).isEqualTo(2);
        assertThat(config.texture("wall"))
                .isEqualTo(new TextureOptions(Optional.empty(), 0, 16384, false, false, OptionalInt.empty()));
        assertThat(config.textureSource("banner_red", "LODBias")).isEqualTo(at("my.ini", 5));
    }

    @Test
    void aSectionForANodeCoversItsPrimitives() throws Exception {
        Config config = config(
                "[Object *ue]", "StreamingDistanceMultiplier=2",
                "[Object statue#3]", "StreamingDistanceMultiplier=4",
                "[Object old statue]", "bForceMipStreaming=True");
        assertThat(config.object("statue#2")).isEqualTo(new ObjectOptions(2, false, false));
        assertThat(config.object("statue#3")).isEqualTo(new ObjectOptions(4, false, false));
        assertThat(config.object("old statue#12")).isEqualTo(new ObjectOptions(2, true, false));
        assertThat(config.object("statue#x")).isEqualTo(new ObjectOptions(1, false, false));
    }

    @Test
    void theConsoleSetsExactNamesOverTheFiles() throws Exception {
        ConfigStack stack = stack("[Texture *]", "LODBias=1");
        Config before = stack.current();
        assertThat(stack.setTexture(List.of("a*"), "lodbias", "3"))
                .containsExactly(new ConfigChange("a*.LODBias", "1", "3"));
        stack.setObject(List.of("rock"), "bForceMipStreaming", "true");
        assertThat(stack.current().texture("a*").lodBias()).isEqualTo(3);
        assertThat(stack.current().texture("ab").lodBias()).isEqualTo(1);
        assertThat(stack.current().textureSource("a*", "LODBias")).isEqualTo("SetTexture");
        assertThat(stack.current().object("rock").forceMipStreaming()).isTrue();
        assertThat(before.texture("a*").lodBias()).isEqualTo(1);
    }

    @Test
    void aMistypedKeyOrGroupIsRefusedWithTheNearest() throws Exception {
        ConfigStack stack = stack();
        assertThatThrownBy(() -> stack.setTexture(List.of("a"), "LODBais", "1"))
                .hasMessageContaining("Did you mean LODBias?");
        assertThatThrownBy(() -> stack.setTexture(List.of("a"), "LODGroup", "Skybx"))
                .hasMessageContaining("Did you mean TEXTUREGROUP_Skybox?");
        assertThat(stack.current().texture("a").group()).isEmpty();
    }
}
