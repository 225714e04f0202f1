package dev.mipscope.app.survey;

import dev.mipscope.app.survey.SurveyProgress.Stage;
import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.DaemonThreads;
import dev.mipscope.config.Settings;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.survey.ProfileResult;
import dev.mipscope.diagnostics.survey.SamplingSetup;
import dev.mipscope.diagnostics.survey.SurveyIllustrator;
import dev.mipscope.diagnostics.survey.SurveyProfile;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.diagnostics.survey.SurveyView;
import dev.mipscope.diagnostics.survey.SurveyedTexture;
import dev.mipscope.diagnostics.survey.ViewPricer;
import dev.mipscope.diagnostics.survey.ViewPrices;
import dev.mipscope.diagnostics.survey.WalkPricer;
import dev.mipscope.diagnostics.survey.WeightedView;
import dev.mipscope.gpu.none.NoneDevice;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.streaming.trace.TraceException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.joml.Vector3fc;

/**
 * One survey, from finding the camera's places to pricing its views, which means finding the pool that they need. It
 * blocks the frame thread, on which it draws, and prices the profiles on other threads. It throws
 * {@link CancellationException} soon after it has been cancelled.
 */
final class SurveyRun implements AutoCloseable {
    /** For each profile, this many of the views that need the most are counted again, pixel by pixel. */
    private static final int WORST_VIEWS = 5;

    /** In a scene with more materials than this, only those with a texture that is still unseen get a close look. */
    private static final int MOST_CLOSE_LOOKS = 300;

    private static final int MOST_PRICING_THREADS = 8;

    private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** What a survey found, and the means to draw its report later. */
    record Outcome(SurveyResult survey, SurveyIllustrator illustrator) {}

    /**
     * The views of one place or one walk, which are taken one after another. {@code place} is the number of that place
     * or walk.
     */
    private record Visit(int place, List<CameraPose> poses) {}

    private interface Pricing<T> {
        T of(SurveyProfile profile) throws TraceException;
    }

    private final Engine engine;
    private final Console console;
    private final Viewer viewer;
    private final SurveyProgress progress;
    private final List<SurveyProfile> profiles;
    private final List<SamplingSetup> setups;
    private final SurveyCamera camera;
    private final int threadCount =
            Math.min(MOST_PRICING_THREADS, Runtime.getRuntime().availableProcessors());
    private final ExecutorService threads =
            Executors.newFixedThreadPool(threadCount, DaemonThreads.factory("mipscope-survey"));
    private final Map<String, CameraPose> posesByLine = new HashMap<>();
    private volatile boolean ended;

    SurveyRun(Engine engine, Viewer viewer, Console console, List<SurveyProfile> profiles) {
        this.engine = engine;
        this.console = console;
        this.viewer = viewer;
        progress = new SurveyProgress("Surveying", console, viewer);
        this.profiles = profiles;
        setups = profiles.stream().map(SurveyProfile::setup).distinct().toList();
        camera = SurveyCamera.forCounting(engine, viewer, console.output()::warning, progress::tick);
    }

    Outcome run(SurveyScope scope) throws CommandException {
        while (viewer.pollLevels()) {
            progress.tick();
            LockSupport.parkNanos(POLL_NANOS);
        }
        SurveyGeometry geometry = SurveyGeometry.gather(viewer.scene(), camera);
        SurveyRoute route = geometry.route(scope, viewer.camera().pose(), progress::tick);
        List<List<CameraPose>> places = route.places();
        List<Vector3fc> eyes = places.stream().map(poses -> poses.get(0).eye()).toList();

        List<WeightedView> views = visitPlaces(places, eyes, route.stride(), new Random(scope.seed()));
        List<Visit> closeLooks = closeLooks(geometry, route, views, places.size());
        // A close look is no fair sample of where a player stands, so it has no weight in the percentiles.
        visit(Stage.MATERIALS, closeLooks).forEach(view -> views.add(new WeightedView(view, 0)));
        SurveyProfile anyProfile = profiles.get(0);
        if (views.stream()
                .allMatch(each -> anyProfile.countOf(each.view()).surfaces().isEmpty())) {
            throw new CommandException(
                    "No view saw a textured pixel when " + route.method() + ", so the pool is unknown.");
        }
        List<List<SurveyView>> walks = walk(route.walks());
        String method = route.method()
                + (scope.density() == 1 ? "" : ", density " + Formats.number(scope.density()))
                + (scope.seed() == 0 ? "" : ", seed " + scope.seed());
        SurveyResult survey = price(method, byWorld(views), walks);
        Optional<SurveyIllustrator.FloorPlan> plan = route instanceof OrbitRoute
                ? Optional.empty()
                : Optional.of(FloorPlanPainter.draw(geometry, eyes, progress::tick));
        return new Outcome(survey, new SurveyPhotographer(engine, viewer, console, posesByLine, plan));
    }

