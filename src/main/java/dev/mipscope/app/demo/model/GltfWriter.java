package dev.mipscope.app.demo.model;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.scene.gltf.data.GltfBuilder;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * Builds a glTF file and its one buffer, on one thread. Each texture is a DDS file of the same name beside the glTF.
 */
public final class GltfWriter {
    private static final String DDS = "MSFT_texture_dds";
    private static final int CLAMP_TO_EDGE = 33071;

    private final GltfBuilder gltf = new GltfBuilder();
    private final ObjectNode root = gltf.root;
    private final Accessors accessors = new Accessors(gltf);
    private final Map<String, Integer> textures = new HashMap<>();
    private final Set<String> extensions = new HashSet<>();
    private final ObjectNode scene;

    public GltfWriter() {
        root.putObject("asset").put("version", "2.0").put("generator", "Mipscope");
        root.putArray("extensionsRequired").add(DDS);
        scene = root.put("scene", 0).putArray("scenes").addObject();
        append("samplers").put("wrapS", CLAMP_TO_EDGE).put("wrapT", CLAMP_TO_EDGE);
    }

    public MaterialBuilder material(String name) {
        ObjectNode material = append("materials").put("name", name);
        return new MaterialBuilder(this, last("materials"), material);
    }

    /** Adds a material that uses the texture of the same name, clamped to its edges. */
    public MaterialBuilder clampedMaterial(String name) {
        clamp(name);
        return material(name).color(name);
    }

    /** Adds a material that uses the repeating texture of the same name and its normal map. */
    public MaterialBuilder normalMappedMaterial(String name) {
        return material(name).color(name).normalMap(name);
    }

    /** Makes a texture clamp to its edges, with the file's one sampler. */
    public void clamp(String texture) {
        textureJson(texture).put("sampler", 0);
    }

    public ObjectNode textureExtras(String texture) {
        return extras(textureJson(texture));
    }

    public ObjectNode sceneExtras() {
        return extras(scene);
    }

    public int mesh(MeshBuilder shape, MaterialBuilder material) {
        ObjectNode attributes = append("meshes")
                .putArray("primitives")
                .addObject()
                .put("material", material.index)
                .put("indices", accessors.indices(shape.indices))
                .putObject("attributes")
                .put("POSITION", attribute(shape, vertex -> parts(vertex.position())))
                .put("NORMAL", attribute(shape, vertex -> parts(vertex.normal())))
                .put("TEXCOORD_0", attribute(shape, vertex -> new double[] {vertex.u(), vertex.v()}));
        if (shape.vertices.stream().anyMatch(vertex -> !vertex.color().equals(1, 1, 1))) {
            attributes.put("COLOR_0", attribute(shape, vertex -> parts(new Vector3d(1).min(vertex.color()))));
        }
        if (shape.vertices.stream().anyMatch(vertex -> vertex.joint() > 0)) {
            attributes.put("JOINTS_0", accessors.joints(shape.vertices));
            attributes.put("WEIGHTS_0", attribute(shape, vertex ->
                    new double[] {1 - vertex.joint() % 1, vertex.joint() % 1, 0, 0}));
        }
        return last("meshes");
    }

    public NodeBuilder node(String name) {
        return node(name, scene.withArrayProperty("nodes"));
    }

    public NodeBuilder child(NodeBuilder parent, String name) {
        return node(name, parent.json.withArrayProperty("children"));
    }

    public NodeBuilder object(String name, MeshBuilder shape, MaterialBuilder material) {
        return node(name).mesh(mesh(shape, material));
    }

    /** Skins a node's mesh. In the bind pose, the joints are unrotated at {@code restPositions} in mesh space. */
    public void skin(NodeBuilder node, List<NodeBuilder> joints, List<Vector3d> restPositions) {
        ObjectNode skin = append("skins");
        joints.forEach(joint -> skin.withArrayProperty("joints").add(joint.index));
        skin.put(
                "inverseBindMatrices",
                accessors.floats(restPositions.stream()
                        .map(rest -> new Matrix4d()
                                .translation(-rest.x, -rest.y, -rest.z)
                                .get(new double[16]))
                        .toList()));
        node.json.put("skin", last("skins"));
    }

