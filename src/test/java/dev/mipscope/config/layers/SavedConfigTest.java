package dev.mipscope.config.layers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.base.FileGuard;
import dev.mipscope.base.FileKind;
import dev.mipscope.config.Config;
import dev.mipscope.config.IniFixture;
import dev.mipscope.config.Setting;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SavedConfigTest extends IniFixture {
    private static final List<String> NAMES = List.of("a", "ab", "b#1", "two words", "x]; y", " \"q\"", "größe");

    @Test
    void onlyWhatDiffersFromTheDefaultsIsWritten() throws Exception {
        ConfigStack stack = ConfigLoader.forViewer()
                .baseIni(Path.of("config/streaming.ini"))
                .iniFiles(List.of(
                        write("game.ini", "[ConsoleVariables]", "r.Streaming.PoolSize=8", "[Texture a*]", "LODBias=2")))
                .settings(List.of("OrphanTime=10", "TEXTUREGROUP_World.LODBias=1"))
                .load(warnings::add);
        stack.set("TEXTUREGROUP_World.MipFilter", "point");
        stack.set("MaxAnisotropy", "4");
        stack.setTexture(List.of("ab"), "LODBias", "0");
        stack.setObject(List.of("door"), "bIsPlayer", "False");

        assertThat(stack.save(List.of(), List.of()).text()).endsWith("""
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
            Config after = load(write(
                            "saved.ini", stack.save(List.of(), List.of()).text()))
                    .current();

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
    void aNameOfAnyCharactersIsReadBackFromItsHeader() throws Exception {
        Random random = new Random(5);
        String characters = "a []\";#/*?=\\\t\n\r\0\u0085\u00A0\u2003\u2028\u3000\uFEFF\u0301é";
        for (int round = 0; round < 500; round++) {
            StringBuilder name = new StringBuilder();
            random.ints(1 + random.nextInt(5), 0, characters.length())
                    .forEach(at -> name.append(characters.charAt(at)));
            ConfigStack stack = stack("");
            stack.setTexture(List.of(name.toString()), "LODBias", "2");
            Path saved = write("saved.ini", stack.save(List.of(), List.of()).text());

            assertThat(load(saved).current().texture(name.toString()))
                    .as("%s", name.chars().boxed().toList())
                    .isEqualTo(stack.current().texture(name.toString()));
            new FileGuard().output(saved, SavedConfig.kind(stack)).check();
        }
        assertThat(warnings).isEmpty();
    }

    @Test
    void namesThatAreTooManyToListAreSavedAsTheGlobsThatPickedThem() throws Exception {
        String key = "StreamingDistanceMultiplier";
        List<String> names = new ArrayList<>(rocks(100_000));
        ConfigStack stack = stack("");
        stack.setFor(SettingScope.OBJECT, "*", names, key, "2");
        stack.setFor(
                SettingScope.OBJECT,
                "k_7",
                names.stream().filter(name -> name.contains("k_7")).toList(),
                key,
                "3");
        stack.setFor(SettingScope.OBJECT, "rock_70", List.of("rock_70"), key, "4");
        names.add("spawned_since");

        SavedConfig saved = stack.save(List.of(), names);

        assertThat(saved.text()).endsWith("""
                [Object *]
                StreamingDistanceMultiplier=2

                [Object *k_7*]
                StreamingDistanceMultiplier=3

                [Object rock_70]
                StreamingDistanceMultiplier=4

                [Object spawned_since]
                StreamingDistanceMultiplier=1
                """);
        Config after = load(write("saved.ini", saved.text())).current();
        assertThat(names)
                .allMatch(name -> after.object(name).equals(stack.current().object(name)));
    }

    @Test
    void settingsThatNoIniFileCouldHoldAreRefused() throws Exception {
        ConfigStack stack = stack("");
        stack.setObject(rocks(100_000), "StreamingDistanceMultiplier", "2");

        assertThatThrownBy(() -> stack.save(List.of(), List.of())).hasMessageContaining("more than the 4 MB");
    }

    private static List<String> rocks(int count) {
        return IntStream.range(0, count).mapToObj(i -> "rock_" + i).toList();
    }

    @Test
    void aFileIsReplacedOnlyWhenNothingElseWouldBeLost() throws Exception {
        Path saved = write(
                "saved.ini",
                stack("[TextureStreaming]", "PoolSize=8")
                        .save(List.of(), List.of())
                        .text());
        FileKind kind = SavedConfig.kind(stack(""));
        assertThatCode(() -> new FileGuard().output(saved, kind).check()).doesNotThrowAnyException();
        String ours = Files.readString(saved);
        for (String text : List.of(
                "[Engine]\nbSmooth=1",
                "[TextureStreaming]\nPoolSize=8 ; for laptops",
                "[TextureStreaming]\nPoolSize=8",
                ours + "[Profile Low]\nPoolSize=4",
                ours + "[Texture a] ; far",
                ours + "[Configuration]\nBasedOn=a.ini",
                "# a note",
                "\0PNG")) {
            Path file = write("mine.ini", text);
            assertThatThrownBy(() -> new FileGuard().output(file, kind).check())
                    .hasMessageContaining("Choose another file");
        }
    }
}
