package dev.mipscope.jme;

import com.jme3.anim.SkinningControl;
import com.jme3.app.Application;
import com.jme3.font.BitmapText;
import com.jme3.math.Matrix4f;
import com.jme3.renderer.Camera;
import com.jme3.renderer.RenderManager;
import com.jme3.renderer.ViewPort;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.BatchNode;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.Spatial;
import com.jme3.scene.instancing.InstancedGeometry;
import com.jme3.scene.instancing.InstancedNode;
import com.jme3.system.JmeContext;
import com.jme3.texture.Texture;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.MipscopeBuilder;
import dev.mipscope.api.MipscopeException;
import dev.mipscope.api.View;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One open Mipscope, kept in step with an application's cameras and scene graph. */
final class StreamedScene {
    /** What a call of {@link #follow} has loaded, and has yet to be streamed in. */
    enum Loaded {
        NOTHING,
        /** The scene had no streamed texture before, as when a level has been loaded. */
        FIRST_TEXTURES,
        MORE_TEXTURES
    }

    final Mipscope mipscope;

    /** Whether the application draws anything, which a headless one does not. */
    final boolean hasPicture;

    private final Application application;
    private final Placeholders placeholders;
    private final StreamedImages images;
    private final MeshCopies copies = new MeshCopies();
    private final Map<Geometry, FollowedGeometry> followed = new LinkedHashMap<>();
    private long frame;

    StreamedScene(Application application, MipscopeBuilder builder, Runnable beforeContextEnds)
            throws MipscopeException {
        this.application = application;
        hasPicture = application.getContext().getType() != JmeContext.Type.Headless;
        mipscope = hasPicture ? builder.open() : builder.openSimulated();
        placeholders = new Placeholders(application.getRenderer(), beforeContextEnds);
        images = new StreamedImages(mipscope, application.getRenderer(), placeholders, hasPicture);
    }

    /** Tells Mipscope of the cameras, and of every geometry that has come, moved, changed or gone. */
    Loaded follow() {
        frame++;
        boolean wasEmpty = images.isEmpty();
        ViewPort main = mainViewPort();
        viewOf(main.getCamera()).ifPresent(mipscope::setView);
        for (Spatial root : main.getScenes()) {
            search(root, null, false);
        }
        boolean loaded = images.load();
        for (Iterator<FollowedGeometry> each = followed.values().iterator(); each.hasNext(); ) {
            FollowedGeometry geometry = each.next();
            if (geometry.wasFoundIn(frame)) {
                geometry.update(frame, copies, main.getCamera());
            } else {
                geometry.close();
                each.remove();
            }
        }
        images.freeUnused();
        RenderManager views = application.getRenderManager();
        for (List<ViewPort> others : List.of(views.getPreViews(), views.getMainViews(), views.getPostViews())) {
            for (ViewPort other : others) {
                if (!other.equals(main) && other.isEnabled()) {
                    followOther(other, main);
                }
            }
        }
        if (!loaded) {
            return Loaded.NOTHING;
        }
        return wasEmpty ? Loaded.FIRST_TEXTURES : Loaded.MORE_TEXTURES;
    }

    void close() {
        images.stopAll();
        placeholders.close();
        mipscope.close();
    }

    /** Returns the first main viewport that shows anything. A disabled one still counts, so that a menu unloads nothing. */
    private ViewPort mainViewPort() {
        ViewPort disabled = null;
        for (ViewPort view : application.getRenderManager().getMainViews()) {
            if (view.getScenes().stream().anyMatch(root -> !(root instanceof Node node) || node.getQuantity() > 0)) {
                if (view.isEnabled()) {
                    return view;
                }
                disabled = disabled == null ? view : disabled;
            }
        }
        return disabled == null ? application.getViewPort() : disabled;
    }

