package dev.mipscope.jme;

import com.jme3.effect.ParticleEmitter;
import com.jme3.material.MatParam;
import com.jme3.material.MatParamTexture;
import com.jme3.math.Matrix4f;
import com.jme3.renderer.Camera;
import com.jme3.renderer.queue.RenderQueue;
import com.jme3.scene.Geometry;
import com.jme3.scene.Mesh;
import com.jme3.scene.Spatial;
import com.jme3.texture.Texture2D;
import dev.mipscope.api.MeshMaterial;
import dev.mipscope.api.MeshObject;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TriangleMesh;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One geometry of the scene, with the images that stream for it and the object that Mipscope knows it by. */
final class FollowedGeometry {
    /** A mesh's vertices are checked for changes only this often, since that takes time, and copying them more. */
    private static final int FRAMES_BETWEEN_CHECKS = 16;

    private final Geometry geometry;
    private final Mipscope mipscope;
    private final StreamedImages images;
    private final Map<String, StreamedImage> imagesByParameter = new LinkedHashMap<>();
    private final float[] transform = new float[16];
    private float[] joints = {};
    private @Nullable StockMaterial material;
    private @Nullable MeshObject object;
    private boolean isSkinned;
    private long materialFingerprint;
    private boolean materialChanged;

    /** Whether some image is still loading in the background. */
    private boolean awaitsImages;

    private @Nullable Mesh mesh;
    private long meshFingerprint;
    private long nextCheckFrame;

    // These hold what the latest search of the scene found.
    private long seenFrame;
    private boolean hidden;
    private Matrix4f @Nullable [] pose;

    FollowedGeometry(Geometry geometry, Mipscope mipscope, StreamedImages images) {
        this.geometry = geometry;
        this.mipscope = mipscope;
        this.images = images;
    }

    /** Notes that the geometry is in the scene, and makes the images of its material stream. */
    void found(long frame, Matrix4f @Nullable [] skinningMatrices, boolean gammaCorrects) {
        seenFrame = frame;
        hidden = geometry.getCullHint() == Spatial.CullHint.Always;
        pose = skinningMatrices;
        if (material != null && materialFingerprint == StockMaterial.fingerprint(geometry.getMaterial())) {
            return;
        }
        releaseImages();
        StockMaterial stock = new StockMaterial(geometry.getMaterial(), geometry instanceof ParticleEmitter);
        for (MatParam parameter : geometry.getMaterial().getParams()) {
            if (parameter instanceof MatParamTexture slot
                    && slot.getValue() instanceof Texture2D texture
                    && texture.getImage() != null) {
                stock.usage(slot, gammaCorrects)
                        .map(usage -> images.acquire(slot, usage, group(usage.kind())))
                        .ifPresent(image -> imagesByParameter.put(slot.getName(), image));
            }
        }
        material = stock;
        materialFingerprint = StockMaterial.fingerprint(geometry.getMaterial());
        materialChanged = true;
    }

    boolean wasFoundIn(long frame) {
        return seenFrame == frame;
    }

    /** Tells Mipscope what has changed, once the images have been loaded. */
    void update(long frame, MeshCopies copies, Camera camera) {
        boolean isStale = materialChanged;
        if (materialChanged || awaitsImages) {
            awaitsImages =
                    imagesByParameter.values().stream().anyMatch(image -> image.isStreaming() && image.texture == null);
            isStale |= !awaitsImages;
            materialChanged = false;
        }
        if (!isSurface()) {
            closeObject();
            mesh = null;
        } else if (hasNewVertices(frame) || (isStale && object == null)) {
            closeObject();
            addObject(copies);
        } else if (isStale && object != null) {
            object.setMaterial(describeMaterial());
        }
        boolean isTracked = object != null && place(object);
        if (!isTracked && !imagesByParameter.isEmpty() && isInView(camera)) {
            imagesByParameter.values().forEach(StreamedImage::markDrawnUntracked);
        }
    }

    void close() {
        closeObject();
        releaseImages();
    }

    /** Returns whether the geometry lies where its vertices and its transform say, which particles and skies do not. */
    private boolean isSurface() {
        return !(geometry instanceof ParticleEmitter)
                && geometry.getQueueBucket() != RenderQueue.Bucket.Sky
                && geometry.getMesh() != null;
    }

