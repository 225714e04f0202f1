package dev.mipscope.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A copy of the scripts in a tiny project, with a PATH that holds only basic tools and fakes of Java, Maven and the
 * package manager. The fakes that change something log their calls.
 */
final class Checkout {
    record Run(int exitCode, String out, String err) {}

    final Path home;
    final Path root;
    final Map<String, String> environment = new HashMap<>();

    Checkout(Path folder) throws IOException {
        home = folder.toRealPath();
        root = home.resolve("my project");
        try (Stream<Path> scripts = Files.walk(Path.of("scripts"))) {
            Stream<Path> others = Stream.of(Path.of("mipscope"), Path.of(".ci/run"));
            for (Path script :
                    Stream.concat(scripts, others).filter(Files::isRegularFile).toList()) {
                Files.createDirectories(root.resolve(script).getParent());
                Files.copy(script, root.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        for (String source : List.of("pom.xml", "src/main/A.java", "shaders/a.frag", "config/streaming.ini")) {
            Files.createDirectories(root.resolve(source).getParent());
            Files.writeString(root.resolve(source), "first");
        }
        Files.createDirectories(home.resolve("bin"));
        for (String tool : "bash cat cksum dirname env find flock locale mkdir mv nice readlink rm script sleep sort"
                .split(" ", -1)) {
            Files.copy(onPath(tool), home.resolve("bin/" + tool), StandardCopyOption.COPY_ATTRIBUTES);
        }
        fake("java", """
                if [[ $1 == -version ]]; then echo "openjdk version \\"${VERSION:-17.0.9}\\"" >&2; exit; fi
                if [[ $1 == -XX:ArchiveClassesAtExit=* ]]; then
                  echo rehearsal >>"$HOME/log"; echo noise; cat; echo classes >"${1#*=}"; exit "${REHEARSAL_STATUS:-0}"
                fi
                printf '%s\\n' "$@" "locale $(locale charmap)"; [[ -t 0 ]] || cat""");
        fake("mvn", """
                echo "mvn $* data=${MIPSCOPE_TEST_DATA:-}" >>"$HOME/log"; echo noise; cat; sleep "${BUILD_SECONDS:-0}"
                mkdir -p target; cat src/main/A.java >target/mipscope.jar""");
        fake(
                "dpkg-query",
                "for p in \"${@:3}\"; do [[ \" ${MISSING:-} \" == *\" $p \"* ]] || echo \"$p installed\"; done");
        fake("apt-get", "echo \"apt-get $*\" >>\"$HOME/log\"; echo noise; cat; exit \"${APT_STATUS:-0}\"");
        fake("sudo", "echo sudo >>\"$HOME/log\"; \"$@\"");
        fake("id", "echo \"${USER_ID:-0}\"");
        for (String present : List.of("javac", "Xvfb", "xdotool", "xclip")) {
            fake(present, ":");
        }
        Files.createFile(home.resolve("log"));
        environment.putAll(
                Map.of("PATH", home.resolve("bin").toString(), "HOME", home.toString(), "ROOT", root.toString()));
    }

    void fake(String program, String body) throws IOException {
        Path file = Files.writeString(home.resolve("bin/" + program), "#!/usr/bin/env bash\n" + body + "\n");
        assertThat(file.toFile().setExecutable(true)).isTrue();
    }

    /** Runs a line of bash from outside the project, whose folder is $ROOT. */
    Run run(String command, String input) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(home.resolve("bin/bash").toString(), "-c", command)
                .directory(home.toFile())
                .redirectInput(Files.writeString(home.resolve("in"), input).toFile())
                .redirectOutput(home.resolve("out").toFile())
                .redirectError(home.resolve("err").toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("%s ends", command)
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        return new Run(
                process.exitValue(), Files.readString(home.resolve("out")), Files.readString(home.resolve("err")));
    }

    List<String> calls(String program) throws IOException {
        return Files.readAllLines(home.resolve("log")).stream()
                .filter(line -> line.startsWith(program))
                .toList();
    }

    private static Path onPath(String tool) {
        return Stream.of(System.getenv("PATH").split(":", -1))
                .map(folder -> Path.of(folder, tool))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new AssertionError(tool + " is not on PATH"));
    }
}