    @Override
    public void close() {
        ended = true;
        threads.shutdown();
        progress.close();
        camera.close();
    }

    /**
     * Visits every {@code stride}-th place, and then some of the spare places between them: more where neighbouring
     * visits needed different amounts of the pool.
     */
    private List<WeightedView> visitPlaces(
            List<List<CameraPose>> places, List<Vector3fc> eyes, int stride, Random random) throws CommandException {
        List<SurveyView> first = visit(
                Stage.PLACES,
                IntStream.iterate(0, place -> place < places.size(), place -> place + stride)
                        .mapToObj(place -> new Visit(place, places.get(place)))
                        .toList());
        SurveyProfile tallest = Collections.max(
                profiles, Comparator.comparingInt(profile -> profile.size().height()));
        ViewPricer pricer = new ViewPricer(tallest, camera.textures()::get);
        double[] needs = new double[(places.size() + stride - 1) / stride];
        for (SurveyView view : first) {
            progress.tick();
            int visited = view.place() / stride;
            needs[visited] =
                    Math.max(needs[visited], (double) pricer.price(view).bytes());
        }
        PlaceDensity density = new PlaceDensity(eyes, stride, needs);
        List<SurveyView> extra = visit(
                Stage.EXTRA_PLACES,
                density.extras(random).stream()
                        .map(place -> new Visit(place, places.get(place)))
                        .toList());
        return Stream.concat(first.stream(), extra.stream())
                .map(view -> new WeightedView(view, density.weightOf(view.place())))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Aims a view at each material, since places that are spread evenly miss small things or see them from afar. */
    private List<Visit> closeLooks(
            SurveyGeometry geometry, SurveyRoute route, List<WeightedView> views, int firstPlace) {
        Map<List<String>, List<SceneObject>> materials = geometry.objects().stream()
                .filter(object -> !object.material().slots().isEmpty())
                .collect(Collectors.groupingBy(SceneObject::textureNames, LinkedHashMap::new, Collectors.toList()));
        if (materials.size() > MOST_CLOSE_LOOKS) {
            List<Integer> mips = ProfileResult.mostMips(
                    camera.textures(), views.stream().flatMap(each -> each.view().counts().values().stream()));
            Set<String> seen = camera.textures().stream()
                    .filter(texture -> mips.get(texture.id()) > 0)
                    .map(SurveyedTexture::name)
                    .collect(Collectors.toSet());
            materials.keySet().removeIf(seen::containsAll);
        }
        List<Visit> visits = new ArrayList<>();
        for (List<SceneObject> objects : materials.values()) {
            route.closeLook(objects)
                    .ifPresent(pose -> visits.add(new Visit(firstPlace + visits.size(), List.of(pose))));
        }
        return visits;
    }

    private List<List<SurveyView>> walk(List<List<CameraPose>> walks) throws CommandException {
        List<Visit> visits = IntStream.range(0, walks.size())
                .mapToObj(walk -> new Visit(walk, walks.get(walk)))
                .toList();
        return List.copyOf(visit(Stage.WALKS, visits).stream()
                .collect(Collectors.groupingBy(SurveyView::place, TreeMap::new, Collectors.toList()))
                .values());
    }

    /**
     * Counts the pixels of every view of the visits. Visits that load the same levels are taken together, so that no
     * level is loaded over and over.
     */
    private List<SurveyView> visit(Stage stage, List<Visit> visits) throws CommandException {
        progress.begin(
                stage, visits.stream().mapToInt(visit -> visit.poses.size()).sum());
        Map<String, List<Visit>> byLevels = visits.stream()
                .collect(Collectors.groupingBy(
                        visit -> camera.levelsAt(visit.poses.get(0).eye()), TreeMap::new, Collectors.toList()));
        List<SurveyView> views = new ArrayList<>();
        for (Visit visit : byLevels.values().stream().flatMap(List::stream).toList()) {
            if (stage == Stage.WALKS) {
                camera.startWalk(profiles.stream()
                        .filter(profile -> profile.config().get(Settings.PREDICT_CAMERA))
                        .map(SurveyProfile::setup)
                        .collect(Collectors.toSet()));
            }
            for (CameraPose pose : visit.poses) {
                SurveyView view = camera.sample(visit.place, pose, setups);
                posesByLine.put(view.camera(), pose);
                views.add(view);
                progress.step();
            }
        }
        return views;
    }

    /** Puts the views that have the same levels loaded next to each other. */
    private static List<WeightedView> byWorld(List<WeightedView> views) {
        return views.stream()
                .collect(Collectors.groupingBy(each -> each.view().world(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(List::stream)
                .toList();
    }

    private SurveyResult price(String method, List<WeightedView> views, List<List<SurveyView>> walks)
            throws CommandException {
        List<SurveyedTexture> textures = List.copyOf(camera.textures());
        Map<SurveyProfile, ViewPrices> prices =
                forEachProfile(Stage.PRICING_VIEWS, profile -> ViewPrices.of(profile, textures, views, () -> ended));
        Map<SurveyProfile, OptionalLong> moving = forEachProfile(
                Stage.PRICING_WALKS,
                profile -> new WalkPricer(profile, textures, walks, Math.min(threadCount, profiles.size()))
                        .poolMb(
                                Objects.requireNonNull(prices.get(profile)).recommendedPoolMb(),
                                NoneDevice::new,
                                () -> ended));

        progress.begin(Stage.WORST_VIEWS, (long) profiles.size() * WORST_VIEWS);
        List<ProfileResult> results = new ArrayList<>();
        for (ViewPrices priced : prices.values()) {
            SurveyProfile profile = priced.profile();
            Stream<SurveyView> all = Stream.concat(
                    views.stream().map(WeightedView::view), walks.stream().flatMap(List::stream));
            results.add(new ProfileResult(
                    priced,
                    Objects.requireNonNull(moving.get(profile)),
                    worstViews(priced),
                    ProfileResult.mostMips(textures, all.map(profile::countOf))));
        }
        return new SurveyResult(viewer.scene().name(), method, textures, views, walks, List.copyOf(results));
    }

    private List<ProfileResult.WorstView> worstViews(ViewPrices prices) throws CommandException {
        List<ProfileResult.WorstView> worst = new ArrayList<>();
        for (int index : prices.worst(WORST_VIEWS)) {
            SurveyView view = prices.views().get(index).view();
            long neededBytes =
                    camera.neededBytes(Objects.requireNonNull(posesByLine.get(view.camera())), prices.profile());
            worst.add(new ProfileResult.WorstView(view, prices.poolMbOf(index), neededBytes));
            progress.step();
        }
        worst.sort(Comparator.comparingLong(view -> -view.neededBytes()));
        return List.copyOf(worst);
    }

    private <T> Map<SurveyProfile, T> forEachProfile(Stage stage, Pricing<T> pricing) throws CommandException {
        progress.begin(stage, profiles.size());
        Map<SurveyProfile, Future<T>> running = new LinkedHashMap<>();
        profiles.forEach(profile -> running.put(profile, threads.submit(() -> pricing.of(profile))));
        Map<SurveyProfile, T> results = new LinkedHashMap<>();
        for (Map.Entry<SurveyProfile, Future<T>> each : running.entrySet()) {
            results.put(each.getKey(), await(each.getValue()));
            progress.step();
        }
        return results;
    }

    private <T> T await(Future<T> work) throws CommandException {
        while (true) {
            try {
                return work.get(POLL_NANOS, TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                progress.tick();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            } catch (ExecutionException e) {
                if (e.getCause() instanceof TraceException fault) {
                    throw new CommandException(fault);
                }
                throw new IllegalStateException(e.getCause());
            }
        }
    }
}
