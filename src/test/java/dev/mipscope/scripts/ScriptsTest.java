package dev.mipscope.scripts;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
class ScriptsTest {
    private static final String LAUNCH = "\"$ROOT/mipscope\"";
    private Checkout checkout;

    @BeforeEach
    void copyScripts(@TempDir Path folder) throws Exception {
        checkout = new Checkout(folder);
    }

    @Test
    void throughALinkOnlyTheProgramSeesTheArgumentsAndTheStandardStreams() throws Exception {
        Files.createSymbolicLink(checkout.home.resolve("link"), Path.of("my project/mipscope"));

        Checkout.Run run = checkout.run("MISSING=libgl1 MIPSCOPE_JAVA_OPTS='-Xmx1g -ea' ./link 'a b' '*'", "Quit\n");

        assertThat(run.out().lines())
                .endsWith(
                        "-Dmipscope.home=" + checkout.root,
                        "-Xmx1g",
                        "-ea",
                        "-jar",
                        checkout.root + "/target/mipscope.jar",
                        "a b",
                        "*",
                        "locale UTF-8",
                        "Quit")
                .doesNotContain("noise");
        assertThat(run.err()).contains("Building", "Installing libgl1");
    }

    @ParameterizedTest
    @CsvSource({
        "true, 1",
        "echo x >config/streaming.ini, 1",
        "echo x >src/main/A.java, 2",
        "echo x >pom.xml, 2",
        "rm shaders/a.frag, 2",
        "rm target/mipscope.jar, 2"
    })
    void theJarIsBuiltAgainOnlyWhenItsSourcesChange(String change, int builds) throws Exception {
        checkout.run("cd \"$ROOT\"; ./mipscope; " + change + "; ./mipscope", "");

        assertThat(checkout.calls("mvn")).hasSize(builds);
    }

    @ParameterizedTest
    @CsvSource({
        "true, 1",
        "sleep 0.02; echo x >src/main/A.java, 2",
        "export VERSION=21.0.1, 2",
        "cd ..; mv 'my project' moved; cd moved, 2"
    })
    void theClassArchiveIsMadeAgainForAnotherJarJavaOrFolder(String change, int rehearsals) throws Exception {
        Checkout.Run run = checkout.run("cd \"$ROOT\"; ./mipscope >&2; " + change + "; ./mipscope", "");

        assertThat(checkout.calls("rehearsal")).hasSize(rehearsals);
        assertThat(run.out()).containsPattern("-XX:SharedArchiveFile=.*/target/mipscope.jsa");
    }

    @Test
    void anArchiveOfAnotherJavaIsNotUsed() throws Exception {
        Checkout.Run run = checkout.run(LAUNCH + " >&2; VERSION=21.0.1 " + LAUNCH + " --cook", "");

        assertThat(run.out()).contains("-jar").doesNotContain("SharedArchiveFile");
    }

