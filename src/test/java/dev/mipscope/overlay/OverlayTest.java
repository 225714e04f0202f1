package dev.mipscope.overlay;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.mipscope.console.History;
import dev.mipscope.console.TestConsole;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.testing.GlTestDevice;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The overlay on real OpenGL, over black. */
class OverlayTest {
    private static final int WIDTH = 400;
    private static final int HEIGHT = 240;

    private final GlTestDevice gl = new GlTestDevice();
    private final Gpu gpu = gl.gpu();
    private final TestConsole test = new TestConsole();
    private final Panels panels = new Panels();
    private final CommandList list = new CommandList();
    private final ByteBuffer pixels = ByteBuffer.allocateDirect(WIDTH * HEIGHT * 4);
    private DropDownConsole dropDown;
    private Overlay overlay;
    private TextureHandle texture;
    private Descriptor target;
    private double seconds;

    @BeforeEach
    void open(@TempDir Path folder) throws OutOfDeviceMemoryException {
        dropDown = new DropDownConsole(test.console, new History(folder.resolve("history"), test.output));
        overlay = new Overlay(gpu, dropDown, panels);
        texture = gpu.device()
                .createTexture(new TextureDesc.Target("test", TextureDesc.TargetFormat.RGBA8, WIDTH, HEIGHT, 1));
        target = gpu.descriptors().renderTargets().allocate(texture);
    }

    @AfterEach
    void close() {
        overlay.close();

        gl.close();
    }

    @Test
    void anErrorInAPanelIsRedAtTheTopRightAndDoublesWithTheScale() {
        panels.toggle("Streaming", () -> List.of(Line.of(Style.ERROR.of("Over Budget"))));
        // Eleven cells of 8 points end 20 points from the right edge, in a row from 20 to 38 points down.
        for (int scale : new int[] {1, 2, 1}) {
            frame(scale);
            IntSummaryStatistics x = red().map(i -> i % WIDTH).summaryStatistics();
            IntSummaryStatistics y = red().map(i -> i / WIDTH).summaryStatistics();
            assertThat(WIDTH - x.getMin()).isBetween(105 * scale, 108 * scale);
            assertThat(WIDTH - x.getMax()).isBetween(20 * scale, 23 * scale);
            assertThat(List.of(y.getMin(), y.getMax())).allMatch(row -> row >= 20 * scale && row <= 38 * scale);
        }
    }

    @Test
    void theConsoleCoversTheTopAndPanelsMoveBelowIt() {
        panels.toggle("Streaming", () -> List.of(Line.of(Style.ERROR.of("Over Budget"))));
        dropDown.toggle();
        frame(1);
        int consoleRows =
                (int) IntStream.range(0, HEIGHT).filter(y -> rgb(1, y) != 0).count();
        assertThat(consoleRows).isBetween(HEIGHT / 3, HEIGHT / 2);
        assertThat(red().min().orElseThrow() / WIDTH).isGreaterThan(consoleRows);
        dropDown.toggle();
        panels.hideAll();
        frame(1);
        assertThat(IntStream.range(0, WIDTH * HEIGHT).filter(i -> rgb(i % WIDTH, i / WIDTH) != 0))
                .isEmpty();
    }

    @Test
    void glyphsBeyondAsciiAreDrawnAndMissingOnesShareAVisibleBox() {
        List<Integer> box = redPixelsOf("\u0e01");
        assertThat(box).isNotEmpty().isEqualTo(redPixelsOf("\u0e02"));
        assertThat(redPixelsOf("Ж")).isNotEmpty().isNotEqualTo(box);
    }

    @Test
    void aScreenshotGetsThePanelsButNotTheConsoleOrCrosshair() {
        panels.toggle("Streaming", () -> List.of(Line.of(Style.ERROR.of("Over Budget"))));
        overlay.setCrosshair(true);
        dropDown.toggle();
        frame(1);
        assertThat(rgb(WIDTH / 2, HEIGHT / 2)).isEqualTo(0xffffff);
        picture(() -> overlay.recordPanels(list, target, WIDTH, HEIGHT, 1));
        assertThat(red().max().orElseThrow() / WIDTH).isLessThan(40);
        assertThat(List.of(rgb(1, 1), rgb(WIDTH / 2, HEIGHT / 2))).containsOnly(0);
    }

