package dev.mipscope.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.testing.TestImages;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Hosts in JVMs of their own, with the library's jar on the module path, or with an LWJGL module missing. */
class HostPathsIT {
    private static final String HOST_JARS =
            "(imageio-|common-|commons-|jline-|jackson-core|juniversal|flatlaf|jspecify).*"
                    + "|lwjgl(-opengl|-stb)?-[\\d.]+(-natives-linux)?\\.jar";

    private static final String HOST = """
            package game;
            import dev.mipscope.api.*;
            import java.nio.file.Path;
            import java.util.List;
            public class Main {
                public static void main(String[] args) throws Exception {
                    MipscopeBuilder builder = Mipscope.builder().cacheFolder(Path.of("cache")).attachTerminal();
                    try (Mipscope mipscope = args.length > 0 ? builder.open() : builder.openSimulated()) {
                        mipscope.loadTextures(List.of(TextureRequest.ofFile("brick", TextureKind.COLOR, Path.of("brick.png"))));
                        mipscope.execute("ListTextures -csv list.csv; Stat Streaming", result -> System.out.println(result.json()));
                        mipscope.update();
                        System.out.println("font " + Mipscope.class.getClassLoader()
                                .getResource("com/formdev/flatlaf/fonts/jetbrains_mono/JetBrainsMono-Regular.ttf"));
                    }
                }
            }
            """;

    @TempDir
    Path folder;

    @Test
    void aModuleThatRequiresTheLibraryCooksAndAnswers() throws IOException {
        TestImages.png(folder.resolve("brick.png"), 128, 128, (x, y) -> -1);
        Files.writeString(folder.resolve("Main.java"), HOST);
        Files.writeString(
                folder.resolve("module-info.java"),
                "module game { requires dev.mipscope; requires org.lwjgl.natives; requires org.lwjgl.stb.natives; }");
        assertThat(run("javac", "-p", jars("none"), "-d", "classes", "Main.java", "module-info.java"))
                .isEmpty();

        assertThat(run("java", "-p", jars("none") + File.pathSeparator + "classes", "-m", "game/game.Main"))
                .contains("\"streamingTextures\":1", "\"unreadableTextures\":0", "font jar:")
                .doesNotContain("\"ok\":false", "Exception");
    }

    @Test
    void openingWithoutStbOrItsNativesSaysWhatToAdd() throws IOException {
        Files.writeString(folder.resolve("Main.java"), HOST);
        for (String missing : List.of("lwjgl-stb.*", "lwjgl-stb.*natives.*")) {
            // LWJGL would find natives that another run has unpacked in the usual folder.
            assertThat(run("java", "-Djava.io.tmpdir=" + folder, "-cp", jars(missing), "Main.java", "open"))
                    .contains("MipscopeException: Mipscope needs org.lwjgl:lwjgl-stb and its natives");
        }
    }

    private static String jars(String without) {
        return Stream.concat(
                        Stream.of(Jars.LIBRARY.toAbsolutePath()),
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                                .map(Path::of)
                                .filter(jar -> jar.getFileName().toString().matches(HOST_JARS))
                                .filter(jar -> !jar.getFileName().toString().matches(without)))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }

    private String run(String tool, String... arguments) throws IOException {
        List<String> words = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", tool).toString()));
        words.add((tool.equals("java") ? "" : "-J") + "-XX:TieredStopAtLevel=1");
        words.addAll(List.of(arguments));
        Process process = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        process.getOutputStream().close();
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }
}
