package dev.mipscope.scene.gltf;

import de.javagl.jgltf.impl.v2.MeshPrimitive;
import de.javagl.jgltf.impl.v2.Node;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.gltf.data.Blob;
import dev.mipscope.scene.gltf.data.GltfChunks;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.GltfException;
import dev.mipscope.scene.gltf.data.GpuInstancing;
import dev.mipscope.scene.gltf.data.MemoryBudget;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.mesh.IndexedGeometry;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.mesh.PatchBuilder;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.FreeHeap;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.ModelFiles;
import dev.mipscope.scene.model.ModelOutline;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.scene.model.SceneExtras;
import dev.mipscope.scene.motion.Emitter;
import dev.mipscope.scene.motion.Motion;
import dev.mipscope.scene.motion.Rig;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.jspecify.annotations.Nullable;

/** Reads a glTF or GLB file. All validation and geometry processing happen before its textures are requested. */
public final class GltfImporter {
    /** The material extension in which a model converted from OBJ or FBX lists the maps that glTF has no slot for. */
    public static final String CONVERTED_MAPS = "MIPSCOPE_materials_maps";

    private record PlannedObject(
            String name,
            Mesh mesh,
            PlannedMaterial material,
            Matrix4fc world,
            @Nullable Motion motion) {}

    private final GltfDocument document;
    private final TexturePlan plan = new TexturePlan();
    private final SlotReader slots;
    private final Map<@Nullable Integer, PlannedMaterial> materials = new HashMap<>();
    private final List<PlannedObject> objects = new ArrayList<>();
    private final PatchBuilder patches = new PatchBuilder();

    private GltfImporter(GltfDocument document) {
        this.document = document;
        slots = new SlotReader(document, plan);
    }

    /** Reads and checks a file, without loading its textures. Any thread may call this. */
    public static ModelDraft read(Path file, Consumer<String> warnings) throws SceneException {
        return run(file, () -> GltfChunks.open(file), warnings, GltfImporter::readDraft);
    }

    /** Reads the in-memory JSON and binary chunks of a model that was converted from {@code file}. */
    public static ModelDraft read(Path file, ByteBuffer json, ByteBuffer binary, Consumer<String> warnings)
            throws SceneException {
        return run(file, () -> chunks(file, json, binary), warnings, GltfImporter::readDraft);
    }

    public static ModelOutline outline(Path file) throws SceneException {
        return run(file, () -> GltfChunks.open(file), warning -> {}, GltfImporter::readOutline);
    }

    public static ModelOutline outline(Path file, ByteBuffer json, ByteBuffer binary) throws SceneException {
        return run(file, () -> chunks(file, json, binary), warning -> {}, GltfImporter::readOutline);
    }

    private static GltfChunks chunks(Path file, ByteBuffer json, ByteBuffer binary) {
        return new GltfChunks(new Blob(file, 0, json.slice()), new Blob(file, 0, binary.slice()));
    }

    private static <T> T run(
            Path file, Supplier<GltfChunks> content, Consumer<String> warnings, Function<GltfImporter, T> work)
            throws SceneException {
        Set<String> warned = new HashSet<>();
        Consumer<String> warnOnce = warning -> {
            if (warned.add(warning)) {
                warnings.accept(warning);
            }
        };
        // A full collection stops every thread, so it is tried only after a first attempt has run out of free heap.
        for (LongSupplier freeBytes : List.<LongSupplier>of(FreeHeap::bytes, FreeHeap::bytesAfterCollecting)) {
            try {
                MemoryBudget budget = new MemoryBudget(Runtime.getRuntime().maxMemory(), freeBytes.getAsLong());
                return work.apply(new GltfImporter(new GltfDocument(file, content.get(), budget, warnOnce)));
            } catch (MemoryBudget.HeapFullException e) {
                // The second attempt may find enough, once the garbage has been collected.
            } catch (GltfException e) {
                throw new SceneException(file, String.valueOf(e.getMessage()), e);
            }
        }
        throw new SceneException(file, FreeHeap.NOT_ENOUGH);
    }

    private NodeTree nodes() {
        document.budget.spendOnNodes(SchemaFields.list(document.gltf.getNodes()).size());
        GpuInstancing.expand(document);
        return new NodeTree(document.gltf);
    }

    private ModelOutline readOutline() {
        NodeTree nodes = nodes();
        List<String> names = new ArrayList<>();
        for (int index : PrimitiveInstances.drawnNodes(document, nodes)) {
            Node node = nodes.node(index);
            List<MeshPrimitive> primitives = PrimitiveInstances.primitives(document, node);
            for (int i = 0; i < primitives.size(); i++) {
                names.add(PrimitiveInstances.name(node, index, i, primitives.size()));
                material(primitives.get(i).getMaterial());
            }
        }
        EmitterReader.read(document, nodes).forEach(found -> material(found.material()));
        return new ModelOutline(plan.requests(), names, document.files());
    }

    private ModelDraft readDraft() {
        NodeTree nodes = nodes();
        Rig rig = AnimationReader.read(document, nodes);
        List<EmitterReader.NodeEmitter> emitters = EmitterReader.read(document, nodes);
        PrimitiveInstances instances = new PrimitiveInstances(document, nodes, rig, emitters, this::material);
        SceneExtras extras = SceneExtrasReader.read(document);
        Map<IndexedGeometry, Mesh> meshes = instances.cluster();
        Optional<CameraPose> camera = CameraReader.first(document, nodes, instances.bounds());
        for (PrimitiveInstances.Instance instance : instances.all()) {
            Mesh mesh = Objects.requireNonNull(meshes.get(instance.geometry()));
            document.budget.spendOnPlacedClusters(mesh.clusters().size());
            PlannedMaterial material = instance.material();
            if (instance.skinned()) {
                material.markSkinned();
            }
            for (int uvSet : material.meshUvSets()) {
                patches.expect(mesh, uvSet, instance.motion() == null ? instance.world() : new Matrix4f());
            }
            objects.add(new PlannedObject(instance.name(), mesh, material, instance.world(), instance.motion()));
        }
        patches.measureExpected();
        for (EmitterReader.NodeEmitter found : emitters) {
            Matrix4f world = new Matrix4f(nodes.world(found.emitter().node()));
            objects.add(
                    new PlannedObject(found.name(), found.mesh(), material(found.material()), world, found.emitter()));
        }
        List<TextureRequest> requests = plan.requests();
        return new ModelDraft(
                requests,
                document.files(),
                textures -> new Model(
                        placements(textures), requests, textures, rig, patches, camera, extras, ModelFiles.NONE));
    }

    private PlannedMaterial material(@Nullable Integer index) {
        return materials.computeIfAbsent(index, key -> new PlannedMaterial(document, slots, key));
    }

    private List<Model.Placement> placements(List<StreamedTexture> textures) {
        plan.bind(textures);
        Map<PlannedMaterial, Material> resolved = new HashMap<>();
        List<Model.Placement> placements = new ArrayList<>();
        for (PlannedObject object : objects) {
            Material material = resolved.computeIfAbsent(object.material(), PlannedMaterial::resolve);
            placements.add(new Model.Placement(
                    object.name(),
                    object.mesh(),
                    // Particles fade through their alpha, whatever the material says.
                    object.motion() instanceof Emitter ? material.blended(material.kind(), material.unlit()) : material,
                    object.world(),
                    object.motion()));
        }
        return placements;
    }
}
