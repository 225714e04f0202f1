package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.Transcript;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Finding one's way through the commands and settings at the prompt. */
class HelpAndKeysTest extends AppFixture {
    private String textOf(String line) {
        return AppRun.in(folder)
                .args(wall(), "--device", "none")
                .exec(line)
                .succeed()
                .out();
    }

    @Test
    void helpFitsATerminalWithTheHeadlineCommandsFirstAndTheInternalsBehindAll() {
        List<String> screen = textOf("Help").lines().toList();

        assertThat(screen).hasSizeLessThanOrEqualTo(23).allMatch(line -> line.length() <= 80);
        assertThat(String.join(" ", screen.subList(1, 5)))
                .contains("Stat Streaming", "ListStreamingTextures", "InvestigateTexture", "TrackTexture");
        assertThat(screen).noneMatch(line -> line.contains("DefragArena"));
        assertThat(textOf("Help all")).contains("DefragArena");
    }

    @Test
    void aKeyIsShortForGetAndWithAValueForSet() {
        Transcript run = simulated(wall())
                .exec("r.Streaming.PoolSize 200; poolsize; PoolSize=30; PoolSize; PoolSize = 12; PoolSize")
                .succeed();

        assertThat(run.answers("Get"))
                .extracting(answer -> answer.get("value").asInt())
                .containsExactly(200, 30, 12);
    }

    @Test
    void helpOnAKeyThatSeveralSectionsHaveExplainsEach() {
        Transcript run = simulated(wall())
                .exec("Help Compression; Help TEXTUREGROUP_World.Compression")
                .succeed();

        assertThat(run.answers("Help").get(0).get("settings").findValuesAsText("section"))
                .containsExactly("TextureStreaming", "SystemSettings", "Texture");
        assertThat(run.answers("Help").get(1).get("settings").findValuesAsText("section"))
                .containsExactly("SystemSettings");
    }

    @Test
    void settingsAreListedByGlobAndExplained() {
        Transcript run = simulated(wall())
                .set("PoolSize=24")
                .exec("Get *pool*; Help r.streaming.poolsize")
                .succeed();

        assertThat(run.answer("Get").get("settings").findValuesAsText("key"))
                .containsExactly("PoolSize", "ContiguousPool");
        JsonNode help = run.answer("Help");
        assertThat(help.get("key").asText()).isEqualTo("PoolSize");
        assertThat(help.get("value").asInt()).isEqualTo(24);
        assertThat(help.get("default").asInt()).isEqualTo(64);
    }

    @Test
    void helpSaysThatOneOfUnrealsVariablesHasNoEffect() {
        Transcript run = simulated(wall()).exec("Help r.Streaming.HLODStrategy").run();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out() + run.err()).contains("r.Streaming.HLODStrategy has no effect here", "Get r.*");
    }

    @Test
    void aMistypedKeyGetsTheNearestOne() {
        Transcript run = simulated(wall()).exec("PoolSze 3").run();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).contains("Did you mean PoolSize?");
    }
}
