package dev.mipscope.app.survey;

import dev.mipscope.app.SteppedApp;
import dev.mipscope.app.viewer.DeviceKind;
import dev.mipscope.base.PictureSize;
import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Row;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.LineParser;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;

/** A scene that is open offscreen at 1280 x 720 under the default settings, for the benchmarks of Survey. */
final class SurveyedScene implements AutoCloseable {
    /** A row's one figure, and the words that go beside it. */
    record Figure(double value, String detail) {}

    interface Check {
        Figure on(SurveyedScene scene) throws Exception;
    }

    final SteppedApp app;
    private final Path surveyFile;

    SurveyedScene(Path file, Benchmark.Folders folders) throws Exception {
        app = new SteppedApp(file, DeviceKind.OFFSCREEN, new PictureSize(1280, 720), folders.cache());
        surveyFile = folders.work().resolve("survey.json");
        app.run("Set MaxAnisotropy Auto");
    }

    /**
     * Measures a row on Sponza, Bistro and the demo, or on those that the property {@code mipscope.scenes} lists.
     * @param title the row's title, to which the scene's name is added
     */
    static List<Row> measureEach(
            Benchmark.Folders folders, String title, String against, Row.Target target, Check check) throws Exception {
        List<Row> rows = new ArrayList<>();
        for (String name :
                System.getProperty("mipscope.scenes", "Sponza,Bistro,demo").split(",", -1)) {
            String what = title + ": " + name;
            Optional<Path> file = fileOf(name, folders);
            if (file.isEmpty()) {
                rows.add(Row.skipped(what, against, target, "needs scenes/" + name + " in MIPSCOPE_TEST_DATA"));
                continue;
            }
            try (SurveyedScene scene = new SurveyedScene(file.get(), folders)) {
                // Prediction takes many samples, and plays no part in the pool for standing still.
                scene.app.run("Set PredictCamera False");
                Figure figure = check.on(scene);
                System.out.println(what + ": " + figure.detail);
                rows.add(new Row(what, against, target, List.of(figure.value), figure.detail));
            }
        }
        return rows;
    }

    private static Optional<Path> fileOf(String name, Benchmark.Folders folders) throws SceneException {
        return switch (name) {
            case "Sponza" -> folders.findData("scenes/Sponza/Sponza.gltf");
            case "Bistro" -> folders.findData("scenes/Bistro/bistro.gltf");
            case "demo" -> Optional.of(SteppedApp.demo(folders.cache()));
            default -> throw new IllegalArgumentException("mipscope.scenes takes Sponza, Bistro and demo, not " + name);
        };
    }

    /** Surveys the scene for 720p, and returns the recommended pool. */
    long poolMb(double density) {
        return survey("-profiles 720p -density " + density)
                .profiles()
                .get(0)
                .prices()
                .recommendedPoolMb();
    }

    SurveyResult survey(String options) {
        app.run("Survey " + LineParser.quote(surveyFile.toString()) + " " + options);
        return app.engine.latestSurvey().get().orElseThrow();
    }

    /** Returns one view from each of some random places. Another seed gives places that a survey did not use. */
    List<CameraPose> randomViews(int count, int seed) throws CommandException {
        SurveyScope scope = new SurveyScope(
                SurveyScope.Movement.AUTO,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                OptionalDouble.empty(),
                1,
                seed);
        try (SurveyCamera camera = SurveyCamera.forPictures(app.engine, app.viewer, warning -> {}, () -> {})) {
            List<List<CameraPose>> places = new ArrayList<>(SurveyGeometry.gather(app.viewer.scene(), camera)
                    .route(scope, app.viewer.camera().pose(), () -> {})
                    .places());
            Random random = new Random(seed);
            Collections.shuffle(places, random);
            return places.subList(0, count).stream()
                    .map(views -> views.get(random.nextInt(views.size())))
                    .sorted(Comparator.comparing(pose -> camera.levelsAt(pose.eye())))
                    .toList();
        }
    }

    @Override
    public void close() {
        app.close();
    }
}
