package dev.mipscope.scene.model;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.DynamicObject;
import dev.mipscope.api.StreamedObject;
import dev.mipscope.api.TextureUse;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.motion.AnimationContext;
import dev.mipscope.scene.motion.Animator;
import dev.mipscope.scene.motion.Billboard;
import dev.mipscope.scene.motion.Emitter;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3fc;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/**
 * One instance of a model in the world. It keeps the drawn objects and the streamer's in step. For the frame thread.
 */
public final class PlacedModel {
    /** Registers an object with the streamer. */
    public interface Tracker {
        /** Returns a {@link DynamicObject} if the object is dynamic. */
        StreamedObject add(String name, List<TextureUse> uses, boolean dynamic);
    }

    private record Part(
            Model.Placement placement,
            SceneObject object,
            @Nullable DynamicObject handle,
            @Nullable Animator animator) {
        boolean facesCamera() {
            return placement.motion() instanceof Emitter || placement.motion() instanceof Billboard;
        }
    }

    private final Model model;
    private final AnimationContext context;
    private final List<SceneObject> objects = new ArrayList<>();
    private final List<StreamedObject> handles = new ArrayList<>();

    /** The dynamic parts that have no animation, and move only with the whole model. */
    private final List<Part> rigid = new ArrayList<>();

    /** The parts that have an animator. */
    private final List<Part> moving = new ArrayList<>();

    /** The world's time at which the animations began, or NaN if they are to begin at the next update. */
    private double shownAtSeconds = Double.NaN;

    /**
     * Places a model.
     *
     * @param placements the model's own placements, or copies with other names, materials or motions
     * @param root the matrix from the model's space to the world
     * @param movable whether {@link #moveTo} may be called, which makes every object dynamic
     * @param tracker null to leave the objects unknown to the streamer
     */
    public PlacedModel(
            Model model, List<Model.Placement> placements, Matrix4fc root, boolean movable, @Nullable Tracker tracker) {
        this.model = model;
        context = new AnimationContext(model.rig());
        context.setRoot(root);
        context.setSeconds(0);
        for (Model.Placement placement : placements) {
            add(placement, root, movable, placement.motion() instanceof Emitter ? null : tracker);
        }
        step(/* all= */ true);
    }

    public Model model() {
        return model;
    }

    public List<SceneObject> objects() {
        return objects;
    }

    /** Returns the streamer's handles of the tracked objects. */
    public List<StreamedObject> handles() {
        return handles;
    }

    /** Makes the animations start over at the next update. */
    public void rewind() {
        shownAtSeconds = Double.NaN;
    }

    public void moveTo(Matrix4fc root) {
        context.setRoot(root);
        for (Part part : rigid) {
            Matrix4f world = root.mul(part.placement().world(), new Matrix4f());
            part.object().place(world);
            if (part.handle() != null) {
                part.handle().setUses(uses(part.placement(), world));
            }
        }
        step(/* all= */ true);
    }

    /**
     * Animates the model to a time, and returns {@code worldBounds} grown to hold its moving objects. {@code facing} is
     * the camera's rotation, for billboards and particles.
     */
    public Bounds update(double seconds, Matrix3fc facing, Bounds worldBounds) {
        if (moving.isEmpty()) {
            return worldBounds;
        }
        if (!(shownAtSeconds <= seconds)) {
            shownAtSeconds = seconds;
        }
        boolean timeMoved = seconds - shownAtSeconds != context.seconds();
        if (timeMoved) {
            context.setSeconds(seconds - shownAtSeconds);
        }
        context.setFacing(facing);
        step(timeMoved);
        Bounds grown = worldBounds;
        for (int i = 0; i < moving.size(); i++) {
            SceneObject object = moving.get(i).object();
            if (!object.isSky() && !Boxes.holds(grown, object.bounds())) {
                grown = Boxes.union(List.of(grown, object.bounds()));
            }
        }
        return grown;
    }

    private void add(Model.Placement placement, Matrix4fc root, boolean movable, @Nullable Tracker tracker) {
        Animator animator =
                placement.motion() == null ? null : placement.motion().start(placement.mesh());
        boolean dynamic = movable || animator != null;
        Matrix4f world = root.mul(placement.world(), new Matrix4f());
        // An animated object registers the untransformed mesh's texel factors, and each animation step then tells the
        // streamer the object's scale.
        StreamedObject handle = tracker == null
                ? null
                : tracker.add(placement.name(), uses(placement, animator == null ? world : new Matrix4f()), dynamic);
        SceneObject object = new SceneObject(
                handle == null ? placement.name() : handle.name(),
                placement.mesh(),
                placement.material(),
                world,
                dynamic,
                handle != null,
                animator == null ? null : animator.vertices());
        objects.add(object);
        if (handle != null) {
            handles.add(handle);
            object.setHandle(handle);
        }
        if (dynamic) {
            (animator == null ? rigid : moving).add(new Part(placement, object, (DynamicObject) handle, animator));
        }
    }

    /** Steps all animators, or only those that face the camera, so that a second view in one frame skins nothing. */
    private void step(boolean all) {
        for (int i = 0; i < moving.size(); i++) {
            Part part = moving.get(i);
            Animator animator = part.animator();
            if (animator != null && (all || part.facesCamera()) && animator.step(context)) {
                part.object().animate(animator.world(), animator.bounds());
                if (part.handle() != null) {
                    part.handle().place(animator.bounds(), animator.scale());
                }
            }
        }
    }

    private List<TextureUse> uses(Model.Placement placement, Matrix4fc world) {
        return model.patches().textureUses(placement.mesh(), placement.material(), world);
    }
}
