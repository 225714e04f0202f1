package dev.mipscope.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the future of {@link Mipscope#streamIn} completes, and what its callbacks may do. */
class StreamInFutureTest {
    private static final StreamInRequest PRESENT_VIEWS = StreamInRequest.lasting(Duration.ofSeconds(5));

    @TempDir
    Path folder;

    @Test
    void closingCancelsIt() {
        CompletableFuture<StreamResult> result;
        try (Game game = new Game(folder)) {
            game.placed("brick", 1);
            result = game.mipscope.streamIn(PRESENT_VIEWS);
        }

        assertThat(result.isCancelled()).isTrue();
    }

    @Test
    void aCallbackRunsOnceStreamAllHasDoneItsWorkAndSoMayClose() {
        try (Game game = new Game(folder)) {
            StreamedTexture brick = game.placed("brick", 2);
            CompletableFuture<Integer> mips = game.mipscope
                    .streamIn(PRESENT_VIEWS)
                    .thenApply(unused -> {
                        int resident = brick.residentMips();
                        game.mipscope.close();
                        return resident;
                    });

            assertThat(game.settle()).isEqualTo(StreamResult.ALL_LOADED);
            assertThat(mips).as("512 texels").isCompletedWithValue(10);
        }
    }

    @Test
    void streamAllWaitsForTexturesThatLoadInTheBackground() {
        try (Game game = new Game(folder)) {
            CompletableFuture<StreamedTexture> placed = game.mipscope
                    .loadTexturesInBackground(List.of(game.request("brick")))
                    .thenApply(textures -> {
                        game.mipscope.addObject("wall", Game.at(2, textures.get(0)));
                        return textures.get(0);
                    });

            assertThat(game.settle()).isEqualTo(StreamResult.ALL_LOADED);
            assertThat(placed.thenApply(StreamedTexture::residentMips)).isCompletedWithValue(10);
        }
    }

    @Test
    void aCommandMayLoadATextureAndWaitForIt() {
        try (Game game = new Game(folder)) {
            game.mipscope.addCommand("Load", "Loads a wall", unused -> {
                StreamedTexture brick = game.placed("brick", 2);
                game.mipscope.streamTails();
                int tailMips = brick.residentMips();
                return tailMips + " " + game.settle() + " " + brick.residentMips();
            });

            assertThat(game.type("Load")).as("64 and then 512 texels").contains("7 ALL_LOADED 10");
        }
    }

    @Test
    void aCallbackInAnUpdateMayCutToAnotherViewAndWaitForIt() {
        try (Game game = new Game(folder)) {
            game.placed("near", 1);
            StreamedTexture far = game.placed("far", 1000);
            CompletableFuture<StreamResult> cut = game.mipscope
                    .streamIn(PRESENT_VIEWS)
                    .thenApply(unused -> {
                        game.mipscope.setView(Game.viewFrom(999));
                        return game.settle();
                    });

            game.frames(60);

            assertThat(cut).isCompletedWithValue(StreamResult.ALL_LOADED);
            assertThat(far.wantedMips()).as("1024 texels").isEqualTo(11);
            assertThat(far.residentMips()).isEqualTo(11);
        }
    }
}
