package dev.mipscope.app.survey;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.app.flight.CameraLines;
import dev.mipscope.app.viewer.SceneFeedback;
import dev.mipscope.base.PictureSize;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.diagnostics.survey.SamplingSetup;
import dev.mipscope.feedback.DrawReads;
import dev.mipscope.render.MeasureDraws;
import dev.mipscope.render.Renderer;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.Camera;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.measure.MeasurementKey;
import dev.mipscope.streaming.measure.PixelCount;
import dev.mipscope.streaming.measure.ScriptedLookAhead;
import dev.mipscope.streaming.policy.SamplerChoice;
import dev.mipscope.streaming.policy.TexturePolicy;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Counts the mips that a camera's pixels read, at any resolution and with any profile's texture filtering. Textures are
 * known by their ids in a {@link SurveyCatalog}. Owned by the frame thread.
 */
final class SurveyCounter implements AutoCloseable {
    private final Engine engine;
    private final Camera camera;
    private final SceneFeedback feedback;
    private final MeasurementKey key = new MeasurementKey();
    private final Map<SamplingSetup, Map<String, TexturePolicy>> policies = new HashMap<>();
    private PictureSize size = new PictureSize(1, 1);

    SurveyCounter(Engine engine, Renderer renderer, Camera camera, SurveyCatalog catalog, Consumer<String> warnings) {
        this.engine = engine;
        this.camera = camera;
        MeasureDraws draws = new MeasureDraws(
                engine.gpu(),
                renderer,
                new MeasureDraws.Viewport(() -> camera, () -> size.width(), () -> size.height()),
                texture -> {
                    int id = catalog.idOf(engine.binding(texture));
                    return () -> id;
                },
                engine::demandScale);
        feedback = new SceneFeedback(engine.gpu(), draws, warnings);
    }

    /** Counts every pixel if {@code exact}, and otherwise a sample of them. */
    Measurement count(SamplingSetup setup, PictureSize pictureSize, boolean exact) throws CommandException {
        size = pictureSize;
        Map<String, TexturePolicy> known = policies.computeIfAbsent(setup, unused -> new HashMap<>());
        feedback.draws()
                .assumeSamplers((texture, wish) -> SamplerChoice.filtered(
                        wish, known.computeIfAbsent(texture.name(), name -> policyOf(texture, setup))));
        PixelCount count = feedback.current().describe(key) ? feedback.current().countNow(exact) : null;
        if (count == null) {
            throw new CommandException(
                    "The pixels of a view could not be counted, because the GPU was lost or is out of memory: "
                            + CameraLines.line(camera.pose()));
        }
        engine.gpu().timeline().endFrame();
        return count.toMeasurement();
    }

    /**
     * Sets the bits of the textures that the latest count drew, and of those that it drew on an untracked object, whose
     * bounds the streamer does not know. The bits are indexed by the catalogue's ids.
     */
    void markDrawn(BitSet drawn, BitSet drawnUntracked) {
        for (int draw = 0; draw < feedback.draws().size(); draw++) {
            DrawReads reads = feedback.draws().reads(draw);
            boolean tracked = reads.scale() instanceof PlacedObject object && object.isTracked();
            for (DrawReads.Read read : reads.reads()) {
                drawn.set(read.texture().plannerId());
                if (!tracked) {
                    drawnUntracked.set(read.texture().plannerId());
                }
            }
        }
    }

    /** Returns a fresh predictor of the camera's motion, which counts with the size and filtering of the latest count. */
    ScriptedLookAhead newLookAhead() {
        return new ScriptedLookAhead(feedback.predicted());
    }

    @Override
    public void close() {
        feedback.close();
    }

    private TexturePolicy policyOf(StreamedTexture texture, SamplingSetup setup) {
        return TexturePolicy.of(
                setup.config(), texture.name(), engine.binding(texture).spec(), Force.NONE, group -> false);
    }
}
