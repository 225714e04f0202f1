package dev.mipscope.bench.motion;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mipscope.app.demo.DemoWorld;
import dev.mipscope.base.PictureSize;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.sponza.Sponza;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3fc;

/** The courses that the benchmark flies. One is empty if the data folder lacks its files. */
final class Courses {
    private static final PictureSize FULL_HD = new PictureSize(1920, 1080);
    private static final double WALK_SECONDS = 30;

    /** This path runs along an aisle, up the nave and back along the other aisle. */
    private static final List<Vector3fc> SPONZA_PATH = Routes.points(
            8, 1.7, 3.3, -10.5, 1.7, 3.3, -10.5, 1.7, -0.3, 9.7, 1.7, -0.3, 9.7, 1.7, -4.15, -10.5, 1.7, -4.15);

    /** This path runs along the street, round its corner to the end, and back by the other pavement. */
    private static final List<Vector3fc> BISTRO_PATH = Routes.points(
            -20, 2, 0, -7, 2, 3, -1, 2, 1, 4, 2, -4, 4.5, 2, -12, 3, 2, -18, -2, 2, -16, -1.5, 2, -6, -7, 2, 1, -20, 2,
            -2);

    private final Benchmark.Folders folders;

    Courses(Benchmark.Folders folders) {
        this.folders = folders;
    }

    Optional<Course> glide() throws IOException {
        return Sponza.find(folders).map(Sponza::glide);
    }

    /** Returns a script of the data folder's flights through Sponza, at 1280 x 720. */
    Optional<Course> script(String name) throws IOException {
        Optional<Path> file = folders.findData("flights/" + name + ".txt");
        if (file.isEmpty()) {
            return Optional.empty();
        }
        List<CameraPose> poses = Routes.ofScript(Files.readAllLines(file.get()));
        return glide().map(glide -> glide.along(poses));
    }

    Optional<Course> sponzaWalk(long seed) throws IOException {
        return glide().map(glide ->
                new Course(glide.scene(), glide.cache(), FULL_HD, Routes.walk(SPONZA_PATH, WALK_SECONDS, seed)));
    }

    Optional<Course> bistroWalk(long seed) {
        return folders.findData("scenes/Bistro/bistro.gltf")
                .map(scene ->
                        new Course(scene, folders.cache(), FULL_HD, Routes.walk(BISTRO_PATH, WALK_SECONDS, seed)));
    }

    /** Returns a walk along the route of the demo's tour. */
    Course demoWalk(long seed) throws IOException, SceneException {
        Path scene = DemoWorld.ensure(folders.cache(), (done, total) -> {});
        List<String> tour = new ArrayList<>();
        for (JsonNode line : new ObjectMapper().readTree(scene.toFile()).at("/scenes/0/extras/mipscope/tour")) {
            tour.add(line.asText());
        }
        List<Vector3fc> path =
                Routes.ofScript(tour).stream().map(CameraPose::eye).toList();
        return new Course(scene, folders.cache(), FULL_HD, Routes.walk(path, WALK_SECONDS, seed));
    }
}
