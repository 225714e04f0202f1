package dev.mipscope.app.inspector;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.overlay.paint.Canvas;
import dev.mipscope.overlay.paint.CanvasImage;
import dev.mipscope.overlay.paint.PixelBox;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Paints part of a mip level, which a worker thread decodes. While a new picture is being decoded, as after a pan or a
 * zoom, the previous one is moved and stretched to stand in for it.
 */
final class PreviewPane implements AutoCloseable {
    private final Gpu gpu;
    private final LatestResult<Preview, byte[]> pictures;
    private @Nullable CanvasImage image;
    private @Nullable Preview uploaded;

    PreviewPane(Gpu gpu, Executor worker) {
        this.gpu = gpu;
        this.pictures = new LatestResult<>(worker, Preview::render);
    }

    /**
     * Paints the part of a level that lies within {@code clip}, when all of it would fill {@code whole}. Returns a
     * message to show in its place, or an empty text if it was painted.
     */
    String paint(
            Canvas canvas, TextureViewerState view, StoredTexels texels, int level, PixelBox whole, PixelBox clip) {
        PixelBox shown = whole.clippedTo(clip);
        if (shown.isEmpty()) {
            return "";
        }
        PixelBox within = new PixelBox(whole.x() - shown.x(), whole.y() - shown.y(), whole.width(), whole.height());
        Preview wanted =
                new Preview(texels, level, view.channels, view.isNormalMap(), within, shown.width(), shown.height());
        LatestResult.Done<Preview, byte[]> done = pictures.request(wanted, view.waitsForPictures);
        if (done == null || !done.input().texels().equals(texels)) {
            return "Reading…";
        }
        byte[] rgba = done.result();
        if (rgba == null) {
            return done.fault();
        }
        try {
            canvas.picture(upload(done.input(), rgba), placeOf(done.input(), whole), clip);
            return "";
        } catch (OutOfDeviceMemoryException e) {
            return "The GPU has no room for the picture.";
        }
    }

    @Override
    public void close() {
        if (image != null) {
            image.close();
            image = null;
        }
    }

    private CanvasImage upload(Preview preview, byte[] rgba) throws OutOfDeviceMemoryException {
        if (image == null || image.width() != preview.width() || image.height() != preview.height()) {
            close();
            uploaded = null;
            image = new CanvasImage(gpu, "texture viewer", preview.width(), preview.height());
        }
        if (!preview.equals(uploaded)) {
            image.lockRows(0, preview.height()).put(rgba);
            uploaded = preview;
        }
        return image;
    }

    /**
     * Returns where a preview belongs when its whole level lies at {@code whole}, which may have moved since it was
     * made.
     */
    private static PixelBox placeOf(Preview preview, PixelBox whole) {
        double scale = (double) whole.width() / preview.whole().width();
        return new PixelBox(
                whole.x() - (int) Math.round(preview.whole().x() * scale),
                whole.y() - (int) Math.round(preview.whole().y() * scale),
                (int) Math.round(preview.width() * scale),
                (int) Math.round(preview.height() * scale));
    }
}
