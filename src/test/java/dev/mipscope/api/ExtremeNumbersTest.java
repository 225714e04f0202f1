package dev.mipscope.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Any number that a host passes is either refused by the call that takes it, or does no harm later. */
class ExtremeNumbersTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            floats = {
                Float.MAX_VALUE,
                -Float.MAX_VALUE,
                (float) 1e17,
                Float.MIN_VALUE,
                0,
                Float.NaN,
                Float.POSITIVE_INFINITY
            })
    void theCallRefusesItOrTheFiguresStayNumbers(float value) {
        Duration time = Duration.ofSeconds((long) value);
        try (Game game = new Game(folder)) {
            Mipscope mipscope = game.mipscope;
            StreamedTexture texture = game.placed("brick", 4);
            DynamicObject mover = mipscope.addDynamicObject("mover", Game.at(4, texture));
            Supplier<Bounds> box = () -> new Bounds(value, value, value, value, value, value);
            Supplier<View> view = () -> new View(-value, -value, -value, Integer.MAX_VALUE, Float.MIN_VALUE);
            Consumer<List<Patch>> place = patches ->
                    mipscope.addObject("far", List.of(new TextureUse(texture, "paint", "baseColor", patches)));
            float[] corners = {value, 0, 0, -value, 0, 0, 0, value, value};
            List<Runnable> calls = List.of(
                    () -> place.accept(List.of(new Patch(box.get(), value))),
                    () -> place.accept(Patch.ofTriangles(
                            corners, new float[] {0, 0, 1e-20f, 0, 0, 1e-20f}, new int[] {0, 1, 2}, value)),
                    () -> mover.place(box.get(), value),
                    () -> mover.boost(value),
                    () -> mover.prestream(time),
                    () -> texture.force(time, true),
                    () -> mipscope.boostView(value),
                    () -> mipscope.addView(view.get(), value, time),
                    () -> mipscope.setView(view.get()),
                    () -> mipscope.reserve("room", (long) value),
                    () -> mipscope.streamAll(time));

            for (Runnable call : calls) {
                Throwable refusal = catchThrowable(call::run);
                if (refusal != null) {
                    assertThat(refusal)
                            .isExactlyInstanceOf(IllegalArgumentException.class)
                            .hasMessageContaining("=");
                }
                assertThat(game.type("InvestigateTexture brick; Stat Streaming; ListStreamingTextures"))
                        .contains("brick")
                        .doesNotContain("Internal error", "NaN", "Infinity");
                assertThat(texture.wantedMips()).isBetween(1, 11);
            }
        }
    }
}
