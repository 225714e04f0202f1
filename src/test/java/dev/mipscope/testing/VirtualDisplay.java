package dev.mipscope.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntPredicate;

/** An Xvfb server of the test's own, with its keyboard, mouse, clipboard and pixels. It has no window manager. */
public final class VirtualDisplay implements AutoCloseable {
    private static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(60);

    private final Path screenFile;
    private final List<Process> processes = new ArrayList<>();
    private final String name;
    private final SharedJvm jvm;

    public VirtualDisplay(Path folder, int width, int height) throws IOException {
        screenFile = folder.resolve("Xvfb_screen0");
        // With the usual repeat delay, a key repeats when a busy machine holds xdotool up between press and release.
        String options =
                "-displayfd 1 -nolisten tcp -noreset -ardelay 60000 -screen 0 " + width + "x" + height + "x24 -fbdir";
        List<String> words = new ArrayList<>(List.of(("Xvfb " + options).split(" ", -1)));
        words.add(folder.toString());
        Path log = folder.resolve("Xvfb.log");
        Process server = new ProcessBuilder(words).redirectError(log.toFile()).start();
        processes.add(server);
        String number = server.inputReader(StandardCharsets.UTF_8).readLine();
        assertThat(number)
                .as("the display of Xvfb, which said: %s", Files.readString(log))
                .isNotNull();
        name = ":" + number;
        jvm = new SharedJvm(name);
    }

    /** The value for {@code DISPLAY}. */
    public String name() {
        return name;
    }

    SharedJvm jvm() {
        return jvm;
    }

    public void xdotool(String... words) throws IOException {
        Process process = client("xdotool", words).redirectErrorStream(true).start();
        String said = output(process);
        assertThat(process.onExit().join().exitValue()).as(said).isZero();
    }

    public void type(String text) throws IOException {
        xdotool("type", "--", text);
    }

    /** Drops files on the window whose title holds {@code title}. */
    public void drop(String title, Path... files) throws IOException {
        String window =
                output(client("xdotool", "search", "--name", title).start()).strip();
        DragSource.drop(name.substring(1), Integer.parseInt(window), List.of(files));
    }

    /** Puts text on the clipboard, and returns once another program can read it. */
    public void copy(String text) throws IOException {
        Process owner = client("xclip", "-quiet", "-selection", "clipboard")
                .redirectErrorStream(true)
                .redirectOutput(Redirect.DISCARD)
                .start();
        processes.add(0, owner);
        owner.getOutputStream().write(text.getBytes(StandardCharsets.UTF_8));
        owner.getOutputStream().close();
        long start = System.nanoTime();
        while (!output(client("xclip", "-o", "-selection", "clipboard").start()).equals(text)) {
            assertThat(System.nanoTime() - start).as("the wait for xclip").isLessThan(TIMEOUT_NANOS);
        }
    }

    /** How many pixels on the screen have such a colour, given as 0xRRGGBB. The file is in the format of xwd. */
    public int countPixels(IntPredicate rgb) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(screenFile));
        int headerBytes = file.getInt(0);
        int colourTableBytes = file.getInt(76) * 12;
        file.order(file.getInt(28) == 0 ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
        file.position(headerBytes + colourTableBytes);
        int count = 0;
        while (file.remaining() >= Integer.BYTES) {
            count += rgb.test(file.getInt() & 0xFFFFFF) ? 1 : 0;
        }
        return count;
    }

    @Override
    public void close() {
        jvm.close();
        for (Process process : processes) {
            process.destroy();
            process.onExit().join();
        }
    }

    private ProcessBuilder client(String program, String... arguments) {
        List<String> words = new ArrayList<>(List.of(program));
        words.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(words);
        builder.environment().put("DISPLAY", name);
        return builder;
    }

    private static String output(Process process) throws IOException {
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
