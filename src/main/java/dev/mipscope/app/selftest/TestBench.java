package dev.mipscope.app.selftest;

import dev.mipscope.api.TextureSampler;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.RenderTarget;
import dev.mipscope.gpu.ShaderSources;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.command.PassDesc;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The fixture for one driver check: GPU resources that are freed when the check ends, and a small integer render target
 * that can be read back exactly.
 */
final class TestBench implements AutoCloseable {
    /** The side of the target, whose pixels each hold two 32-bit words. */
    static final int SIDE = 64;

    /** {@link #texels} reads at most this many columns, and {@link #SIDE} rows. */
    static final int MOST_COLUMNS = SIDE / 2;

    final Gpu gpu;
    final CommandList list = new CommandList("self-test");

    private final ArrayDeque<Runnable> releases = new ArrayDeque<>();
    private final RenderTarget target;
    private final BufferHandle readback;
    private final Map<String, PipelineHandle> probes = new HashMap<>();

    TestBench(Gpu gpu) throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        target = new RenderTarget(
                gpu, new TextureDesc.Target("self-test", TextureDesc.TargetFormat.RG32UI, SIDE, SIDE, 1));
        releases.push(target::close);
        readback = buffer(SIDE * SIDE * Long.BYTES, BufferDesc.Placement.READBACK);
    }

    BufferHandle buffer(int sizeBytes, BufferDesc.Placement placement) throws OutOfDeviceMemoryException {
        BufferHandle buffer = gpu.device().createBuffer(BufferDesc.dynamic("self-test", sizeBytes, placement));
        releases.push(() -> gpu.destroyBehindFence(buffer));
        return buffer;
    }

    /** Returns a buffer that holds some bytes. */
    BufferHandle buffer(byte[] bytes, BufferDesc.Placement placement) throws OutOfDeviceMemoryException {
        BufferHandle buffer = buffer(bytes.length, placement);
        gpu.device().mapped(buffer).put(0, bytes);
        gpu.device().markWritten(buffer, 0, bytes.length);
        return buffer;
    }

    /** Returns an empty texture, and records its transition for being filled. */
    TextureHandle texture(MipChain chain, boolean srgb) throws OutOfDeviceMemoryException {
        TextureHandle texture = gpu.device().createTexture(new TextureDesc.Sampled("self-test", chain, srgb));
        releases.push(() -> gpu.destroyBehindFence(texture));
        list.transition(texture, ResourceState.COPY_DEST);
        return texture;
    }

    /**
     * Returns a texture with a chain's bytes, which are packed level after level. Each level is uploaded in one piece.
     */
    TextureHandle texture(MipChain chain, boolean srgb, byte[] bytes) throws OutOfDeviceMemoryException {
        TextureHandle texture = texture(chain, srgb);
        upload(texture, chain, buffer(bytes, BufferDesc.Placement.SYSTEM));
        gpu.submit(list);
        return texture;
    }

    /** Records the upload of a packed chain. */
    void upload(TextureHandle texture, MipChain chain, BufferHandle staging) {
        for (int level = 0; level < chain.mipCount(); level++) {
            list.uploadRows(texture, level, 0, chain.blockRows(level), staging, (int) chain.levelOffsetBytes(level));
        }
    }

    /** Returns the view of a texture, and records its transition for being sampled. */
    Descriptor view(TextureHandle texture) {
        Descriptor view = gpu.descriptors().shaderResources().allocate(texture);
        releases.push(() -> gpu.descriptors().shaderResources().free(view));
        list.transition(texture, ResourceState.SHADER_READ);
        return view;
    }

    /** Returns a pipeline for a full-screen triangle, which needs no vertex buffer. */
    PipelineHandle fullScreenPipeline(String fragmentShader) {
        return pipeline("cover.vert", fragmentShader, 0, List.of());
    }

    PipelineHandle pipeline(
            String vertexShader, String fragmentShader, int strideBytes, List<PipelineDesc.Attribute> attributes) {
        PipelineHandle pipeline = gpu.device()
                .createPipeline(new PipelineDesc(
                        fragmentShader,
                        ShaderSources.load("viewer/selftest/" + vertexShader),
                        ShaderSources.load("viewer/selftest/" + fragmentShader),
                        strideBytes,
                        attributes,
                        PipelineDesc.Topology.TRIANGLES,
                        PipelineDesc.Cull.NONE,
                        PipelineDesc.Depth.OFF,
                        PipelineDesc.Blend.OPAQUE));
        releases.push(() -> gpu.destroyBehindFence(pipeline));
        return pipeline;
    }

    /**
     * Submits a pass that clears the target and holds whatever {@code draws} records, followed by a copy of the target
     * to the readback buffer.
     */
    void submitPass(PipelineHandle pipeline, Runnable draws) {
        list.transition(target.texture, ResourceState.RENDER_TARGET);
        list.beginPass(new PassDesc("self-test", target.attachment, null, true));
        list.setPipeline(pipeline);
        draws.run();
        list.endPass();
        list.transition(target.texture, ResourceState.COPY_SOURCE);
        list.transition(readback, ResourceState.COPY_DEST);
        list.copyToBuffer(target.texture, readback, 0);
        gpu.submit(list);
    }

    /** Returns the two words of each pixel, bottom row first. The pass's fence must have passed. */
    int[] copiedWords() {
        int[] words = new int[2 * SIDE * SIDE];
        gpu.device()
                .mapped(readback)
                .duplicate()
                .clear()
                .order(ByteOrder.nativeOrder())
                .asIntBuffer()
                .get(words);
        return words;
    }

    /** Draws a pass, waits for it, and returns its {@link #copiedWords}. */
    int[] draw(PipelineHandle pipeline, Runnable draws) {
        submitPass(pipeline, draws);
        finish();
        return copiedWords();
    }

    /** Returns the red, green, blue and alpha that a shader gets from each of a level's first texels, row by row. */
    float[] texels(TextureHandle texture, int level, int columns, int rows) {
        return probe("texels.frag", texture, level, columns, rows);
    }

    /** Returns the {@link #texels} of a cube map's level, face after face. */
    float[] faces(TextureHandle texture, int level, int side) {
        return probe("faces.frag", texture, level, side, Layers.CUBE_FACES * side);
    }

    private float[] probe(String shader, TextureHandle texture, int level, int columns, int rows) {
        PipelineHandle pipeline = probes.computeIfAbsent(shader, this::fullScreenPipeline);
        Descriptor view = view(texture);
        int[] words = draw(pipeline, () -> drawTexels(view, level));
        float[] texels = new float[4 * columns * rows];
        for (int i = 0; i < texels.length; i++) {
            texels[i] = Float.intBitsToFloat(words[i / (4 * columns) * 2 * SIDE + i % (4 * columns)]);
        }
        return texels;
    }

    /** Records the draw of {@code texels.frag}, which copies a level's texels to the target. */
    void drawTexels(Descriptor view, int level) {
        list.setConstants(0, new float[] {level, 0, 0, 0});
        list.setTexture(0, view, gpu.sampler(SamplerDesc.clamped(TextureSampler.Filter.POINT)));
        list.draw(0, 3);
    }

    /** Submits what has been recorded, and waits for the GPU. */
    void finish() {
        gpu.submit(list);
        gpu.timeline().flush();
    }

    @Override
    public void close() {
        list.discard();
        releases.forEach(Runnable::run);
        gpu.timeline().flush();
    }
}
