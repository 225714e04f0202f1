package dev.mipscope.scene.gltf;

import de.javagl.jgltf.impl.v2.MeshPrimitive;
import dev.mipscope.scene.gltf.data.AccessorData;
import dev.mipscope.scene.gltf.data.Draco;
import dev.mipscope.scene.gltf.data.DracoProcess;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.GltfException;
import dev.mipscope.scene.gltf.data.MemoryBudget;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.mesh.IndexedGeometry;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.motion.DeformableMesh;
import dev.mipscope.scene.motion.MorphTarget;
import dev.mipscope.scene.motion.SkinWeights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decodes primitives into interleaved vertices, with morph weights and the skin's rest pose baked in. */
final class PrimitiveReader implements AutoCloseable {
    /** Up to this coordinate, squared distances still fit in a float. */
    static final double MAX_COORDINATE = 1e15;

    private enum Attribute {
        POSITION(Mesh.POSITION, 3, 3),
        NORMAL(Mesh.NORMAL, 3, 3),
        TANGENT(Mesh.TANGENT, 3, 4),
        TEXCOORD_0(Mesh.UV0, 2, 2),
        TEXCOORD_1(Mesh.UV1, 2, 2),
        COLOR_0(Mesh.COLOR, 3, 4);

        final int offset;
        final int minComponents;
        final int maxComponents;

        Attribute(int offset, int minComponents, int maxComponents) {
            this.offset = offset;
            this.minComponents = minComponents;
            this.maxComponents = maxComponents;
        }
    }

    /** A primitive in its rest pose and, if an animation deforms it, the data needed for that. */
    record Decoded(IndexedGeometry geometry, @Nullable DeformableMesh deformable) {}

    /**
     * The vertices that a primitive uses, out of the {@code fileVertices} in its accessors. {@code sources} gives each
     * one's index in the accessors. A primitive {@code isFaceted} if it has triangles but no normals, so that each
     * corner needs a vertex of its own.
     */
    private static final class UsedVertices {
        final MeshPrimitive primitive;
        final int fileVertices;
        final int[] sources;
        final boolean isFaceted;
        final UvSets uvSets;

        UsedVertices(MeshPrimitive primitive, int fileVertices, int[] sources, boolean isFaceted, UvSets uvSets) {
            this.primitive = primitive;
            this.fileVertices = fileVertices;
            this.sources = sources;
            this.isFaceted = isFaceted;
            this.uvSets = uvSets;
        }

        /** Returns the file's name for an attribute. */
        String name(Attribute attribute) {
            return switch (attribute) {
                case TEXCOORD_0 -> uvSets.attribute(0);
                case TEXCOORD_1 -> uvSets.attribute(1);
                default -> attribute.name();
            };
        }

        /**
         * Returns an attribute's accessor, or null. glTF says to ignore the tangents of a primitive without normals.
         */
        @Nullable
        Integer accessor(Attribute attribute) {
            return isFaceted && attribute == Attribute.TANGENT
                    ? null
                    : primitive.getAttributes().get(name(attribute));
        }
    }

    private final GltfDocument document;
    private final IndexReader indexReader;
    private final DracoProcess draco = new DracoProcess();

    PrimitiveReader(GltfDocument document) {
        this.document = document;
        indexReader = new IndexReader(document);
    }

    /**
     * Decodes a primitive, or returns empty if it draws nothing.
     *
     * @param morphs whether an animation changes the morph weights
     * @param uvSets the UV sets of its material, which is read only if the primitive draws something
     */
    Optional<Decoded> read(
            MeshPrimitive primitive,
            List<Float> morphWeights,
            boolean morphs,
            @Nullable SkinReader skin,
            Supplier<UvSets> uvSets) {
        Draco.expand(document, draco, primitive);
        Map<String, Integer> attributes = primitive.getAttributes();
        Integer positions = attributes == null ? null : attributes.get("POSITION");
        if (positions == null) {
            return Optional.empty();
        }
        int fileVertices = document.accessor(positions).count;
        MemoryBudget.checkCount(fileVertices, MemoryBudget.MAX_VERTICES, "vertices");
        PrimitiveMode mode = PrimitiveMode.of(primitive.getMode());
        int[] indices = indexReader.unroll(mode, primitive.getIndices(), fileVertices);
        if (indices.length == 0) {
            return Optional.empty();
        }
        boolean isFaceted = mode.topology == Mesh.Topology.TRIANGLES && !attributes.containsKey("NORMAL");
        int[] sources = isFaceted ? IndexReader.unweld(indices) : indexReader.compact(indices, fileVertices);
        UsedVertices used = new UsedVertices(primitive, fileVertices, sources, isFaceted, uvSets.get());
        float[] vertices = decode(used, morphWeights);
        SkinWeights influences = null;
        if (skin != null) {
            influences = skin.influences(attributes, fileVertices, sources);
            skin.poseAtRest(influences, vertices);
        }
        checkPositions(vertices, positions);
        DeformableMesh deformable = null;
        if (morphs || (skin != null && skin.isAnimated())) {
            float[] base = decode(used, morphs ? List.of() : morphWeights);
            checkPositions(base, positions);
            deformable = new DeformableMesh(
                    new IndexedGeometry(mode.topology, base, indices).vertices(),
                    morphs ? targets(used) : List.of(),
                    influences,
                    isFaceted);
        }
        IndexedGeometry geometry = new IndexedGeometry(mode.topology, vertices, indices);
        if (used.uvSets.fileSets().size() > Mesh.USUAL_UV_SETS) {
            geometry.setMoreUvs(moreUvs(used));
        }
        return Optional.of(new Decoded(geometry, deformable));
    }

