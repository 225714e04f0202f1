package dev.mipscope.feedback;

import dev.mipscope.api.PredictedView;
import dev.mipscope.api.View;
import dev.mipscope.base.Vec3;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.streaming.measure.CameraSampler;
import dev.mipscope.streaming.measure.PixelCount;
import dev.mipscope.streaming.measure.SampleCamera;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Samples predicted cameras by asking a host to draw a small picture from each, whose fragments its shaders log. Owned
 * by the host's drawing thread.
 */
public final class HostCameraSampler implements CameraSampler, AutoCloseable {
    private final FragmentLogSampler picture;
    private final FragmentLogSampler log;
    private int widthPixels = 1;

    /** The view that the host has yet to be given in this frame. */
    private @Nullable PredictedView due;

    /** {@code picture} samples the picture that the player sees, and knows its height and the textures' ids. */
    public HostCameraSampler(FragmentLogSampler picture) {
        this.picture = picture;
        log = picture.forSmallPictures();
    }

    public void setWidth(int pixels) {
        widthPixels = pixels;
    }

    /** Returns the predicted view that the host should draw in this frame, if any. A second call returns nothing. */
    public Optional<PredictedView> takeDueView() {
        Optional<PredictedView> view = Optional.ofNullable(due);
        due = null;
        return view;
    }

    @Override
    public double aspect() {
        return (double) widthPixels / picture.heightPixels();
    }

    @Override
    public void startSample(SampleCamera camera) {
        int buffer;
        try {
            buffer = log.buffer();
        } catch (OutOfDeviceMemoryException e) {
            // The picture needs the room more than a sample does.
            return;
        }
        log.setHeight(picture.heightPixels());
        log.startSample();
        Vec3 eye = camera.eye();
        View view = new View(
                (float) eye.x(),
                (float) eye.y(),
                (float) eye.z(),
                tiles(picture.heightPixels()),
                (float) camera.fovYRadians(),
                Optional.of(direction(camera.forward())),
                direction(camera.up()),
                Optional.empty());
        due = new PredictedView(view, tiles(widthPixels), buffer);
    }

    @Override
    public boolean isSampling() {
        return log.isSampling();
    }

    @Override
    public @Nullable PixelCount pollSample() {
        due = null;
        return log.pollSample();
    }

    @Override
    public void close() {
        log.close();
    }

    private int tiles(int pixels) {
        return Math.max(1, Math.round((float) pixels / log.tileSide()));
    }

    private static View.Direction direction(Vec3 vector) {
        return new View.Direction((float) vector.x(), (float) vector.y(), (float) vector.z());
    }
}
