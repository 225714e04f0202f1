package dev.mipscope.bench.draw;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.arena.BufferArena;
import dev.mipscope.gpu.arena.ManagedMesh;
import dev.mipscope.gpu.arena.VertexAllocation;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.DrawBatch;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineDesc.Attribute;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Draws the pebbles as the renderer draws meshes: residency, a command list, validation and a fence in every frame. */
final class ArenaPebbles {
    private final Gpu gpu;
    private final Pebbles pebbles;
    private final List<ManagedMesh> meshes = new ArrayList<>();
    private final CommandList list = new CommandList("pebbles");
    private final TextureHandle picture;
    private final PassDesc pass;
    private final PipelineHandle pipeline;

    ArenaPebbles(Gpu gpu, BufferArena arena, Pebbles pebbles) throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        this.pebbles = pebbles;
        arena.expectIndices((long) Pebbles.COUNT * Pebbles.INDICES.length);
        for (float[] vertices : pebbles.vertices) {
            meshes.add(new ManagedMesh(arena, "pebble", vertices, Pebbles.STRIDE_BYTES, Pebbles.INDICES));
        }
        picture = gpu.device()
                .createTexture(new TextureDesc.Target(
                        "picture", TextureDesc.TargetFormat.RGBA8, Pebbles.PICTURE_SIDE, Pebbles.PICTURE_SIDE, 1));
        pass = new PassDesc("pebbles", gpu.descriptors().renderTargets().allocate(picture), null, true);
        String places = "layout(std140, binding = 0) uniform Places { vec4 places[" + DrawBatch.MOST_DRAWS + "]; };";
        pipeline = gpu.device()
                .createPipeline(new PipelineDesc(
                        "pebbles",
                        Pebbles.vertexShader(places, "places[gl_DrawID]"),
                        Pebbles.FRAGMENT_SHADER,
                        Pebbles.STRIDE_BYTES,
                        List.of(Attribute.floats(3, 0), Attribute.floats(3, 3)),
                        PipelineDesc.Topology.TRIANGLES,
                        PipelineDesc.Cull.BACK,
                        PipelineDesc.Depth.OFF,
                        PipelineDesc.Blend.OPAQUE));
    }

    void draw() throws OutOfDeviceMemoryException {
        for (ManagedMesh mesh : meshes) {
            mesh.use();
        }
        list.transition(picture, ResourceState.RENDER_TARGET);
        list.beginPass(pass);
        list.setPipeline(pipeline);
        list.setIndexBuffer(meshes.get(0).indexBuffer());
        for (int pebble = 0; pebble < Pebbles.COUNT; pebble++) {
            ManagedMesh mesh = meshes.get(pebble);
            VertexAllocation vertices = mesh.vertices();
            list.drawBatched(
                    0,
                    pebbles.places[pebble],
                    vertices.buffer(),
                    vertices.offsetBytes(),
                    vertices.sizeBytes(),
                    Pebbles.STRIDE_BYTES,
                    mesh.firstIndex(),
                    Pebbles.INDICES.length);
        }
        list.endPass();
        gpu.submit(list);
        gpu.timeline().endFrame();
    }

    /** Returns the picture as RGBA8, top row first. */
    ByteBuffer pixels() {
        list.transition(picture, ResourceState.COPY_SOURCE);
        gpu.submit(list);
        ByteBuffer pixels = ByteBuffer.allocate(4 * Pebbles.PICTURE_SIDE * Pebbles.PICTURE_SIDE);
        gpu.device().readPixels(picture, pixels);
        return pixels.clear();
    }
}
