package dev.mipscope.scene.gltf;

import de.javagl.jgltf.impl.v2.GlTF;
import de.javagl.jgltf.impl.v2.Node;
import dev.mipscope.scene.gltf.data.GltfDocument;
import dev.mipscope.scene.gltf.data.GltfException;
import dev.mipscope.scene.gltf.data.Json;
import dev.mipscope.scene.gltf.data.SchemaFields;
import dev.mipscope.scene.motion.KeyframeTrack;
import dev.mipscope.scene.motion.Rig;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Matrix4f;
import org.joml.Quaterniond;
import org.jspecify.annotations.Nullable;

/** The node hierarchy, checked to be a forest, with every node's world matrix. */
final class NodeTree {
    private static final int NO_PARENT = Rig.NO_NODE;

    private static final int MAX_DEPTH = 100_000;
    private static final int MAX_NAMED_IN_CYCLE = 8;

    private record VisibilityExtension(@Nullable Boolean visible) {}

    private final GlTF gltf;
    private final List<Node> nodes;
    private final List<Integer> roots;
    private final int[] parents;
    private final Matrix4d[] worlds;

    NodeTree(GlTF gltf) {
        this.gltf = gltf;
        nodes = SchemaFields.list(gltf.getNodes());
        parents = findParents();
        roots = IntStream.range(0, nodes.size())
                .filter(node -> parents[node] == NO_PARENT)
                .boxed()
                .toList();
        worlds = new Matrix4d[nodes.size()];
        int[] depths = new int[nodes.size()];
        for (int node : depthFirst(roots)) {
            depths[node] = parents[node] == NO_PARENT ? 1 : depths[parents[node]] + 1;
            if (depths[node] > MAX_DEPTH) {
                throw new GltfException(describe(node) + " lies deeper than the limit of " + MAX_DEPTH + " levels");
            }
            Matrix4d local = local(node);
            worlds[node] = parents[node] == NO_PARENT ? local : worlds[parents[node]].mul(local, local);
        }
        for (int node = 0; node < worlds.length; node++) {
            if (worlds[node] == null) {
                throw cycleAbove(node);
            }
        }
    }

    /** Returns the nodes in {@link #inScene} that neither are hidden nor lie below a hidden one. */
    List<Integer> shown() {
        BitSet hidden = new BitSet();
        List<Integer> shown = new ArrayList<>();
        for (int index : inScene()) {
            boolean hides = Json.extension(node(index), GltfDocument.NODE_VISIBILITY, VisibilityExtension.class)
                    .filter(extension -> Boolean.FALSE.equals(extension.visible()))
                    .isPresent();
            if (hides || (parents[index] != NO_PARENT && hidden.get(parents[index]))) {
                hidden.set(index);
            } else {
                shown.add(index);
            }
        }
        return shown;
    }

    /** Returns the nodes of the default scene, or else of the first scene, or else all nodes; parents first. */
    List<Integer> inScene() {
        if (gltf.getScene() == null && SchemaFields.list(gltf.getScenes()).isEmpty()) {
            return depthFirst(roots);
        }
        int scene = gltf.getScene() == null ? 0 : gltf.getScene();
        return depthFirst(SchemaFields.list(
                SchemaFields.element(gltf.getScenes(), scene, "scene").getNodes()));
    }

    Node node(int index) {
        return SchemaFields.element(nodes, index, "node");
    }

    Matrix4dc world(int index) {
        return SchemaFields.element(Arrays.asList(worlds), index, "node");
    }

    /** Returns the most morph targets that any primitive of the node's mesh has. */
    int morphTargetCount(int index) {
        Integer meshIndex = node(index).getMesh();
        if (meshIndex == null) {
            return 0;
        }
        var mesh = SchemaFields.element(gltf.getMeshes(), meshIndex, "mesh");
        return SchemaFields.list(mesh.getPrimitives()).stream()
                .mapToInt(primitive -> SchemaFields.list(primitive.getTargets()).size())
                .max()
                .orElse(0);
    }

