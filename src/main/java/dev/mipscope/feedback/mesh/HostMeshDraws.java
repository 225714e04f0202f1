package dev.mipscope.feedback.mesh;

import dev.mipscope.api.TriangleMesh;
import dev.mipscope.api.View;
import dev.mipscope.base.Affine;
import dev.mipscope.feedback.DrawReads;
import dev.mipscope.feedback.FeedbackDraws;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.ManagedMesh;
import dev.mipscope.gpu.arena.VertexAllocation;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.gl.HostContext;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.streaming.measure.MeasurementKey;
import dev.mipscope.streaming.measure.SampleCamera;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Draws the meshes of a {@link HostScene} into the feedback target. */
final class HostMeshDraws implements FeedbackDraws {
    // These are the bindings, and the offsets in the uniform block, that host/mesh.glsl and its shaders declare.
    private static final int DRAW_BLOCK = 0;
    private static final int JOINTS_BLOCK = 1;
    private static final int ALPHA_MAP = 0;
    private static final int PIXEL_SIZE = Affine.FLOATS;
    private static final int DRAW_NUMBER = PIXEL_SIZE + 2;
    private static final int FOLLOWS_LAYER = DRAW_NUMBER + 1;
    private static final int JOINT_FLOATS = 12;

    private final Gpu gpu;
    private final HostContext context;
    private final HostScene scene;
    private final HostMeshStorage storage;
    private final List<MeshInstance> draws = new ArrayList<>();
    private final float[] block = new float[BoundSlots.BLOCK_FLOATS];
    private final float[] jointRows = new float[TriangleMesh.MOST_JOINTS * JOINT_FLOATS];
    private @Nullable ClipSpace picture;
    private final float[] eye = new float[3];

    HostMeshDraws(Gpu gpu, HostContext context, HostScene scene, HostMeshStorage storage) {
        this.gpu = gpu;
        this.context = context;
        this.scene = scene;
        this.storage = storage;
    }

    @Override
    public boolean describe(MeasurementKey key) {
        View view = scene.view();
        picture = scene.clipSpace();
        if (view == null || picture == null) {
            return false;
        }
        setEye(view.x(), view.y(), view.z());
        draws.clear();
        draws.addAll(scene.inView());
        key.restart(view);
        for (int i = 0; i < draws.size(); i++) {
            MeshInstance draw = draws.get(i);
            key.addSetup(draw.materialRevision);
            key.addMotion(draw.motionRevision);
            for (int slot = 0; slot < draw.slots.slots.size(); slot++) {
                BoundSlots.Bound bound = draw.slots.slots.get(slot);
                key.addSetup(bound.sampler().slot());
                key.addSetup(bound.texture().width());
                key.addSetup(bound.texture().height());
                key.addAlphaMips(
                        slot == 0 && draw.slots.readsAlpha() ? bound.texture().residentMips() : 0);
            }
        }
        return true;
    }

    @Override
    public boolean aim(SampleCamera other) {
        View view = scene.view();
        if (view == null || view.camera().isEmpty() || view.camera().get().isOrthographic()) {
            return false;
        }
        setEye(other.eye().x(), other.eye().y(), other.eye().z());
        cull(ClipSpace.of(other, view.camera().get(), view.heightPixels()));
        return true;
    }

    /** Culls for one pixel of the main view, counted from the top left. The other methods then describe that alone. */
    void aimAtPixel(int x, int y) {
        View view = Objects.requireNonNull(scene.view());
        setEye(view.x(), view.y(), view.z());
        cull(Objects.requireNonNull(scene.clipSpace()).pixel(x, y));
    }

    /** Lets go of the objects of the last picture, so that a removed mesh is not kept on the heap. */
    void forgetPicture() {
        draws.clear();
        picture = null;
    }

    @Override
    public int width() {
        ClipSpace described = picture == null ? scene.clipSpace() : picture;
        return described == null ? 0 : described.width;
    }

