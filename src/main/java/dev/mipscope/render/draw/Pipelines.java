package dev.mipscope.render.draw;

import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.ShaderSources;
import dev.mipscope.gpu.resource.PipelineDesc;
import dev.mipscope.gpu.resource.PipelineDesc.Attribute;
import dev.mipscope.gpu.resource.PipelineDesc.Blend;
import dev.mipscope.gpu.resource.PipelineDesc.Cull;
import dev.mipscope.gpu.resource.PipelineDesc.Depth;
import dev.mipscope.gpu.resource.PipelineDesc.Topology;
import dev.mipscope.gpu.resource.PipelineHandle;
import dev.mipscope.scene.mesh.Mesh;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Creates and caches the scene's pipelines, and frees them together. */
public final class Pipelines implements AutoCloseable {

    /**
     * The vertex format. A pair of UV sets is one attribute, and only a mesh with several pairs has the last two
     * attributes.
     */
    private static final List<Attribute> VERTEX = List.of(
            Attribute.floats(3, Mesh.POSITION),
            Attribute.floats(3, Mesh.NORMAL),
            Attribute.floats(4, Mesh.TANGENT),
            Attribute.floats(4, Mesh.UV0),
            Attribute.floats(4, Mesh.COLOR),
            Attribute.floats(4, Mesh.FLOATS_PER_VERTEX),
            Attribute.floats(4, Mesh.FLOATS_PER_VERTEX + 4));

    /** The key of a cached pipeline. {@code defines} holds either {@link ShaderFeature}s or strings. */
    private record Variant(
            String fragmentFile, Collection<?> defines, Topology topology, Cull cull, Depth depth, Blend blend) {}

    private final Gpu gpu;
    private final Map<Variant, PipelineHandle> variants = new HashMap<>();
    private final List<PipelineHandle> all = new ArrayList<>();

    public Pipelines(Gpu gpu) {
        this.gpu = gpu;
    }

    static int vertexBytes(boolean hasMoreUvSets) {
        return (Mesh.FLOATS_PER_VERTEX + (hasMoreUvSets ? Mesh.MORE_UV_FLOATS : 0)) * Float.BYTES;
    }

    /** Returns whether the device is a software rasteriser. */
    boolean areForSoftware() {
        return gpu.device().caps().software();
    }

    /** Returns a pipeline for the scene or a shadow map. It is depth-only with {@link Blend#NO_COLOR}. */
    PipelineHandle mesh(Set<ShaderFeature> features, Topology topology, Cull cull, Depth depth, Blend blend) {
        String fragmentFile = blend == Blend.NO_COLOR ? "viewer/depth.frag" : "viewer/mesh.frag";
        return variants.computeIfAbsent(
                new Variant(fragmentFile, features, topology, cull, depth, blend), this::create);
    }

    /** Returns a pipeline that draws an object with a fragment shader other than the scene's. */
    public PipelineHandle mesh(Drawable drawable, String fragmentFile, List<String> defines, Depth depth, Blend blend) {
        Topology topology = ObjectPipelines.topology(drawable.mesh());
        Cull cull = ObjectPipelines.cull(drawable.object);
        return variants.computeIfAbsent(new Variant(fragmentFile, defines, topology, cull, depth, blend), this::create);
    }

    /** Returns the defines with which a shader finds the pixels that an object covers, and how opaquely. */
    public List<String> coverageDefines(Drawable drawable) {
        Set<ShaderFeature> shaded = ShaderFeature.of(drawable.object, drawable.mesh(), areForSoftware());
        return ShaderFeature.ofCoverage(shaded, drawable.blend() != Blend.OPAQUE).stream()
                .map(ShaderFeature::name)
                .toList();
    }

    /** Creates a pipeline for a full-screen triangle, which is drawn with three vertices and no buffer. */
    public PipelineHandle fullScreen(String fragmentFile, Depth depth) {
        return create(new PipelineDesc(
                fragmentFile,
                ShaderSources.load("viewer/fullscreen.vert"),
                ShaderSources.load(fragmentFile),
                0,
                List.of(),
                Topology.TRIANGLES,
                Cull.NONE,
                depth,
                Blend.OPAQUE));
    }

    @Override
    public void close() {
        all.forEach(gpu::destroyBehindFence);
        all.clear();
    }

    private PipelineHandle create(Variant variant) {
        String[] names = variant.defines().stream().map(Object::toString).toArray(String[]::new);
        boolean hasMoreUvSets = List.of(names).contains(ShaderFeature.MORE_UV_SETS.name());
        return create(new PipelineDesc(
                variant.fragmentFile() + " " + variant.defines(),
                ShaderSources.load("viewer/mesh.vert", names),
                ShaderSources.load(variant.fragmentFile(), names),
                vertexBytes(hasMoreUvSets),
                hasMoreUvSets ? VERTEX : VERTEX.subList(0, VERTEX.size() - 2),
                variant.topology(),
                variant.cull(),
                variant.depth(),
                variant.blend()));
    }

    private PipelineHandle create(PipelineDesc desc) {
        PipelineHandle pipeline = gpu.device().createPipeline(desc);
        all.add(pipeline);
        return pipeline;
    }
}
