package dev.mipscope.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.mipscope.testing.TestImages;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostCommandsTest {
    private Game game;

    @BeforeEach
    void open(@TempDir Path folder) {
        game = new Game(folder);
        game.mipscope.addCommand(
                "Teleport place x [yaw]",
                "Moves the player",
                args -> args.get(0) + "|" + Float.parseFloat(args.get(1)) + "|" + args.size());
    }

    @AfterEach
    void close() {
        game.close();
    }

    @Test
    void aHostsCommandGetsItsArgumentsHelpAndUsageErrors() {
        assertThat(game.type("teleport \"great hall\" -2")).endsWith("great hall|-2.0|2");
        assertThat(game.type("Teleport cave 1 90")).endsWith("cave|1.0|3");
        assertThat(game.type("Teleport cave")).contains("Missing x", "Teleport place x [yaw]");
        assertThat(game.type("Teleport cave far")).contains("Error", "\"far\"", "Teleport place x [yaw]");
        assertThat(game.type("Help")).contains("This program", "Moves the player");
        assertThat(game.type("Teleprot")).contains("Teleport");
    }

    @Test
    void aHostsCommandIsTakenToHaveAnyEffect() {
        assertThat(game.type("Help Teleport")).contains("a scene's tour may not run it");
    }

    @Test
    void noCommandWritesOverAHostsTextures(@TempDir Path art) {
        Path now = TestImages.png(art.resolve("now.png"), 8, 8, (x, y) -> -1);
        Path later = TestImages.png(art.resolve("later.png"), 8, 8, (x, y) -> 0);
        game.load(TextureRequest.ofFile("now", TextureKind.COLOR, now));
        var unused = game.mipscope.loadTexturesInBackground(
                List.of(TextureRequest.ofFile("later", TextureKind.COLOR, later)));

        assertThat(game.type("DumpTexture later " + now)).contains("this run has loaded it");
        assertThat(game.type("DumpTexture now " + later)).contains("this run has loaded it");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "TELEPORT", "Quit", "Stat", "Stat Player", "Go [x] y", "Go x x", "Go; Quit", "Go -fast"})
    void aUsageThatIsMalformedOrTakenIsRefused(String usage) {
        assertThatIllegalArgumentException().isThrownBy(() -> game.mipscope.addCommand(usage, "", args -> ""));
    }

    @Test
    void aCommandMayNotUpdateOrCloseAndTheConsoleSurvivesIt() {
        game.mipscope.addCommand("Step", "", args -> {
            game.mipscope.update();
            return "";
        });
        game.mipscope.addCommand("End", "", args -> {
            game.mipscope.close();
            return "";
        });

        assertThat(game.type("Step; End; Get PoolSize"))
                .contains("Step threw", "call=update", "End threw", "call=close", "64");
    }

    @Test
    void quitIsTheHostsToHeed() {
        assertThat(game.mipscope.quitRequested()).isFalse();
        game.type("Quit");
        assertThat(game.mipscope.quitRequested()).isTrue();
    }

    @Test
    void simulatedStorageHasNothingToDrawWith() {
        StreamedTexture brick = game.placed("brick", 1);

        assertThatIllegalStateException().isThrownBy(brick::glName).withMessageContaining("needs OpenGL");
        assertThatIllegalStateException().isThrownBy(game.mipscope::overlay).withMessageContaining("needs OpenGL");
    }
}
