package dev.mipscope.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands of the streaming model. With its tail of 2744 bytes, a texture takes 0.04 MB at 9 mips and 0.67 at 11. */
class StreamingCommandsTest {
    @AutoClose
    private Game game;

    private StreamedTexture near;
    private StreamedTexture far;

    @BeforeEach
    void open(@TempDir Path folder) {
        game = new Game(folder);
        near = game.placed("near", 5);
        far = game.placed("far", 1000);
        game.settle();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            ForceMipsResident far 2                           | 9  | 11
            PrestreamTextures far 2                           | 9  | 11
            PrestreamTextures far_wall 2                      | 9  | 11
            AddViewLocation 0 0 990 2                         | 9  | 8
            addviewslavelocation 0 0 990 2 4                  | 9  | 10
            Boost view 2 2                                    | 10 | 7
            Boost far_wall 100 2                              | 9  | 8
            StreamInTextures 2 -objects far*                  | 9  | 11
            StreamInTextures 2 -at 0 0 995                    | 9  | 9
            """)
    void aTimedCommandHoldsForItsSeconds(String command, int nearMips, int farMips) {
        game.type(command);
        game.frames(110);
        assertThat(List.of(near.residentMips(), far.residentMips())).containsExactly(nearMips, farMips);
        assertThat(List.of(near.wantedMips(), far.wantedMips())).containsExactly(nearMips, farMips);

        game.frames(20);
        assertThat(List.of(near.wantedMips(), far.wantedMips())).containsExactly(9, 7);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            ForceMipsResident fra 5                           | far
            ForceMipsResident "" 5                            | far
            PrestreamTextures "" 5                            | far
            SetTexture "" NeverStream True                    | far
            Boost "" 8 5                                      | far_wall
            ForceMipsResident far -1                          | SECONDS
            ForceMipsResident far 1,5                         | decimal
            PrestreamTextures cave 5                          | near
            AddViewLocation 0 0 five 1                        | number
            Boost veiw 2 5                                    | view
            Boost view 1e9 5                                  | 1000
            StreamInTextures 5 -objects far* -cinematic Wrold | World
            StreamInTextures 5 -objects statue                | far_wall
            StreamInTextures 0                                | SECONDS
            StreamOut lots                                    | MB
            PauseStreaming maybe                              | off
            DefragTexturePool                                 | ContiguousPool
            """)
    void aWrongCommandSaysWhatIsValidAndChangesNothing(String command, String hint) {
        String before = game.type("Stat Streaming");

        assertThat(game.type(command).split("Error:", 2)[1]).contains(hint);
        game.frames(30);
        assertThat(game.type("Stat Streaming")).isEqualTo(before);
    }

    /** Eight whole chains are 5.35 MB. A pool of 8 keeps a quarter as its margin, however small the margin is now. */
    @Test
    void theAdvisedPoolAllowsForTheMarginThatASmallPoolCut() {
        for (int i = 0; i < 6; i++) {
            game.placed("more" + i, 5);
        }
        game.type("Set bUseTextureStreaming False; Set PoolSize 1");

        assertThat(game.type("Stat Streaming")).contains("PoolSize=8 would fit");
        game.type("Set PoolSize 8");
        assertThat(game.settle()).isEqualTo(StreamResult.ALL_LOADED);
    }

    @Test
    void aNonStreamingTextureWithNoRoomIsNotPassedOverByTheTotals() {
        game.type("Set PoolSize 0.5; SetTexture far NeverStream True");
        game.settle();

        assertThat(game.type("Stat Streaming")).contains("No room for 0.66 MB non-streaming", "PoolSize=1 would fit");
        assertThat(game.type("Stat StreamingDetails")).contains("Under budget 0.00 MB");
    }

    @Test
    void streamInTexturesReportsOnceAndWaitHoldsLaterCommands() {
        game.type("StreamInTextures 5 -objects far_wall -wait; Get PoolSize");
        assertThat(game.lines).as("only the echo").hasSize(1);
        game.lines.clear();

        game.frames(10 * 60);
        assertThat(game.lines.get(0)).startsWith("StreamInTextures: AllLoaded");
        assertThat(game.lines.get(1)).contains("PoolSize");
        assertThat(game.lines).filteredOn(line -> line.contains("StreamIn")).hasSize(1);
    }

    @Test
    void theDetailsCountEachStreamTypeAndTheLightmaps() {
        game.mipscope.addDynamicObject("hero", Game.at(1, game.load(game.request("skin"))));
        game.mipscope.addObject(
                "floor", Game.at(1, game.load(game.request("light").withGroup("Lightmap"))));
        game.type("ForceMipsResident far 60; StreamAllResources");

        // The lightmap needs 0.04 * 1024 texels, which its tail has.
        assertThat(game.type("Stat StreamingDetails"))
                .contains("Static 2 0.05 MB 0.05 MB", "Dynamic 1 0.67 MB 0.67 MB", "Forced 1 0.67 MB 0.67 MB")
                .contains("Lightmaps 0.00 MB resident of 0.67 MB on disk", "Under budget 58.61 MB")
                .contains("7 grows, 0 shrinks");
        assertThat(game.type("TextureGroups")).contains("World 3 1.38 MB 1.38 MB", "All 4 1.39 MB");
    }

    @Test
    void anInvestigationListsEveryViewAndPricesASharedEffect() {
        game.type("AddViewLocation 0 0 990 60");
        far.markDrawnUntracked();

        // 699,064 bytes for 11 mips, against 10,936 for the 8 that the second view needs.
        assertThat(game.type("InvestigateTexture far"))
                .contains("LastRenderTime", "main wants 64x64", "view1 wants 128x128", "costs 0.66 MB");
    }

    @Test
    void streamOutPauseAndResume() {
        assertThat(game.type("PauseStreaming; StreamOut 5")).contains("Streamed out 0.04 MB from 1 texture");
        game.frames(30);
        assertThat(game.type("InvestigateTexture near")).contains("Limit Paused");
        assertThat(game.type("StreamAllResources")).contains("paused");

        game.type("PauseStreaming");
        game.frames(30);
        assertThat(near.residentMips()).isEqualTo(9);
    }
}
