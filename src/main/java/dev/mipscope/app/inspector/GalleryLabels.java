package dev.mipscope.app.inspector;

import dev.mipscope.api.Bounds;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.overlay.paint.Canvas;
import dev.mipscope.overlay.paint.OverlayColors;
import dev.mipscope.runtime.Engine;
import dev.mipscope.scene.Projection;
import dev.mipscope.scene.load.Gallery;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.streaming.ManagedTexture;
import java.util.List;
import java.util.Optional;
import org.joml.Vector2d;
import org.joml.Vector2dc;
import org.joml.Vector3d;

/**
 * Labels each image in a gallery, which is the scene that a folder of images opens as. A label has the image's name
 * and, if there is room, its size and format.
 */
final class GalleryLabels {
    /** A label that is narrower than this would be mostly an ellipsis. */
    private static final int LEAST_COLUMNS = 5;

    private GalleryLabels() {}

    /** Paints each label under its image, or on it if the image's lower edge lies below {@code bottom}. */
    static void paint(Canvas canvas, int bottom, Projection projection, List<SceneObject> quads, Engine engine) {
        for (SceneObject quad : quads) {
            Bounds box = quad.bounds();
            double x = (box.minX() + box.maxX()) / 2.0;
            Optional<Vector2dc> left = projection.placeOf(new Vector3d(x - Gallery.SPACING / 2, box.minY(), 0));
            Optional<Vector2dc> right = projection.placeOf(new Vector3d(x + Gallery.SPACING / 2, box.minY(), 0));
            Optional<Vector2dc> foot = projection.placeOf(new Vector3d(x, box.minY(), 0));
            Optional<Vector2dc> head = projection.placeOf(new Vector3d(x, box.maxY(), 0));
            if (left.isEmpty() || right.isEmpty() || foot.isEmpty() || head.isEmpty()) {
                continue;
            }
            double width = Math.min(
                    canvas.width(), Math.abs(right.get().x() - left.get().x()));
            int room = (int) width / canvas.cellWidth() - 1;
            Vector2dc at = new Vector2d(foot.get().x(), Math.min(foot.get().y(), bottom - canvas.lineHeight()));
            boolean isInView = at.x() > 0
                    && at.x() < canvas.width()
                    && at.y() > Math.max(0, head.get().y());
            if (room >= LEAST_COLUMNS && isInView) {
                ManagedTexture texture =
                        engine.binding(quad.material().slots().get(0).texture());
                paintLabel(canvas, label(texture, room), at, room);
            }
        }
    }

    private static Line label(ManagedTexture texture, int room) {
        String shape = texture.isUnopened() ? "unreadable" : TextureText.sizeAndFormat(texture);
        Line full = Line.of(texture.name(), Style.DIM.of(" " + shape));
        return full.columns() <= room ? full : Line.of(texture.name());
    }

    private static void paintLabel(Canvas canvas, Line label, Vector2dc foot, int room) {
        int columns = Math.min(room, label.columns());
        int width = columns * canvas.cellWidth();
        int x = (int) foot.x() - width / 2;
        int y = (int) foot.y();
        canvas.fill(x - canvas.pixels(3), y, width + canvas.pixels(6), canvas.lineHeight(), OverlayColors.CARD);
        canvas.text(x, y, label, columns);
    }
}
