package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.mipscope.streaming.trace.TraceEntry;
import dev.mipscope.streaming.trace.TraceReader;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.RunningApp;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.TestScenes;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rule for the files that commands write, and what a scene's tour may not do, through the whole program. */
class OutputFilesTest extends WorldFixture {
    private static final List<String> WRITERS = List.of(
            "Screenshot",
            "DumpTexture brick",
            "ListTextures -csv",
            "ListStreamingTextures -csv",
            "Record",
            "RecordPath",
            "Report",
            "ExportTransfers",
            "SaveConfig");

    private static final String[] WRITE_EVERY_KIND = {
        "Record a.trace; RecordPath a.txt; Fly 0.05 0 0 2 0 0 0; StopRecording",
        "Screenshot a.png; DumpTexture brick b.png; ListTextures -csv a.csv",
        "Report a.html; ExportTransfers a.json; SaveConfig a.ini"
    };

    @Test
    void noWriterReplacesAFileOfAnotherKindWhateverItsName() throws IOException {
        Map<String, String> mine = Map.of(
                "notes.png", "not a picture",
                "notes.trace", "not a trace",
                "notes.csv", "Buy milk, and eggs\n",
                "budget.csv", "name,group\r\nbrick,World\r\n",
                "index.html", "<!DOCTYPE html>\n<title>My page</title>",
                "profile.json", "{\"traceEvents\":[\n{\"args\":{\"name\":\"Browser\"}}\n]}",
                "plain.ini", "[TextureStreaming]\nPoolSize=8\n",
                "gate.txt", "Camera 0 0 1 0 0 0 60\nExpect ootmCount == 0\n",
                "views.txt", "Camera 0 0 1 0 0 0\n",
                "noted.txt", "Camera 0 0 1 0 0 0 60 # the hall\n");
        List<String> commands = new ArrayList<>();
        for (Map.Entry<String, String> file : mine.entrySet()) {
            write(file.getKey(), file.getValue());
            WRITERS.forEach(writer -> commands.add(writer + " " + file.getKey()));
        }
        AppRun app = simulated(wall()).exec(commands.toArray(String[]::new));
        Map<Path, String> before = contents();

        assertThat(errors(app.run())).hasSameSizeAs(commands).allMatch(error -> error.contains("it exists and is not"));
        assertThat(contents()).isEqualTo(before);
    }