    @Override
    public void close() {
        draco.close();
    }

    private float[] decode(UsedVertices used, List<Float> morphWeights) {
        document.budget.spendOnVertices(used.sources.length);
        float[] vertices = new float[used.sources.length * Mesh.FLOATS_PER_VERTEX];
        for (int at = Mesh.COLOR; at < vertices.length; at += Mesh.FLOATS_PER_VERTEX) {
            Arrays.fill(vertices, at, at + 4, 1);
        }
        List<Map<String, Integer>> targets = SchemaFields.list(used.primitive.getTargets());
        for (Attribute attribute : Attribute.values()) {
            Integer base = used.accessor(attribute);
            if (base == null) {
                continue;
            }
            blend(vertices, used.sources, attribute, accessor(base, attribute, used.fileVertices), 0, 1);
            for (int i = 0; i < Math.min(targets.size(), morphWeights.size()); i++) {
                Integer delta = targets.get(i).get(used.name(attribute));
                if (delta != null && morphWeights.get(i) != 0) {
                    AccessorData data = accessor(delta, attribute, used.fileVertices);
                    blend(vertices, used.sources, attribute, data, 1, morphWeights.get(i));
                }
            }
        }
        return vertices;
    }

    /** Reads the UV sets after the second, which no morph target changes. */
    private float[] moreUvs(UsedVertices used) {
        // The GPU's copy of such a mesh is made from a second array of whole vertices.
        document.budget.spendOnNumbers((long) used.sources.length * (Mesh.FLOATS_PER_VERTEX + 2 * Mesh.MORE_UV_FLOATS));
        float[] uvs = new float[used.sources.length * Mesh.MORE_UV_FLOATS];
        for (int meshSet = Mesh.USUAL_UV_SETS; meshSet < used.uvSets.fileSets().size(); meshSet++) {
            String name = used.uvSets.attribute(meshSet);
            Integer accessor = used.primitive.getAttributes().get(name);
            if (accessor == null) {
                continue;
            }
            AccessorData data = document.accessor(accessor).expect(name, 2, 2, used.fileVertices);
            for (int i = 0; i < 2 * used.sources.length; i++) {
                float value = (float) data.get(used.sources[i / 2], i % 2);
                uvs[i / 2 * Mesh.MORE_UV_FLOATS + 2 * (meshSet - Mesh.USUAL_UV_SETS) + i % 2] =
                        Float.isFinite(value) ? value : 0;
            }
        }
        return uvs;
    }

    private List<MorphTarget> targets(UsedVertices used) {
        List<Map<String, Integer>> targets = SchemaFields.list(used.primitive.getTargets());
        List<MorphTarget> read = new ArrayList<>();
        for (int target = 0; target < targets.size(); target++) {
            for (Attribute attribute : Attribute.values()) {
                Integer delta = targets.get(target).get(used.name(attribute));
                if (delta != null && used.accessor(attribute) != null) {
                    AccessorData data = accessor(delta, attribute, used.fileVertices);
                    document.budget.spendOnNumbers((long) used.sources.length * data.components);
                    float[] deltas = new float[used.sources.length * data.components];
                    for (int i = 0; i < deltas.length; i++) {
                        float value = (float) data.get(used.sources[i / data.components], i % data.components);
                        deltas[i] = Float.isFinite(value) ? value : 0;
                    }
                    read.add(new MorphTarget(target, attribute.offset, data.components, deltas));
                }
            }
        }
        return read;
    }

    private AccessorData accessor(int index, Attribute attribute, int count) {
        return document.accessor(index)
                .expect(attribute.name(), attribute.minComponents, attribute.maxComponents, count);
    }

    /** Sets an attribute to {@code keep} times its value plus {@code weight} times the accessor's. */
    private static void blend(
            float[] vertices, int[] sources, Attribute attribute, AccessorData data, float keep, float weight) {
        for (int vertex = 0; vertex < sources.length; vertex++) {
            int at = vertex * Mesh.FLOATS_PER_VERTEX + attribute.offset;
            for (int component = 0; component < data.components; component++) {
                float value = (float) (keep * vertices[at + component] + weight * data.get(sources[vertex], component));
                // Exporters write NaN for the tangents and UVs of degenerate triangles, so those become 0.
                vertices[at + component] = Float.isFinite(value) || attribute == Attribute.POSITION ? value : 0;
            }
        }
    }

    private void checkPositions(float[] vertices, int accessor) {
        for (int at = Mesh.POSITION; at < vertices.length; at += Mesh.FLOATS_PER_VERTEX) {
            for (int axis = 0; axis < 3; axis++) {
                if (!(Math.abs(vertices[at + axis]) <= MAX_COORDINATE)) {
                    throw new GltfException(document.accessor(accessor).name + " gives the coordinate "
                            + vertices[at + axis] + "; the limit is " + MAX_COORDINATE);
                }
            }
        }
    }
}
