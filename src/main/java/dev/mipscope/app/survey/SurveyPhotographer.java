package dev.mipscope.app.survey;

import dev.mipscope.app.viewer.Viewer;
import dev.mipscope.base.PictureSize;
import dev.mipscope.config.layers.SizeCaps;
import dev.mipscope.console.Console;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.diagnostics.shared.Raster;
import dev.mipscope.diagnostics.survey.ProfileResult;
import dev.mipscope.diagnostics.survey.SurveyIllustrator;
import dev.mipscope.diagnostics.survey.SurveyProfile;
import dev.mipscope.diagnostics.survey.SurveyView;
import dev.mipscope.diagnostics.survey.SurveyedTexture;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.journal.TextureRules;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Draws the pictures of a survey's report with the viewer's own renderer and streamer. For each one it holds the textures
 * in view at the mips that the picture reads, within the running pool, and afterwards lets them go.
 */
final class SurveyPhotographer implements SurveyIllustrator {
    private static final PictureSize VIEW_SIZE = new PictureSize(576, 324);
    private static final PictureSize CROP_SIZE = new PictureSize(384, 216);

    /** A picture, and the names of the textures in it that did not have exactly the mips that were asked for. */
    private record Shot(Raster picture, Set<String> wrongSized) {}

    private final Engine engine;
    private final Viewer viewer;
    private final Console console;
    private final Map<String, CameraPose> posesByLine;
    private final Optional<FloorPlan> floorPlan;

    SurveyPhotographer(
            Engine engine,
            Viewer viewer,
            Console console,
            Map<String, CameraPose> posesByLine,
            Optional<FloorPlan> floorPlan) {
        this.engine = engine;
        this.viewer = viewer;
        this.console = console;
        this.posesByLine = posesByLine;
        this.floorPlan = floorPlan;
    }

    @Override
    public Optional<FloorPlan> floorPlan() {
        return floorPlan;
    }

    @Override
    public Pictures draw(List<SurveyView> views, List<CropRequest> crops) throws CommandException {
        Pictures pictures = new Pictures(new HashMap<>(), new HashMap<>());
        try (SurveyProgress progress = new SurveyProgress("Drawing pictures", console, viewer);
                SurveyCamera camera =
                        SurveyCamera.forPictures(engine, viewer, console.output()::warning, progress::tick)) {
            progress.begin(SurveyProgress.Stage.PICTURES, (long) views.size() + crops.size());
            SurveyProfile running = SurveyProfile.of("", VIEW_SIZE, engine.config(), List.of());
            for (SurveyView view : views) {
                if (!pictures.views().containsKey(view.camera())) {
                    CameraPose pose = poseOf(view);
                    Map<String, Integer> sizes = sizesRead(camera, pose, running, VIEW_SIZE);
                    pictures.views().put(view.camera(), shoot(camera, VIEW_SIZE, sizes).picture);
                }
                progress.step();
            }
            for (CropRequest request : crops) {
                crop(camera, request).ifPresent(crop -> pictures.crops().put(request, crop));
                progress.step();
            }
        }
        return pictures;
    }

    /**
     * Draws a detail of a view before and after the textures' sizes are cut. It returns nothing if the cut would not
     * show, or the pool cannot hold the mips.
     */
    private Optional<Crop> crop(SurveyCamera camera, CropRequest request) throws CommandException {
        CameraPose pose = CropFinder.find(camera, poseOf(request.view()), request, CROP_SIZE);
        Map<String, Integer> sizes = sizesRead(camera, pose, request.profile(), CROP_SIZE);
        if (request.subject().entrySet().stream()
                .noneMatch(cut -> sizes.getOrDefault(cut.getKey(), 0) > cut.getValue())) {
            return Optional.empty();
        }
        Shot before = shoot(camera, CROP_SIZE, sizes);
        sizes.replaceAll((name, size) -> Math.min(size, request.cuts().getOrDefault(name, size)));
        Shot after = shoot(camera, CROP_SIZE, sizes);
        boolean showsTheCut = Stream.of(before, after)
                .allMatch(shot ->
                        Collections.disjoint(shot.wrongSized, request.subject().keySet()));
        return showsTheCut ? Optional.of(new Crop(before.picture, after.picture)) : Optional.empty();
    }

    /** Moves the camera, and returns the longer side of the largest allowed mip that a picture reads of each texture. */
    private static Map<String, Integer> sizesRead(
            SurveyCamera camera, CameraPose pose, SurveyProfile profile, PictureSize size) throws CommandException {
        Measurement count = camera.count(pose, profile.setup(), size, /* exact= */ true);
        List<Integer> mips = ProfileResult.mostMips(camera.textures(), Stream.of(count));
        Map<String, Integer> sizes = new TreeMap<>();
        for (SurveyedTexture texture : camera.textures()) {
            if (mips.get(texture.id()) > 0 && texture.isOpened()) {
                TextureRules rules = profile.rulesOf(texture, Force.NONE);
                sizes.put(texture.name(), rules.chain().sideOfSmallest(rules.clamp(mips.get(texture.id()))));
            }
        }
        return sizes;
    }

    /**
     * Draws the camera's view. {@code sizes} gives, by texture name, the longer side of the largest mip to draw with.
     */
    private Shot shoot(SurveyCamera camera, PictureSize size, Map<String, Integer> sizes) throws CommandException {
        List<ManagedTexture> textures = engine.streamer().inventory().textures().all().stream()
                .filter(texture -> sizes.containsKey(texture.name()))
                .toList();
        SizeCaps caps = new SizeCaps(sizes, "Report");
        engine.edit(caps::applyTo);
        try {
            Raster picture = camera.picture(size, new LinkedHashSet<>(textures));
            Set<String> wrongSized = textures.stream()
                    .filter(texture -> texture.chain().sideOfSmallest(texture.residentMips())
                            != sizes.getOrDefault(texture.name(), 0))
                    .map(ManagedTexture::name)
                    .collect(Collectors.toSet());
            return new Shot(picture, wrongSized);
        } finally {
            engine.edit(caps::takeBack);
        }
    }

    private CameraPose poseOf(SurveyView view) {
        return Objects.requireNonNull(posesByLine.get(view.camera()));
    }
}