    private boolean hasNewVertices(long frame) {
        boolean isOtherMesh = !geometry.getMesh().equals(mesh);
        if (!isOtherMesh && frame < nextCheckFrame) {
            return false;
        }
        long before = meshFingerprint;
        mesh = geometry.getMesh();
        meshFingerprint = MeshCopies.fingerprint(mesh);
        nextCheckFrame = frame + FRAMES_BETWEEN_CHECKS;
        return isOtherMesh || meshFingerprint != before;
    }

    private void addObject(MeshCopies copies) {
        MeshMaterial described = describeMaterial();
        boolean readsOrHides =
                !described.slots().isEmpty() || described.opacity().isEmpty();
        TriangleMesh copy = readsOrHides ? copies.of(geometry.getMesh()).orElse(null) : null;
        if (copy != null) {
            object = mipscope.addMesh(objectName(), copy, described);
            isSkinned = copy.joints().isPresent();
        }
    }

    /**
     * Returns the geometry's name, or its model's if it has none. The glTF loader calls the parts of an unnamed mesh
     * null_0, null_1 and so on.
     */
    private String objectName() {
        String name = Objects.requireNonNullElse(geometry.getName(), "null");
        if (!name.matches("null(_\\d+)?")) {
            return name;
        }
        Spatial model = geometry;
        while (model != null && model.getKey() == null) {
            model = model.getParent();
        }
        return (model == null ? "geometry" : ImageAsset.nameOf(model.getKey())) + name.substring("null".length());
    }

    private MeshMaterial describeMaterial() {
        StockMaterial stock = Objects.requireNonNull(material);
        List<MeshMaterial.Slot> slots = new ArrayList<>();
        imagesByParameter.forEach((name, image) -> {
            if (image.texture != null && stock.followsUvs) {
                slots.add(stock.slot(name, image.texture));
            }
        });
        return stock.withSlots(slots);
    }

    /** Moves and poses the object, and returns whether that accounts for its textures. */
    private boolean place(MeshObject placed) {
        try {
            (geometry.isIgnoreTransform() ? Matrix4f.IDENTITY : geometry.getWorldMatrix()).get(transform, false);
            placed.setTransform(transform);
            if (isSkinned && pose != null && !hidden) {
                placed.setJoints(flatten(pose));
            }
            placed.setAttached(!hidden);
            return Objects.requireNonNull(material).followsUvs;
        } catch (IllegalArgumentException e) {
            // The engine survives a matrix that is not finite, and an armature that lacks joints.
            placed.setAttached(false);
            return false;
        }
    }

    private float[] flatten(Matrix4f[] matrices) {
        if (joints.length != matrices.length * transform.length) {
            joints = new float[matrices.length * transform.length];
        }
        for (int joint = 0; joint < matrices.length; joint++) {
            matrices[joint].get(transform, false);
            System.arraycopy(transform, 0, joints, joint * transform.length, transform.length);
        }
        return joints;
    }

    private boolean isInView(Camera camera) {
        if (geometry.getCullHint() != Spatial.CullHint.Dynamic) {
            return !hidden;
        }
        int planes = camera.getPlaneState();
        camera.setPlaneState(0);
        boolean inView = camera.contains(geometry.getWorldBound()) != Camera.FrustumIntersect.Outside;
        camera.setPlaneState(planes);
        return inView;
    }

    /** Returns the texture group for an image of particles or of a skinned mesh. Any other keeps its kind's default. */
    private Optional<String> group(TextureKind kind) {
        if (geometry instanceof ParticleEmitter) {
            return Optional.of("Effects");
        }
        if (pose == null) {
            return Optional.empty();
        }
        return Optional.of(
                switch (kind) {
                    case NORMAL_XYZ -> "CharacterNormalMap";
                    case DATA, PACKED_DATA, SCALAR -> "CharacterSpecular";
                    default -> "Character";
                });
    }

    private void closeObject() {
        if (object != null) {
            object.close();
            object = null;
        }
    }

    private void releaseImages() {
        imagesByParameter.values().forEach(images::release);
        imagesByParameter.clear();
    }
}
