package dev.mipscope.render.draw;

import dev.mipscope.gpu.DynamicBuffer;
import dev.mipscope.gpu.arena.ManagedMesh;
import dev.mipscope.gpu.arena.VertexAllocation;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.PipelineDesc.Blend;
import dev.mipscope.scene.model.SceneObject;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A scene object with what is needed to draw it. It can be culled at once, and drawn after {@link #prepare}. */
public final class Drawable {
    public final SceneObject object;
    public final BoundMaterial material;
    public final ObjectTransform transform;
    public final RenderLayer layer;
    public final int indexCount;

    private @Nullable GpuMesh mesh;
    private @Nullable Pipelines pipelineCache;
    private @Nullable ObjectPipelines pipelines;
    /** The buffer that holds this picture's skinned or particle vertices, or null if the mesh's own are drawn. */
    private @Nullable BufferHandle deformedHandle;

    private int deformedOffsetBytes;
    private int deformedBytes;
    /** The number of the picture for which {@link #makeReady} last ran. */
    private long readyPicture = -1;

    Drawable(SceneObject object, BoundMaterial material) {
        this.object = object;
        this.material = material;
        transform = new ObjectTransform(object);
        layer = RenderLayer.of(object.material());
        indexCount = object.mesh().indices().length;
    }

    void prepare(GpuMesh gpuMesh, Pipelines source) {
        mesh = gpuMesh;
        pipelineCache = source;
        if (pipelines == null) {
            pipelines = ObjectPipelines.of(object, gpuMesh, source);
        }
    }

    public Blend blend() {
        return ObjectPipelines.blend(object.material());
    }

    public GpuMesh mesh() {
        return Objects.requireNonNull(mesh);
    }

    /**
     * Returns the object's pipelines, which change if an animation mirrors it. After {@link #makeReady}, any thread may
     * call this.
     */
    public ObjectPipelines pipelines() {
        if (pipelines == null || pipelines.mirrored() != transform.isMirrored()) {
            pipelines = ObjectPipelines.of(object, mesh(), Objects.requireNonNull(pipelineCache));
        }
        return pipelines;
    }

    /** Uploads deformed vertices and selects pipelines, once per picture. A static object does not need this. */
    public void makeReady(long picture, DynamicBuffer deformedBuffer) throws OutOfDeviceMemoryException {
        if (readyPicture == picture) {
            return;
        }
        pipelines();
        float[] deformed = object.deformedVertices();
        deformedHandle = null;
        if (deformed != null) {
            float[] vertices = object.mesh().withMoreUvSets(deformed);
            deformedBytes = vertices.length * Float.BYTES;
            deformedBuffer.append(deformedBytes).put(vertices, 0, vertices.length);
            deformedHandle = deformedBuffer.buffer();
            deformedOffsetBytes = deformedBuffer.offsetBytes();
        }
        readyPicture = picture;
    }

    /** Returns whether the vertices to draw are in the arena. The drawable must be ready. */
    public boolean isInArena() {
        return deformedHandle == null && mesh().managed().vertices().isInArena();
    }

    /**
     * Draws a range of the mesh's indices and returns the bound index buffer. The drawable must be ready, and its
     * pipeline and material bound. Any thread may call it.
     *
     * @param boundIndices what this method last returned, or null if a pipeline has been set since
     */
    public BufferHandle draw(CommandList list, int firstIndex, int count, @Nullable BufferHandle boundIndices) {
        ManagedMesh managed = mesh().managed();
        BufferHandle indices = managed.indexBuffer();
        if (!indices.equals(boundIndices)) {
            list.setIndexBuffer(indices);
        }
        VertexAllocation vertices = managed.vertices();
        BufferHandle deformed = deformedHandle;
        list.drawBatched(
                UniformBlock.OBJECT.binding,
                transform.constants(),
                deformed == null ? vertices.buffer() : deformed,
                deformed == null ? vertices.offsetBytes() : deformedOffsetBytes,
                deformed == null ? vertices.sizeBytes() : deformedBytes,
                Pipelines.vertexBytes(mesh().hasMoreUvSets()),
                managed.firstIndex() + firstIndex,
                count);
        return indices;
    }
}