    /**
     * Finds the geometries under a spatial. A batch is drawn in place of its members, but each instance is followed by itself.
     *
     * @param pose the skinning matrices of the nearest armature above, if there is one
     */
    private void search(Spatial spatial, Matrix4f @Nullable [] pose, boolean isInstanced) {
        Matrix4f[] ownPose = spatial.getNumControls() == 0 ? pose : poseOf(spatial, pose);
        if (spatial instanceof BitmapText || spatial.getQueueBucket() == RenderQueue.Bucket.Gui) {
            markShared(spatial);
        } else if (spatial instanceof Node node) {
            for (int i = 0; i < node.getQuantity(); i++) {
                search(
                        node.getChild(i),
                        ownPose,
                        node instanceof InstancedNode || (isInstanced && !(node instanceof BatchNode)));
            }
        } else if (spatial instanceof Geometry geometry
                && geometry.getMaterial() != null
                && !(isInstanced ? geometry instanceof InstancedGeometry : geometry.isGrouped())) {
            FollowedGeometry known = followed.get(geometry);
            if (known == null) {
                known = new FollowedGeometry(geometry, mipscope, images);
                followed.put(geometry, known);
            }
            known.found(frame, ownPose, application.getRenderer().isLinearizeSrgbImages());
        }
    }

    /**
     * Follows a viewport other than the main one. If it shows the main scene, its camera becomes an extra view. The
     * images of any other scene, such as a GUI, stay with the engine.
     */
    private void followOther(ViewPort other, ViewPort main) {
        boolean showsMainScene = false;
        for (Spatial root : other.getScenes()) {
            if (isIn(root, main)) {
                showsMainScene = true;
            } else {
                markShared(root);
            }
        }
        if (showsMainScene) {
            viewOf(other.getCamera()).ifPresent(view -> mipscope.addView(view, 1, Duration.ZERO));
        }
    }

    /** Marks the streamed images under a spatial that is not followed, such as a GUI that shares a model's texture. */
    private static void markShared(Spatial spatial) {
        if (spatial instanceof Node node) {
            for (int i = 0; i < node.getQuantity(); i++) {
                markShared(node.getChild(i));
            }
        } else if (spatial instanceof Geometry geometry
                && geometry.getMaterial() != null
                && geometry.getCullHint() != Spatial.CullHint.Always) {
            for (int i = 0; i < geometry.getMaterial().getParamsMap().size(); i++) {
                if (geometry.getMaterial().getParamsMap().getValue(i).getValue() instanceof Texture texture
                        && texture.getImage() instanceof StreamedImage image) {
                    image.markDrawnUntracked();
                }
            }
        }
    }

    private static boolean isIn(@Nullable Spatial spatial, ViewPort view) {
        return spatial != null && (view.getScenes().contains(spatial) || isIn(spatial.getParent(), view));
    }

    @SuppressWarnings("deprecation") // Older models come with the older animation system.
    private static Matrix4f @Nullable [] poseOf(Spatial spatial, Matrix4f @Nullable [] otherwise) {
        for (int i = 0; i < spatial.getNumControls(); i++) {
            if (spatial.getControl(i) instanceof SkinningControl skin) {
                return skin.getArmature().computeSkinningMatrices();
            }
            if (spatial.getControl(i) instanceof com.jme3.animation.SkeletonControl skin) {
                return skin.getSkeleton().computeSkinningMatrices();
            }
        }
        return otherwise;
    }

    /** Returns nothing while the window has no area, or the camera's matrices describe no view. */
    private static Optional<View> viewOf(Camera camera) {
        float[] view = new float[16];
        float[] projection = new float[16];
        camera.getViewMatrix().get(view, false);
        camera.getProjectionMatrix().get(projection, false);
        int width = Math.round(camera.getWidth() * (camera.getViewPortRight() - camera.getViewPortLeft()));
        int height = Math.round(camera.getHeight() * (camera.getViewPortTop() - camera.getViewPortBottom()));
        try {
            return Optional.of(View.of(view, projection, width, height));
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }
}