    @Test
    void aCaptionIsWrappedAndCentredAboveTheHintAndPanelsStopShortOfIt() {
        panels.toggle("Long", () -> Collections.nCopies(30, Line.of(Style.ERROR.of("Over Budget"))));
        overlay.setHint("A hint");
        overlay.setCaption("H".repeat(30) + " " + "H".repeat(20));
        frame(1);
        // The hint starts at row 204. Two rows of 18 points end 20 above that, and the longer is 240 wide.
        IntSummaryStatistics x = white().map(i -> i % WIDTH).summaryStatistics();
        IntSummaryStatistics y = white().map(i -> i / WIDTH).summaryStatistics();
        assertThat(x.getMin()).isBetween(80, 83);
        assertThat(x.getMax()).isBetween(316, 319);
        assertThat(y.getMin()).isBetween(148, 156);
        assertThat(y.getMax()).isBetween(176, 184);
        assertThat(red().max().orElseThrow() / WIDTH).isLessThan(138);
        overlay.setCaption("");
        frame(1);
        assertThat(white()).isEmpty();
        assertThat(red().max().orElseThrow() / WIDTH).isGreaterThan(148);
    }

    @Test
    void theLoadingBarIsFilledInProportion() {
        picture(() -> overlay.recordLoading(list, target, WIDTH, HEIGHT, 1, "Cooking", 0.25));
        // The bar leaves two cells free on each side: a quarter of 368 pixels.
        assertThat(IntStream.range(0, WIDTH).filter(x -> (rgb(x, HEIGHT / 2) & 0xff) > 200))
                .hasSize(92);
    }

    @Test
    void aMinimisedOrTinyWindowIsHarmless() {
        test.run("Help");
        panels.toggle("Streaming", () -> List.of(Line.of(Style.ERROR.of("Over Budget"))));
        overlay.setHint("A hint");
        overlay.setCaption("A caption");
        dropDown.toggle();
        dropDown.paste("Look li");
        dropDown.press(ConsoleKey.TAB);
        for (int side : new int[] {0, 1, 30}) {
            picture(() -> overlay.record(list, target, side, side, 1, ++seconds));
        }
        frame(1);
        assertThat(red()).isNotEmpty();
    }

    @Test
    void aFrameWithNothingOpenMakesNoGarbage() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        overlay.setCrosshair(true);
        long leastBytes = Long.MAX_VALUE;
        for (int i = 0; i < 10; i++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            overlay.setHint("WASD moves · ` opens the console");
            overlay.setCaption("The forest streams in as you walk.");
            overlay.record(list, target, WIDTH, HEIGHT, 1, i);
            leastBytes = Math.min(leastBytes, threads.getCurrentThreadAllocatedBytes() - before);
            gpu.submit(list);
            gpu.timeline().endFrame();
        }
        assertThat(leastBytes).isZero();
    }

    private List<Integer> redPixelsOf(String text) {
        panels.hideAll();
        panels.toggle("text", () -> List.of(Line.of(Style.ERROR.of(text))));
        frame(2);
        return red().boxed().toList();
    }

    private void frame(float scale) {
        picture(() -> overlay.record(list, target, WIDTH, HEIGHT, scale, ++seconds));
    }

    private void picture(Runnable recording) {
        list.transition(texture, ResourceState.RENDER_TARGET);
        list.beginPass(new PassDesc("clear", target, null, true));
        list.endPass();
        recording.run();
        gpu.submit(list);
        gl.device().readPixels(texture, pixels.clear());
        gpu.timeline().endFrame();
    }

    private int rgb(int x, int y) {
        return pixels.getInt(4 * (y * WIDTH + x)) >>> 8;
    }

    private IntStream white() {
        return IntStream.range(0, WIDTH * HEIGHT)
                .filter(i -> (rgb(i % WIDTH, i / WIDTH) >> 16) > 230)
                .filter(i -> (rgb(i % WIDTH, i / WIDTH) & 0xff) > 240);
    }

    /** The indices of the clearly red pixels. */
    private IntStream red() {
        return IntStream.range(0, WIDTH * HEIGHT).filter(i -> {
            int rgb = rgb(i % WIDTH, i / WIDTH);
            return (rgb >> 16) > 150 && (rgb >> 8 & 0xff) < 100;
        });
    }
}
