package dev.mipscope.app.viewer;

import dev.mipscope.feedback.FeedbackPass;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.render.MeasureDraws;
import java.util.function.Consumer;

/**
 * The two GPU feedback passes that count which mips a scene's pixels read, and the draws that they share.
 *
 * @param current counts what the camera sees now
 * @param predicted counts what the camera would see from where it is going
 */
public record SceneFeedback(MeasureDraws draws, FeedbackPass current, FeedbackPass predicted) implements AutoCloseable {
    public SceneFeedback(Gpu gpu, MeasureDraws draws, Consumer<String> warnings) {
        this(draws, new FeedbackPass(gpu, draws, warnings), new FeedbackPass(gpu, draws, warnings));
    }

    @Override
    public void close() {
        current.close();
        predicted.close();
        draws.close();
    }
}
