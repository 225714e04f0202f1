package dev.mipscope.bench.scale;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.WorkingFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class MakeWorldTest {
    private final StringWriter printed = new StringWriter();

    @WorkingFolder
    Path folder;

    private int make(String... arguments) {
        PrintWriter out = new PrintWriter(printed, true);
        return new CommandLine(new MakeWorld()).setOut(out).setErr(out).execute(arguments);
    }

    @Test
    void aWorldHoldsDistinctFullChainsAndItsTourPlaysWithoutAWarning() throws IOException {
        Path world = folder.resolve("new/world");
        assertThat(make(world.toString(), "--size", "1MB", "--side", "256")).isZero();

        JsonNode textures = AppRun.simulated(folder, world.resolve("world.gltf"))
                .args("--strict")
                .exec("Tour", "Tour -short", "ListTextures")
                .succeed()
                .answer("ListTextures")
                .get("textures");
        // A chain has 43,704 bytes and a house six of them, so 1,048,576 bytes take four houses.
        assertThat(textures).hasSize(24);
        Set<ByteBuffer> contents = new HashSet<>();
        for (JsonNode texture : textures) {
            assertThat(texture.get("mipCount").asInt()).isEqualTo(9);
            byte[] file = Files.readAllBytes(Path.of(texture.get("file").asText()));
            assertThat(file).hasSize(128 + 43_704);
            assertThat(contents.add(ByteBuffer.wrap(file))).isTrue();
        }
    }

    @Test
    void whatIsThereIsNeverWrittenOver() throws IOException {
        Path mine = Files.writeString(folder.resolve("world.gltf"), "mine");

        assertThat(make(folder.toString(), "--size", "1MB")).isEqualTo(1);
        assertThat(make(mine.toString(), "--size", "1MB")).isEqualTo(1);
        assertThat(printed.toString()).contains(folder + " is already there", mine + " is already there");
        assertThat(mine).hasContent("mine");
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @Test
    void aWorldLargerThanTheFreeSpaceIsRefusedBeforeAnythingIsWritten() throws IOException {
        City city = City.holding(Files.getFileStore(folder).getTotalSpace() + 1, 8192);

        assertThatThrownBy(() -> WorldFolder.write(city, folder.resolve("world"), done -> {}))
                .isInstanceOf(WorldFolder.NoRoomException.class)
                .hasMessageMatching("The world needs .* MB free in .*, which has .* MB\\.");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({
        "--size=8, a number above 0 and a unit",
        "--size=0GB, a number above 0 and a unit",
        "--size=5TB, more than 120000 textures",
        "--side=1000, a power of two from 32 to 8192",
        "--side=16, a power of two from 32 to 8192"
    })
    void badOptionsAreRefusedWithWhatIsValid(String option, String message) {
        assertThat(make(folder.resolve("world").toString(), option)).isEqualTo(2);
        assertThat(printed.toString()).contains(message);
        assertThat(folder).isEmptyDirectory();
    }
}