    /** Adds a channel to the file's one animation. The function's argument is the elapsed fraction of the loop. */
    public void animateTranslation(NodeBuilder node, double seconds, int steps, DoubleFunction<Vector3d> translation) {
        channel(node, "translation", seconds, steps, t -> parts(translation.apply(t)));
    }

    public void animateRotation(NodeBuilder node, double seconds, int steps, DoubleFunction<Quaterniond> rotation) {
        channel(node, "rotation", seconds, steps, t -> {
            Quaterniond turn = rotation.apply(t);
            return new double[] {turn.x, turn.y, turn.z, turn.w};
        });
    }

    public void camera(Vector3dc eye, Vector3dc target, double fovYDegrees) {
        append("cameras")
                .put("type", "perspective")
                .putObject("perspective")
                .put("yfov", Math.toRadians(fovYDegrees))
                .put("znear", 0.05);
        Vector3d back = eye.sub(target, new Vector3d()).normalize();
        Quaterniond turn = new Quaterniond().rotateY(Math.atan2(back.x, back.z)).rotateX(-Math.asin(back.y));
        node("camera").at(eye).rotated(turn).json.put("camera", last("cameras"));
    }

    /** Returns the glTF's JSON without changing the writer, so several threads may read a finished writer. */
    public byte[] json(String bufferUri) {
        ObjectNode file = root.deepCopy();
        file.putArray("buffers").addObject().put("uri", bufferUri).put("byteLength", buffer().length);
        return file.toPrettyString().getBytes(StandardCharsets.UTF_8);
    }

    public byte[] buffer() {
        ByteBuffer binary = gltf.binary();
        byte[] bytes = new byte[binary.limit()];
        binary.get(bytes);
        return bytes;
    }

    static ObjectNode extras(ObjectNode owner) {
        return owner.withObjectProperty("extras").withObjectProperty("mipscope");
    }

    ObjectNode extension(ObjectNode owner, String name) {
        if (extensions.add(name)) {
            root.withArrayProperty("extensionsUsed").add(name);
        }
        return owner.withObjectProperty("extensions").putObject(name);
    }

    int texture(String name) {
        return textures.computeIfAbsent(name, unused -> {
            append("images").put("uri", name + ".dds");
            extension(append("textures"), DDS).put("source", last("images"));
            return last("textures");
        });
    }

    private ObjectNode textureJson(String name) {
        int index = texture(name);
        return (ObjectNode) root.path("textures").path(index);
    }

    private void channel(NodeBuilder node, String path, double seconds, int steps, DoubleFunction<double[]> value) {
        ObjectNode animation =
                root.has("animations") ? (ObjectNode) root.path("animations").path(0) : append("animations");
        List<Double> times = IntStream.rangeClosed(0, steps)
                .mapToObj(step -> (double) step / steps)
                .toList();
        ArrayNode samplers = animation.withArrayProperty("samplers");
        animation
                .withArrayProperty("channels")
                .addObject()
                .put("sampler", samplers.size())
                .putObject("target")
                .put("node", node.index)
                .put("path", path);
        samplers.addObject()
                .put(
                        "input",
                        accessors.floats(times.stream()
                                .map(t -> new double[] {t * seconds})
                                .toList()))
                .put("output", accessors.floats(times.stream().map(value::apply).toList()));
    }

    private NodeBuilder node(String name, ArrayNode siblings) {
        ObjectNode node = append("nodes").put("name", name);
        siblings.add(last("nodes"));
        return new NodeBuilder(last("nodes"), node);
    }

    private int attribute(MeshBuilder shape, Function<Vertex, double[]> value) {
        return accessors.floats(shape.vertices.stream().map(value).toList());
    }

    private ObjectNode append(String list) {
        return root.withArrayProperty(list).addObject();
    }

    private int last(String list) {
        return root.path(list).size() - 1;
    }

    private static double[] parts(Vector3dc vector) {
        return new double[] {vector.x(), vector.y(), vector.z()};
    }
}