    @Override
    public int height() {
        ClipSpace described = picture == null ? scene.clipSpace() : picture;
        return described == null ? 0 : described.height;
    }

    @Override
    public int size() {
        return draws.size();
    }

    @Override
    public DrawReads reads(int index) {
        return draws.get(index).slots.reads(gpu, draws.get(index).object);
    }

    @Override
    public boolean isPeeled(int index) {
        return draws.get(index).slots.isBlended();
    }

    @Override
    public void prepare(int targetWidth, int targetHeight) throws OutOfDeviceMemoryException {
        // Solid meshes go first, from near to far, so that the depth test saves work. Blended ones follow from far to
        // near, as a host draws them.
        draws.sort(Comparator.comparingDouble(
                draw -> draw.slots.isBlended() ? 1 / squaredDistance(draw) : -1 / squaredDistance(draw)));
        for (MeshInstance draw : draws) {
            storage.mesh(draw).use();
        }
        block[PIXEL_SIZE] = (float) targetWidth / width();
        block[PIXEL_SIZE + 1] = (float) targetHeight / height();
    }

    @Override
    public void record(CommandList list, int layer, boolean sampled) {
        block[FOLLOWS_LAYER] = layer > 1 ? 1 : 0;
        PipelineHandle bound = null;
        for (int i = 0; i < draws.size(); i++) {
            MeshInstance draw = draws.get(i);
            if (draw.slots.isBlended() == (layer == 0)) {
                continue;
            }
            PipelineHandle pipeline = storage.pipeline(draw);
            if (!pipeline.equals(bound)) {
                bound = pipeline;
                list.setPipeline(pipeline);
            }
            block[DRAW_NUMBER] = i + 1;
            bindConstants(draw, list);
            ManagedMesh mesh = storage.mesh(draw);
            VertexAllocation vertices = mesh.vertices();
            list.setVertexBuffer(
                    vertices.buffer(),
                    vertices.offsetBytes(),
                    vertices.sizeBytes(),
                    draw.shape.layout.floats() * Float.BYTES);
            list.setIndexBuffer(mesh.indexBuffer());
            list.drawIndexed(mesh.firstIndex(), draw.shape.mesh.indices().length, 0);
        }
    }

    @Override
    public void submit(Runnable submission) {
        context.drawOffscreen(LAYER_BEFORE_BINDING + 1, JOINTS_BLOCK + 1, submission);
    }

    private void setEye(double x, double y, double z) {
        eye[0] = (float) x;
        eye[1] = (float) y;
        eye[2] = (float) z;
    }

    private void cull(ClipSpace other) {
        picture = other;
        draws.clear();
        scene.cull(other, draws);
    }

    private void bindConstants(MeshInstance draw, CommandList list) {
        Objects.requireNonNull(picture).writeClipFromObject(draw.transform, block);
        draw.slots.write(gpu, block);
        list.setConstants(DRAW_BLOCK, block);
        if (draw.shape.isSkinned()) {
            // The matrices are column-major, and the shader takes the upper three rows of each.
            for (int at = 0; at < draw.shape.jointCount() * JOINT_FLOATS; at++) {
                int joint = at / JOINT_FLOATS;
                int row = at % JOINT_FLOATS / 4;
                int column = at % 4;
                jointRows[at] = draw.joints[joint * Affine.FLOATS + 4 * column + row];
            }
            list.setConstants(JOINTS_BLOCK, jointRows);
        }
        if (draw.slots.readsAlpha() && draw.slots.hasAlphaMap()) {
            BoundSlots.Bound alpha = draw.slots.slots.get(0);
            list.setTexture(ALPHA_MAP, alpha.texture().view(), alpha.sampler());
        }
    }

    private double squaredDistance(MeshInstance draw) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            double offset = ((double) draw.worldBox[axis] + draw.worldBox[axis + 3]) / 2 - eye[axis];
            sum += offset * offset;
        }
        return sum;
    }
}