    /** Each of these files but the material file is empty or of the writer's own kind, so only its having been loaded protects it. */
    @Test
    void noWriterReplacesAFileThatTheRunHasLoaded() throws IOException {
        for (String name : List.of("wall", "level", "spawned", "opened")) {
            TestImages.png(folder.resolve(name + ".png"), 8, 8, (x, y) -> RED);
        }
        Files.createSymbolicLink(folder.resolve("link.png"), folder.resolve("wall.png"));
        TestScenes.write(folder.resolve("level.gltf"), Quad.unlit("floor", 0, 0, 0, 1, "level.png"));
        write("parent.ini", "");
        write("child.ini", "[Configuration]\nBasedOn=parent.ini\n");
        write("flight.txt", "Camera 0 0 1 0 0 0 60\n");
        write("shape.mtl", "newmtl plain\n");
        write("shape.obj", "mtllib shape.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        AppRun app = simulated(scene(Quad.unlit("wall", 0, 0, 0, 1, "wall.png")))
                .args("--ini", "child.ini")
                .exec("Exec flight.txt; LoadLevel cellar level.gltf -wait; Spawn poster spawned.png 0 0 0")
                .exec("Spawn shape shape.obj 0 0 0; DumpTexture level wall.png; Open opened.png")
                .exec("Screenshot link.png; Screenshot level.png; Screenshot ./spawned.png; Screenshot opened.png")
                .exec("SaveConfig parent.ini; RecordPath flight.txt; Record shape.mtl");
        Map<Path, String> before = contents();

        assertThat(errors(app.run())).hasSize(8).allMatch(error -> error.contains("this run has loaded it"));
        assertThat(contents()).isEqualTo(before);
    }

    @Test
    void noWriterReplacesAnImageOfALevelThatHasYetToLoadNorOneThatIsNotDrawn() throws IOException {
        for (String name : List.of("cellar", "clearcoat", "earlier")) {
            TestImages.png(folder.resolve(name + ".png"), 8, 8, (x, y) -> RED);
        }
        TestScenes.write(folder.resolve("cellar.gltf"), Quad.unlit("floor", 0, 0, 0, 1, "cellar.png"));
        String far = "'loadWithin':{'min':[90,90,90],'max':[99,99,99]}";
        Path scene = withExtras(
                wall(),
                "{'levels':[{'id':'cellar','uri':'cellar.gltf'," + far + "},{'id':'lost','uri':'lost.gltf'," + far
                        + "}]}");
        ObjectMapper json = new ObjectMapper();
        JsonNode root = json.readTree(scene.toFile());
        ArrayNode images = (ArrayNode) root.get("images");
        images.addObject().put("uri", "clearcoat.png");
        images.addObject().put("uri", "no%00name");
        json.writeValue(scene.toFile(), root);

        Transcript run = AppRun.offscreen(folder, scene, 32, 32)
                .exec("Screenshot cellar.png; Screenshot clearcoat.png; Screenshot earlier.png")
                .run();

        assertThat(errors(run))
                .satisfiesExactly(
                        error -> assertThat(error).contains("cellar.png", "a level of the scene uses it"),
                        error -> assertThat(error).contains("clearcoat.png", "this run has loaded it"));
    }

    /** The first outputs are the starts of files that 0.1.0 wrote. */
    @Test
    void aScriptRunsAgainOverItsOutputsAndOverThoseOfTheFirstRelease() throws IOException {
        write("a.trace", "MIPTRACE\0\0\0\1");
        write("a.txt", "Camera 0 0 1.2 0 0 0 60\nFly 0.2 0 0 1 0 0 0\n");
        write(
                "a.csv",
                "name,group,streamType,format,width,height,mipCount,allowedMips,wantedMips,residentMips,"
                        + "residentBytes,priority,texelFactor,secondsSinceDrawn,forcedSecondsLeft,tailMips,wantedBytes,limit,"
                        + "nonStreamingReason,file\r\n");
        write("a.html", "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<title>Mipscope report on t.trace</title>\n");
        write(
                "a.json",
                "{\"traceEvents\":[\n{\"ph\":\"M\",\"cat\":\"__metadata\",\"name\":\"process_name\","
                        + "\"args\":{\"name\":\"Mipscope\"}},\n");
        write("a.ini", """
                ; What differs from Mipscope's defaults. Pass this file to --ini.

                [Configuration]
                MipscopeVersion=1

                [TextureStreaming]
                PoolSize=8
                """);
        Path scene = wall();

        for (int run = 1; run <= 2; run++) {
            AppRun.offscreen(folder, scene, 32, 32)
                    .args("--ini", "a.ini")
                    .set("OrphanTime=" + run)
                    .exec(WRITE_EVERY_KIND)
                    .succeed();
            assertThat(folder.resolve("a.ini")).content().contains("PoolSize=8", "OrphanTime=" + run);
        }
    }

    @Test
    void aFlightWhoseFileIsTakenByTheEndOfTheRunIsKeptElsewhere() throws IOException {
        Transcript run = facingTheWall()
                .exec("RecordPath a.txt", "Fly 0.05 0 0 5 0 0 0", "SaveConfig a.txt")
                .run();

        Path rescued = Path.of(run.err().replaceAll("(?s).*The flight is in (.*) instead.*", "$1"));
        assertThat(rescued).content().contains("Fly 0.05 0 0 5 0 0 0");
        Files.delete(rescued);
        assertThat(folder.resolve("a.txt")).content().contains("MipscopeVersion");
        assertThat(run.exitCode()).isEqualTo(1);
    }

    @Test
    void aTourWritesDeletesAndRunsNothingAndCannotEndTheRun() throws IOException {
        write("script.txt", "SaveConfig by-script.ini");
        List<String> refused = Stream.concat(
                        WRITERS.stream().map(writer -> writer + " out"),
                        Stream.of("StopRecording", "exec script.txt", "CLEARCACHE", "Set maxcachesize 0.001", "Exit"))
                .toList();
        String lines = refused.stream().map(line -> "'Camera; " + line + "'").collect(Collectors.joining(","));
        Path other = folder.resolve(square("other", 0));
        withExtras(other, "{'shortTour':[" + lines + "]}");
        Path scene = withExtras(
                wall(), "{'tour':[" + lines + ", 'Set PoolSize 9', 'ListTextures', 'Open other.gltf', 'Tour']}");
        Map<Path, String> before = contents();

        Transcript played = simulated(scene).exec("Tour", "Get PoolSize").run();
        Transcript unattended = simulated(other).run();

        assertThat(errors(played)).hasSize(2 * refused.size()).allMatch(error -> error.contains("tour may not"));
        assertThat(played.answer("Get").get("value").asInt()).isEqualTo(9);
        assertThat(played.exitCode()).isEqualTo(1);
        assertThat(errors(unattended)).hasSameSizeAs(refused).allMatch(error -> error.contains("tour may not"));
        assertThat(contents()).isEqualTo(before);
    }

    /** The JVM treats SIGHUP and SIGINT in the same way, but a test may be run with those ignored. */
    @Test
    void aSignalKeepsTheFlightAndTheTraceSoFar() throws Exception {
        try (RunningApp app = facingTheWall().start()) {
            app.ask("Record a.trace", "RecordPath a.txt", "Fly 1 0 0 5 0 0 0", "Camera 1 2 3 0 0 0");
            assertThat(app.terminate()).isEqualTo(143);
        }

        assertThat(Files.readAllLines(folder.resolve("a.txt")))
                .containsExactly("Camera 0 0 100 0 0 0 60", "Fly 1 0 0 5 0 0 0", "Camera 1 2 3 0 0 0 60");
        List<TraceEntry> entries = new ArrayList<>();
        assertThat(TraceReader.read(folder.resolve("a.trace"), entries::add)).isEqualTo(TraceReader.Ending.STOPPED);
        assertThat(entries).filteredOn(TraceEntry.Frame.class::isInstance).hasSize(60);
    }

    @Test
    void aFlightIsSavedAsItGoesInCaseTheProcessIsKilled() throws IOException {
        try (RunningApp app = facingTheWall().start()) {
            app.ask("RecordPath a.txt", "Camera 1 2 3 0 0 0");
            app.askUntil("Camera", answer -> Files.exists(folder.resolve("a.txt")));
        }

        assertThat(folder.resolve("a.txt")).content().startsWith("Camera ");
    }

    private void write(String name, String text) throws IOException {
        Files.writeString(folder.resolve(name), text);
    }

    /** The files of the working folder itself, which leaves out the cache. */
    private Map<Path, String> contents() throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                contents.put(file, Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }
}
