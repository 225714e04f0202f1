package dev.mipscope.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.base.FileGuard;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SavedConfigTest extends IniFixture {
    private static final List<String> NAMES = List.of("a", "ab", "b#1", "two words", "x]; y", " \"q\"", "größe");

    @Test
    void onlyWhatDiffersFromTheDefaultsIsWritten() throws Exception {
        ConfigStack stack = ConfigStack.load(
                Optional.of(Path.of("config/streaming.ini")),
                List.of(write("game.ini", "[ConsoleVariables]", "r.Streaming.PoolSize=8", "[Texture a*]", "LODBias=2")),
                List.of("OrphanTime=10", "TEXTUREGROUP_World.LODBias=1"),
                warnings::add);
        stack.set("TEXTUREGROUP_World.MipFilter", "point");
        stack.set("MaxAnisotropy", "4");
        stack.setTexture(List.of("ab"), "LODBias", "0");
        stack.setObject(List.of("door"), "bIsPlayer", "False");

        assertThat(stack.save().text()).endsWith("""
                [Configuration]
                MipscopeVersion=1

                [TextureStreaming]
                PoolSize=8

                [SystemSettings]
                MaxAnisotropy=4
                TEXTUREGROUP_World=(LODBias=1,MipFilter=point)

                [Texture a*]
                LODBias=2

                [Texture ab]
                LODBias=0
                """);
    }

    @Test
    void aSavedFileGivesTheSameSettings() throws Exception {
        Random random = new Random(3);
        List<String> keys =
                List.of("PoolSize", "MemoryMargin", "TEXTUREGROUP_Signs.LODBias", "TEXTUREGROUP_UI.MaxLODSize");
        for (int round = 0; round < 40; round++) {
            ConfigStack stack = stack(
                    "[SystemSettings]", "TEXTUREGROUP_Signs=(LODBias=0)",
                    "[Texture a*]", "LODBias=" + random.nextInt(2),
                    "[Texture *b]", "LODBias=" + random.nextInt(2),
                    "[Texture a*]", "NumCinematicMipLevels=0",
                    "[Object b]", "bIsPlayer=" + random.nextBoolean());
            for (int edit = 0; edit < 4; edit++) {
                List<String> name = List.of(NAMES.get(random.nextInt(NAMES.size())));
                stack.set(keys.get(random.nextInt(keys.size())), String.valueOf(1 + random.nextInt(64)));
                stack.setTexture(name, "LODBias", String.valueOf(random.nextInt(3)));
                stack.setTexture(name, "LODGroup", random.nextBoolean() ? "Signs" : "Auto");
                stack.setObject(name, "bIsPlayer", String.valueOf(random.nextBoolean()));
            }
            Config before = stack.current();
            Config after = load(write("saved.ini", stack.save().text())).current();

            assertThat(after.groups()).isEqualTo(before.groups());
            for (Setting<?> setting : Settings.all()) {
                assertThat((Object) after.get(setting)).isEqualTo(before.get(setting));
            }
            for (String name : NAMES) {
                assertThat(after.texture(name)).as(name).isEqualTo(before.texture(name));
                assertThat(after.object(name)).as(name).isEqualTo(before.object(name));
            }
        }
    }

    @Test
    void aFileIsReplacedOnlyWhenNothingElseWouldBeLost() throws Exception {
        Path saved = write(
                "saved.ini", stack("[TextureStreaming]", "PoolSize=8").save().text());
        assertThatCode(() -> new FileGuard().output(saved, SavedConfig.KIND).check())
                .doesNotThrowAnyException();
        for (String text :
                List.of("[Engine]\nbSmooth=1", "[TextureStreaming]\nPoolSize=8 ; for laptops", "# a note", "\0PNG")) {
            Path file = write("mine.ini", text);
            assertThatThrownBy(
                            () -> new FileGuard().output(file, SavedConfig.KIND).check())
                    .hasMessageContaining("Choose another file");
        }
    }
}