    @Test
    void aRehearsalThatCrashesLeavesNoArchiveAndIsNotRepeated() throws Exception {
        Checkout.Run run = checkout.run("export REHEARSAL_STATUS=134; " + LAUNCH + "; " + LAUNCH, "");

        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).contains("-jar").doesNotContain("SharedArchiveFile");
        assertThat(checkout.calls("rehearsal")).hasSize(1);
    }

    @Test
    void twoLaunchesAtOnceBuildOnce() throws Exception {
        Checkout.Run run = checkout.run("export BUILD_SECONDS=0.3; " + LAUNCH + " & " + LAUNCH + "; wait", "");

        assertThat(checkout.calls("mvn")).hasSize(1);
        assertThat(run.out().lines().filter("-jar"::equals)).hasSize(2);
    }

    @Test
    void aJarThatIsOpenKeepsItsBytesThroughARebuild() throws Exception {
        Checkout.Run run = checkout.run(
                "cd \"$ROOT\"; ./mipscope >&2; exec 5<target/mipscope.jar; echo second >src/main/A.java; ./mipscope >&2; cat - target/mipscope.jar <&5",
                "");

        assertThat(run.out()).isEqualTo("firstsecond\n");
    }

    @ParameterizedTest
    @CsvSource({
        "export VERSION=1.8.0_392, is Java 8",
        "export JAVA_HOME=$HOME/nowhere, 'nowhere, which has no bin/java'",
        "rm bin/java, Java was not found",
        "rm bin/javac, has no compiler",
        "rm bin/mvn, Maven was not found",
        "rm \"$ROOT/src/main/A.java\", The build failed"
    })
    void aMissingToolOrAFailedBuildIsExplained(String fault, String message) throws Exception {
        Checkout.Run run = checkout.run(fault + "; " + LAUNCH, "");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains(message);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "'', ''",
        "libgl1, --device none",
        "libgl1, --device=NONE",
        "libgl1, --cook",
        "libgl1, --write-ini my.ini",
        "libgl1, --help",
        "libgl1, --version"
    })
    void nothingIsInstalledUnlessItIsMissingAndNeeded(String missing, String arguments) throws Exception {
        assertThat(checkout.run("MISSING=" + missing + " " + LAUNCH + " " + arguments, "")
                        .exitCode())
                .isZero();
        assertThat(checkout.calls("apt-get")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"USER_ID=1000, apt-get install libegl1 libgl1", "APT_STATUS=100, Could not install libegl1 libgl1"})
    void whenMesaCannotBeHadTheProgramRunsButTheTestsFail(String obstacle, String message) throws Exception {
        String prefix = "MISSING='libgl1 libegl1' " + obstacle + " ";

        Checkout.Run program = checkout.run(prefix + LAUNCH, "y\n");
        Checkout.Run tests = checkout.run(prefix + "\"$ROOT/scripts/test\"", "");

        assertThat(program.err()).contains(message);
        assertThat(program.out()).contains("-jar");
        assertThat(tests.exitCode()).isEqualTo(2);
        assertThat(tests.err()).contains(message);
        assertThat(checkout.calls("sudo")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"y, 2", "n, 0", "'', 0"})
    void onATerminalAnOrdinaryUserIsAskedFirst(String answer, int sudoCalls) throws Exception {
        Checkout.Run run =
                checkout.run("MISSING=libgl1 USER_ID=1000 script -qec '" + LAUNCH + "' /dev/null", answer + "\n");

        assertThat(run.out()).contains("Install libgl1 with sudo", "-jar");
        assertThat(checkout.calls("sudo")).hasSize(sudoCalls);
    }

    @Test
    void ciPassesThePublicFilesIfTheyAreThereAndSaysSoIfNot() throws Exception {
        Checkout.Run without = checkout.run("cd \"$ROOT\"; bash .ci/run", "");
        checkout.run("mkdir -p shared/data; cd \"$ROOT\"; MISSING=xvfb bash .ci/run -Dtest=A", "");

        assertThat(without.err()).contains("are skipped");
        assertThat(checkout.calls("apt-get")).last().asString().endsWith("--no-install-recommends xvfb");
        assertThat(without.out()).containsSubsequence("OpenGL on zink", "OpenGL on 3.3");
        assertThat(checkout.calls("mvn"))
                .map(call -> call.replaceFirst(".*resumeDownloads=false ", "")
                        .replaceFirst("=dev/mipscope/gpu/gl/.*Suffix=", "=GL on ")
                        .replace(checkout.home + "/", ""))
                .containsExactlyInAnyOrder(
                        "-Pchecks,bench -Dbuild.folder=target/checks test-compile data=",
                        "-Pbench install data=",
                        "surefire:test -Dtest=GL on zink data=",
                        "surefire:test -Dtest=GL on 3.3 data=",
                        "-f adapters -Pchecks clean verify data=",
                        "surefire:test -Dtest=ExamplesCheck data=",
                        "-Pchecks,bench -Dbuild.folder=target/checks test-compile -Dtest=A data=shared/data",
                        "-Pbench verify -Dtest=A data=shared/data");
    }

    @ParameterizedTest
    @ValueSource(strings = {"test-compile", "install", "Suffix=zink", "Suffix=3.3", "adapters", "ExamplesCheck"})
    void aFailureOfAnyPartFailsTheWholeAndIsShown(String part) throws Exception {
        checkout.fake("mvn", "if [[ $* == *" + part + "* ]]; then echo broken; exit 1; fi");

        Checkout.Run run = checkout.run("\"$ROOT/scripts/test\"", "");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.out()).containsOnlyOnce("broken");
        assertThat(run.err()).doesNotContain("passed");
    }

    @Test
    void failingTestsStopTheChecksThatRunBesideThem() throws Exception {
        checkout.fake("mvn", """
                if [[ $* == *test-compile* ]]; then sleep 600 & echo $! >"$HOME/pid"; wait; fi
                until [[ -s $HOME/pid ]]; do sleep 0.01; done; exit 1""");

        assertThat(checkout.run("\"$ROOT/scripts/test\"", "").exitCode()).isEqualTo(1);

        long pid = Long.parseLong(Files.readString(checkout.home.resolve("pid")).strip());
        // A stopped process has no command, even while nobody has yet collected its exit code.
        long start = System.nanoTime();
        while (ProcessHandle.of(pid).flatMap(left -> left.info().command()).isPresent()) {
            assertThat(System.nanoTime() - start).as("the wait for its end").isLessThan(TimeUnit.MINUTES.toNanos(1));
            Thread.sleep(10);
        }
    }

    @Test
    void theQuickTestsNeitherCleanNorCheckNorInstall() throws Exception {
        checkout.run("\"$ROOT/scripts/test\" --quick -q", "");

        assertThat(checkout.calls("mvn")).containsExactly("mvn -B -Pquick test -q data=");
    }
}
