package dev.mipscope.bench.sponza;

import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Jvm;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Starts either program as a user would, in a window, and waits for a line from it. */
final class Launches {
    /** The line that was waited for, and how long after the start of the process it came. */
    record Reply(String line, double seconds) {}

    private final Benchmark.Folders folders;
    private final Sponza sponza;
    private final Path log;
    private final String jMonkeyClassPath;

    Launches(Benchmark.Folders folders, Sponza sponza) throws IOException, URISyntaxException {
        this.folders = folders;
        this.sponza = sponza;
        log = folders.work().resolve("launch.log");
        Path viewer = Path.of(JMonkeyViewer.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        jMonkeyClassPath = viewer + File.pathSeparator + resolve("jmonkey");
    }

    /** Shows the first view for a frame, and returns the answer of Stat Streaming. */
    Reply mipscope(Path cache) throws IOException {
        return await(
                "{\"command\":\"Stat Streaming\"",
                List.of(
                        folders.project().resolve("mipscope").toString(),
                        sponza.file().toString(),
                        "--device=window",
                        "--size=" + Sponza.WIDTH + "x" + Sponza.HEIGHT,
                        "--camera=" + sponza.views().get(0),
                        "--cache=" + cache,
                        "--json",
                        "--exec=Wait 1; Stat Streaming; Quit"));
    }

    Reply jMonkey(List<String> views, String lineStart) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                Jvm.JAVA,
                "-cp",
                jMonkeyClassPath,
                JMonkeyViewer.class.getName(),
                sponza.file().toString(),
                Integer.toString(Sponza.WIDTH),
                Integer.toString(Sponza.HEIGHT)));
        words.addAll(views);
        return await(lineStart, words);
    }

    /** Compiles an adapter and its benchmark's game against this build, and returns their class path. */
    String compileAdapter(String adapter, String engine) throws IOException {
        Path classes = Files.createDirectories(folders.work().resolve(adapter + "-adapter"));
        // The engine has its own version of LWJGL.
        String classPath = Stream.concat(
                        Stream.of(classes.toString(), resolve(engine)),
                        Stream.of(Jvm.CLASS_PATH.split(File.pathSeparator, -1))
                                .filter(entry ->
                                        !Path.of(entry).getFileName().toString().startsWith("lwjgl")))
                .collect(Collectors.joining(File.pathSeparator));
        Path sources = folders.project().resolve("adapters/" + adapter + "/src");
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-implicit:class",
                        "-Xprefer:source",
                        "-d",
                        classes.toString(),
                        "-cp",
                        classPath,
                        "-sourcepath",
                        Stream.of("main/java", "test/java", "../../testing/src/test/java")
                                .map(part -> sources.resolve(part).toString())
                                .collect(Collectors.joining(File.pathSeparator)),
                        sources.resolve("test/java/dev/mipscope/" + adapter + "/SponzaGame.java")
                                .toString());
        if (status != 0) {
            throw new IOException("the adapter did not compile");
        }
        return classPath;
    }

    /** Runs an adapter's SponzaGame. */
    Reply adapter(String adapter, String classPath, List<String> arguments, String lineStart) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                Jvm.JAVA, "-Djava.awt.headless=true", "-cp", classPath, "dev.mipscope." + adapter + ".SponzaGame"));
        words.addAll(arguments);
        return await(lineStart, words);
    }

    private Reply await(String lineStart, List<String> words) throws IOException {
        // The engine unpacks native libraries into its working folder.
        ProcessBuilder builder =
                new ProcessBuilder(words).directory(folders.work().toFile()).redirectError(log.toFile());
        long startNanos = System.nanoTime();
        Process process = builder.start();
        process.getOutputStream().close();
        Reply reply = null;
        try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
            for (String line = out.readLine(); line != null; line = out.readLine()) {
                if (line.startsWith(lineStart)) {
                    reply = new Reply(line, (System.nanoTime() - startNanos) / 1e9);
                }
            }
        }
        if (process.onExit().join().exitValue() != 0 || reply == null) {
            throw new IOException(words.get(0) + " failed: " + Files.readString(log));
        }
        return reply;
    }

    /** Returns the libraries that the POM in a folder of src/bench names. */
    private String resolve(String engine) throws IOException {
        Path libraries = folders.work().resolve(engine + ".classpath");
        Path pom = folders.project().resolve("src/bench/" + engine + "/pom.xml");
        Process maven = new ProcessBuilder(
                        "mvn",
                        "-B",
                        "-q",
                        "-f",
                        pom.toString(),
                        "dependency:build-classpath",
                        "-Dmdep.outputFile=" + libraries)
                .redirectErrorStream(true)
                .redirectOutput(Redirect.to(log.toFile()))
                .start();
        if (maven.onExit().join().exitValue() != 0) {
            throw new IOException("Maven could not fetch " + engine + ": " + Files.readString(log));
        }
        return Files.readString(libraries).strip();
    }
}
