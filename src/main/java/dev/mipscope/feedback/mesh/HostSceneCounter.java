package dev.mipscope.feedback.mesh;

import dev.mipscope.feedback.FeedbackPass;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.gl.HostContext;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.measure.CountedTexture;
import dev.mipscope.streaming.measure.DemandScale;
import dev.mipscope.streaming.measure.MeasurementIntake;
import dev.mipscope.streaming.measure.PixelCount;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Counts the pixels of a {@link HostScene}, from its camera and from predicted ones, and finds what a pixel shows. */
public final class HostSceneCounter implements AutoCloseable {
    private final Gpu gpu;
    private final HostScene scene;
    private final Consumer<String> warnings;
    private final HostMeshStorage storage;
    private final HostMeshDraws draws;
    private final FeedbackPass present;
    private final FeedbackPass ahead;

    public HostSceneCounter(Gpu gpu, HostContext context, HostScene scene, Consumer<String> warnings) {
        this.gpu = gpu;
        this.scene = scene;
        this.warnings = warnings;
        storage = new HostMeshStorage(gpu);
        draws = new HostMeshDraws(gpu, context, scene, storage);
        present = new FeedbackPass(gpu, draws, warnings);
        ahead = new FeedbackPass(gpu, draws, warnings);
        scene.onUnused = shape -> {
            draws.forgetPicture();
            storage.free(shape);
        };
    }

    /** Makes the intake get its pixel counts from this scene, for both the main camera and the predicted ones. */
    public void serve(MeasurementIntake intake) {
        intake.setSampler(present);
        intake.setCameraSampler(ahead);
    }

    /**
     * Blocks to find the textured objects that show at a pixel, nearest first, each with its textures. The pixel is
     * counted from the top left of the main view, which must have matrices.
     */
    public Map<PlacedObject, List<ManagedTexture>> pick(int x, int y) {
        draws.aimAtPixel(x, y);
        Map<PlacedObject, List<ManagedTexture>> found = new LinkedHashMap<>();
        try (FeedbackPass onePixel = new FeedbackPass(gpu, draws, warnings)) {
            PixelCount count = onePixel.countNow(/* exact= */ true);
            if (count != null) {
                count.accept(new PixelCount.Visitor() {
                    @Override
                    public void read(CountedTexture texture, DemandScale object, int lod) {
                        found.computeIfAbsent((PlacedObject) object, unused -> new ArrayList<>())
                                .add((ManagedTexture) texture);
                    }

                    @Override
                    public void add(int pixels) {}
                });
            }
        } finally {
            draws.forgetPicture();
        }
        return found;
    }

    @Override
    public void close() {
        scene.onUnused = shape -> {};
        present.close();
        ahead.close();
        storage.close();
    }
}
