package dev.mipscope.app.viewer;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.app.AppFixture;
import dev.mipscope.config.layers.ConfigLoader;
import dev.mipscope.config.layers.ConfigStack;
import dev.mipscope.console.Console;
import dev.mipscope.console.output.Output;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.overlay.Notices;
import dev.mipscope.runtime.Engine;
import dev.mipscope.runtime.FrameClock;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class StandingNoticesTest extends AppFixture {
    @Test
    void lookingAtAPoolThatFitsMakesNoGarbage() throws Exception {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (Engine engine = engineWithAForcedTexture("PoolSize=1")) {
            StandingNotices notices = new StandingNotices(engine, new Notices());
            long leastBytes = Long.MAX_VALUE;
            for (int second = 0; second < 10; second++) {
                long before = threads.getCurrentThreadAllocatedBytes();
                notices.update(second);
                leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
            }

            assertThat(leastBytes).isZero();
            assertThat(notices.overBudget().text()).isEmpty();
        }
    }

    /** A full chain of 1024 x 1024 in BC1 takes 699,064 bytes, which is 0.42 MB more than a quarter of a megabyte. */
    @Test
    void aFullPoolSaysHowMuchIsMissing() throws Exception {
        try (Engine engine = engineWithAForcedTexture("PoolSize=0.25")) {
            assertThat(new StandingNotices(engine, new Notices()).overBudget().text())
                    .startsWith("Over budget by 0.42 MB. PoolSize=")
                    .endsWith(" would fit.");
        }
    }

    private Engine engineWithAForcedTexture(String poolSize) throws Exception {
        FrameClock frames = new FrameClock();
        Console console = new Console(new Output(), frames::frame, frames::seconds);
        ConfigStack settings = ConfigLoader.forViewer()
                .settings(List.of(poolSize, "MemoryMargin=0"))
                .load(warning -> {});
        Engine engine = new Engine(
                new Engine.Parts(new NoneDevice(), true, settings, folder.resolve("cache"), console, frames));
        Path file = folder.resolve(rainbow("brick", 1024));
        engine.api().loadTextures(List.of(TextureRequest.ofFile("brick", TextureKind.COLOR, file)));
        engine.api().execute("ForceMipsResident brick 60");
        engine.update();
        engine.streamer().refresh();
        return engine;
    }
}