    Rig rig(List<List<KeyframeTrack>> animations) {
        List<Rig.Node> rest = new ArrayList<>();
        for (int index = 0; index < nodes.size(); index++) {
            rest.add(new Rig.Node(parents[index], new Matrix4f(local(index)), new Matrix4f(worlds[index]), trs(index)));
        }
        return new Rig(rest, depthFirst(roots), animations);
    }

    private int[] findParents() {
        int[] found = new int[nodes.size()];
        Arrays.fill(found, NO_PARENT);
        for (int parent = 0; parent < found.length; parent++) {
            for (int child : SchemaFields.list(node(parent).getChildren())) {
                SchemaFields.element(nodes, child, "node");
                if (found[child] != NO_PARENT) {
                    throw new GltfException(describe(child) + " is a child of " + describe(found[child]) + " and of "
                            + describe(parent) + "; nodes may form no cycle and share no child");
                }
                found[child] = parent;
            }
        }
        return found;
    }

    /** Describes the cycle among the ancestors of a node that descends from no root. */
    private GltfException cycleAbove(int node) {
        BitSet seen = new BitSet();
        int start = node;
        while (!seen.get(start)) {
            seen.set(start);
            start = parents[start];
        }
        List<Integer> loop = new ArrayList<>();
        for (int at = parents[start]; at != start; at = parents[at]) {
            loop.add(at);
        }
        loop.add(start);
        Collections.reverse(loop);
        return new GltfException("the nodes form a cycle: "
                + loop.stream().limit(MAX_NAMED_IN_CYCLE).map(this::describe).collect(Collectors.joining(" > "))
                + (loop.size() > MAX_NAMED_IN_CYCLE ? " > " + (loop.size() - MAX_NAMED_IN_CYCLE) + " more" : "")
                + " > " + describe(start));
    }

    private String describe(int index) {
        String name = SchemaFields.name(node(index), "");
        return "node " + index + (name.isEmpty() ? "" : " (" + name + ")");
    }

    private List<Integer> depthFirst(List<Integer> starts) {
        List<Integer> order = new ArrayList<>();
        BitSet seen = new BitSet();
        Deque<Integer> pending = new ArrayDeque<>(starts);
        while (!pending.isEmpty()) {
            int index = pending.removeFirst();
            List<Integer> children = SchemaFields.list(node(index).getChildren());
            if (!seen.get(index)) {
                seen.set(index);
                order.add(index);
                for (int i = children.size() - 1; i >= 0; i--) {
                    pending.addFirst(children.get(i));
                }
            }
        }
        return order;
    }

    private Matrix4d local(int index) {
        Node node = node(index);
        if (node.getMatrix() != null) {
            return new Matrix4d()
                    .set(SchemaFields.numbers(node.getMatrix(), "node " + index + "'s matrix", new float[16]));
        }
        List<Float> p = trs(index);
        // A hand-typed quaternion is rarely of unit length, and would scale the node unless normalised.
        Quaterniond rotation = new Quaterniond(p.get(3), p.get(4), p.get(5), p.get(6));
        return new Matrix4d()
                .translation(p.get(0), p.get(1), p.get(2))
                .rotate(rotation.lengthSquared() > 0 ? rotation.normalize() : rotation.identity())
                .scale(p.get(7), p.get(8), p.get(9));
    }

    /** Returns a node's translation, rotation and scale, as ten numbers. */
    private List<Float> trs(int index) {
        Node node = node(index);
        String owner = "node " + index + "'s ";
        float[] t = SchemaFields.numbers(node.getTranslation(), owner + "translation", 0, 0, 0);
        float[] r = SchemaFields.numbers(node.getRotation(), owner + "rotation", 0, 0, 0, 1);
        float[] s = SchemaFields.numbers(node.getScale(), owner + "scale", 1, 1, 1);
        return List.of(t[0], t[1], t[2], r[0], r[1], r[2], r[3], s[0], s[1], s[2]);
    }
}
