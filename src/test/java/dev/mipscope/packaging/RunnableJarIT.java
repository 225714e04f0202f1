package dev.mipscope.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.Pty;
import dev.mipscope.testing.Transcript;
import dev.mipscope.testing.VirtualDisplay;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs a copy of the jar far from the project, with no option for Java. */
class RunnableJarIT {
    private static final Pattern NEW_ENOUGH = Pattern.compile("JAVA_VERSION=\"(1[7-9]|[2-9]\\d)");
    private static final int ORANGE = 0xFF8000;

    @TempDir
    Path folder;

    private Path jar;

    /** The tests' own Java, and each of version 17 or later that is installed beside it. */
    static Set<Path> javas() throws IOException {
        Path ours = Path.of(System.getProperty("java.home")).toRealPath();
        Set<Path> javas = new TreeSet<>(Set.of(ours.resolve("bin/java")));
        try (Stream<Path> beside = Files.list(ours.getParent())) {
            for (Path home : beside.toList()) {
                Path release = home.resolve("release");
                if (Files.isExecutable(home.resolve("bin/java"))
                        && Files.isRegularFile(release)
                        && NEW_ENOUGH.matcher(Files.readString(release)).find()) {
                    javas.add(home.toRealPath().resolve("bin/java"));
                }
            }
        }
        return javas;
    }

    @BeforeEach
    void copyTheJar() throws IOException {
        jar = Files.copy(
                Jars.RUNNABLE, Files.createDirectory(folder.resolve("my tools")).resolve("renamed.jar"));
        Files.write(folder.resolve("paint.webp"), losslessWebp(128, ORANGE));
    }

    @ParameterizedTest
    @MethodSource("javas")
    void itTellsItsVersionAndItsOptionsAndWritesTheDefaults(Path java) {
        Transcript version = bare(java, "--version");
        Transcript help = bare(java, "--help");
        Transcript write = bare(java, "--write-ini", "mine.ini");

        assertThat(version.out()).isEqualTo("Mipscope " + Jars.VERSION);
        assertThat(help.out()).startsWith("Usage: mipscope");
        assertThat(folder.resolve("mine.ini")).hasSameBinaryContentAs(Path.of("config/streaming.ini"));
        assertThat(version.err() + help.err() + write.err()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("javas")
    void aWindowDrawsAnObjWithAWebpMapAndJavaWarnsOfNothing(Path java) throws IOException {
        Files.writeString(folder.resolve("wall.mtl"), "newmtl paint\nKd 1 1 1\nmap_Kd paint.webp\n");
        Files.writeString(folder.resolve("wall.obj"), """
                mtllib wall.mtl
                v -1 -1 0
                v 1 -1 0
                v 0 1 0
                vt 0 0
                vt 1 0
                vt 0.5 1
                usemtl paint
                f 1/1 2/2 3/3
                """);

        try (VirtualDisplay display = new VirtualDisplay(folder, 320, 240)) {
            Transcript run = AppRun.in(folder)
                    .fromJar(java, jar)
                    .on(display)
                    .env("JDK_JAVA_OPTIONS", "-Xlog:library:file=libraries-%p.log")
                    .args("wall.obj", "--device", "window", "--size", "320x240", "--strict")
                    .set("Compression=none")
                    .exec("Stat Streaming", "Wait 2", "DumpTexture paint paint.png", "Quit")
                    .succeed();

            assertThat(run.out()).contains("Over Budget");
            assertThat(run.err()).contains("1 object and 1 texture").doesNotContainIgnoringCase("warning", "LWJGL");
        }
        assertThat(librariesLoaded())
                .as("the native libraries, of which a headless JDK lacks AWT's for X11")
                .contains("libawt")
                .doesNotContain("libawt_xawt");
        assertThat(ImageIO.read(folder.resolve("paint.png").toFile()).getRGB(0, 0) & 0xFFFFFF)
                .isEqualTo(ORANGE);
    }

    @ParameterizedTest
    @MethodSource("javas")
    void aTerminalGetsAPromptThatCompletesAndJavaWarnsOfNothing(Path java) throws Exception {
        try (Pty terminal = AppRun.in(folder)
                .fromJar(java, jar)
                .args("paint.webp", "--device", "offscreen", "--size", "16x16")
                .startOnTerminal()) {
            terminal.await("mipscope>");
            terminal.send("Get PoolS" + Pty.TAB + Pty.ENTER);
            terminal.await("PoolSize = 64");
            terminal.send(Pty.CTRL_D);

            assertThat(terminal.awaitExit()).isZero();
            assertThat(terminal.text()).doesNotContainIgnoringCase("warning", "LWJGL");
        }
    }

    @Test
    void everyNativeLibraryForLinuxIsThereForWindowsAndBothKindsOfMac() {
        List<String> linux = natives("linux/x64/");

        assertThat(linux).contains("lwjgl", "lwjgl_opengl", "glfw", "assimp");
        assertThat(natives("windows/x64/")).hasSameElementsAs(linux);
        assertThat(natives("macos/x64/"))
                .hasSameElementsAs(natives("macos/arm64/"))
                .containsAll(linux);
        for (String system : List.of("Windows/x86_64", "Mac/x86_64", "Mac/arm64")) {
            assertThat(natives("org/jline/nativ/" + system + "/")).containsExactly("jlinenative");
        }
    }

    private Transcript bare(Path java, Object... arguments) {
        return AppRun.bare(folder).fromJar(java, jar).args(arguments).succeed();
    }

    private static List<String> natives(String folder) {
        return Jars.files(Jars.RUNNABLE).stream()
                .filter(file -> file.startsWith(folder))
                .map(file -> file.replaceAll(".*/(lib)?|\\.\\w+$", ""))
                .toList();
    }

    /** A square of one colour. Each of its prefix codes has one symbol, so the pixels take no bits. */
    private static byte[] losslessWebp(int side, int rgb) {
        BigInteger bits = BigInteger.valueOf(0x2F | (side - 1L) << 8 | (side - 1L) << 22);
        // Past the hint about alpha, the version, and three flags that are off.
        int position = 43;
        for (int symbol : new int[] {rgb >> 8 & 0xFF, rgb >> 16, rgb & 0xFF, 0xFF, 0}) {
            bits = bits.or(BigInteger.valueOf(0b101 | symbol << 3).shiftLeft(position));
            position += 11;
        }
        int streamBytes = 32;
        ByteBuffer file = ByteBuffer.allocate(20 + streamBytes).order(ByteOrder.LITTLE_ENDIAN);
        file.put("RIFF".getBytes(StandardCharsets.US_ASCII)).putInt(12 + streamBytes);
        file.put("WEBPVP8L".getBytes(StandardCharsets.US_ASCII)).putInt(streamBytes);
        for (int i = 0; i < streamBytes; i++) {
            file.put(bits.shiftRight(8 * i).byteValue());
        }
        return file.array();
    }

    /** The model's importer has a JVM, and so a log, of its own. */
    private String librariesLoaded() throws IOException {
        StringBuilder text = new StringBuilder();
        try (DirectoryStream<Path> logs = Files.newDirectoryStream(folder, "libraries-*.log")) {
            for (Path log : logs) {
                text.append(Files.readString(log));
            }
        }
        return text.toString();
    }
}
