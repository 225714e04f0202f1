package dev.mipscope.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.app.Main;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs the real program. It works in a folder of the test's, which also holds its cache and its history, and it has no
 * display unless the test gives it one.
 *
 * <p>A run in a {@link WorkingFolder} takes place in a {@link SharedJvm}. A run gets a JVM of its own, which costs a
 * second or more, if it has another folder, an environment variable, a jar or a terminal, or overlaps another run.
 *
 * <pre>{@code
 * Transcript run = AppRun.simulated(folder, scene).set("PoolSize=8").exec("Wait 5", "Stat Streaming").succeed();
 * long used = run.answer("Stat Streaming").get("poolUsedBytes").asLong();
 * }</pre>
 */
public final class AppRun {
    private final Path folder;
    private final List<String> arguments = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>();
    private List<String> program = fromClasses(Main.class);
    private SharedJvm sharedJvm = SharedJvm.WITHOUT_DISPLAY;
    private boolean needsOwnJvm;

    private AppRun(Path folder) {
        this.folder = folder;
        environment.putAll(environmentIn(folder));
    }

    /** With no arguments at all, for what needs no cache. */
    public static AppRun bare(Path folder) {
        return new AppRun(folder);
    }

    /** With no scene, and no option but the cache. */
    public static AppRun in(Path folder) {
        return bare(folder).args("--cache", folder.resolve("cache"));
    }

    /** On the none device with anisotropy off, answering in JSON. */
    public static AppRun simulated(Path folder, Path scene) {
        return in(folder).args(scene, "--device", "none", "--json").set("MaxAnisotropy=1");
    }

    /** On real OpenGL with a fixed step and anisotropy off, answering in JSON. */
    public static AppRun offscreen(Path folder, Path scene, int width, int height) {
        return in(folder)
                .args(scene, "--device", "offscreen", "--fixed-step", "--json", "--size", width + "x" + height)
                .set("MaxAnisotropy=1");
    }

    /** Runs a packaged jar as a user would, with no option for Java, in place of the tests' own classes. */
    public AppRun fromJar(Path java, Path jar) {
        program = List.of(java.toString(), "-jar", jar.toString());
        needsOwnJvm = true;
        return this;
    }

    public AppRun args(Object... words) {
        for (Object word : words) {
            arguments.add(word.toString());
        }
        return this;
    }

    /** Each is {@code Key=Value}. */
    public AppRun set(String... settings) {
        for (String setting : settings) {
            args("--set", setting);
        }
        return this;
    }

    public AppRun exec(String... commands) {
        return args("--exec", String.join("\n", commands));
    }

    public AppRun on(VirtualDisplay display) {
        environment.put("DISPLAY", display.name());
        sharedJvm = display.jvm();
        return this;
    }

    public AppRun env(String variable, Object value) {
        environment.put(variable, value.toString());
        needsOwnJvm = true;
        return this;
    }

    /** Runs to the end with nothing on standard input, whatever the exit code. */
    public Transcript run() {
        try (RunningApp app = start()) {
            return app.finish();
        }
    }

    /** Like {@link #run}, and the exit code must be 0. */
    public Transcript succeed() {
        Transcript run = run();
        assertThat(run.exitCode()).as("the exit code of %s", run).isZero();
        return run;
    }

    /** Starts it with standard input open. */
    public RunningApp start() {
        try {
            if (!needsOwnJvm && SharedJvm.canRunIn(folder)) {
                return new RunningApp(sharedJvm.run(arguments));
            }
            ProcessBuilder builder = new ProcessBuilder(words()).directory(folder.toFile());
            builder.environment().putAll(environment);
            return new RunningApp(builder.start());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Pty startOnTerminal() throws IOException {
        return new Pty(Pty.quote(List.of("cd", folder.toString())) + " && " + Pty.quote(words()), environment);
    }

    private List<String> words() {
        return Stream.concat(program.stream(), arguments.stream()).toList();
    }

    static Map<String, String> environmentIn(Path folder) {
        return Map.of("XDG_STATE_HOME", folder.resolve("state").toString(), "DISPLAY", "", "WAYLAND_DISPLAY", "");
    }

    static List<String> fromClasses(Class<?> main) {
        List<String> words = new ArrayList<>(Pty.java(main));
        // What the jar's manifest and the launcher give, and a collector and a heap that start quickly.
        words.addAll(
                1,
                List.of(
                        "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED",
                        "-Xlog:disable",
                        "-XX:+UseSerialGC",
                        "-XX:+IgnoreUnrecognizedVMOptions",
                        "-XX:+UseTransparentHugePages"));
        return words;
    }
}
