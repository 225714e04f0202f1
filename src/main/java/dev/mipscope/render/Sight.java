package dev.mipscope.render;

import dev.mipscope.gpu.OutOfDeviceMemoryException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a picture would show. It holds until the renderer is next called, which rewrites it. */
final class Sight {
    private final Visibility visibility;
    private final DrawQueue queue;
    private @Nullable Frustum frustum;
    private long revision;

    Sight(Visibility visibility, DrawQueue queue) {
        this.visibility = visibility;
        this.queue = queue;
    }

    Sight of(Frustum view, long worldRevision) {
        frustum = view;
        revision = worldRevision;
        return this;
    }

    /** The same object for as long as the view stays. */
    Frustum frustum() {
        return Objects.requireNonNull(frustum);
    }

    /** Changes with the world's set of objects. */
    long revision() {
        return revision;
    }

    Visibility visibility() {
        return visibility;
    }

    /** Puts on the GPU all that drawing it needs. */
    void makeReady() throws OutOfDeviceMemoryException {
        visibility.useMeshes();
        queue.beginPicture(visibility);
    }
}
