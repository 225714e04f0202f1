package dev.mipscope.app.demo.world;

import dev.mipscope.app.demo.model.GltfWriter;
import dev.mipscope.app.demo.model.MeshBuilder;
import dev.mipscope.app.demo.model.NodeBuilder;
import dev.mipscope.app.demo.paint.Noise;
import dev.mipscope.app.demo.paint.WalkerAtlas;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/** A skinned hiker whose root node circles the campfire. Used by one thread. */
final class Walker {
    static final double ROUTE_RADIUS = 3;

    private static final double LAP_SECONDS = 17;

    /** The walk cycles, of two steps each, in one lap. */
    private static final int STRIDES = 14;

    /** The keyframe intervals in one lap. */
    private static final int KEYS = 12 * STRIDES;

    private static final double START_RADIANS = -1.2;

    private final GltfWriter file;
    private final MeshBuilder body = new MeshBuilder();
    private final List<NodeBuilder> joints = new ArrayList<>();
    private final List<Vector3d> restPositions = new ArrayList<>();

    Walker(GltfWriter file) {
        this.file = file;
    }

    void add(Terrain terrain) {
        NodeBuilder root = file.node("walker_root").at(position(terrain, 0)).turned(heading(0));
        file.animateTranslation(root, LAP_SECONDS, KEYS, t -> position(terrain, t));
        file.animateRotation(root, LAP_SECONDS, KEYS, t -> new Quaterniond().rotateY(heading(t)));
        joints.add(root);
        restPositions.add(new Vector3d());
        addTrunk();
        for (int side = -1; side <= 1; side += 2) {
            addLeg(root, side);
            addArm(root, side);
        }
        file.skin(file.object("walker", body, file.material("walker").color("walker")), joints, restPositions);
    }

    private static Vector3d position(Terrain terrain, double t) {
        double bob = 0.02 * (Math.cos(4 * Math.PI * STRIDES * t) - 1);
        return terrain.at(GroundPoint.CAMPFIRE.ahead(START_RADIANS + 2 * Math.PI * t, ROUTE_RADIUS), bob);
    }

    private static double heading(double t) {
        return START_RADIANS + 2 * Math.PI * t + Math.PI / 2;
    }

    private void addTrunk() {
        addRod(WalkerAtlas.COAT, new Vector3d(0, 1.5, 0), new Vector3d(0, 0.8, 0), 0.18, 0.19);
        // The head, the nose and the eyes.
        addPart(
                WalkerAtlas.SKIN,
                MeshBuilder.tube(
                        10,
                        8,
                        v -> new Vector3d(0, 1.61 + 0.125 * Math.cos(Math.PI * v), 0.02),
                        v -> 0.105 * Math.sin(Math.PI * v)));
        addRod(WalkerAtlas.SKIN, new Vector3d(0, 1.62, 0.1), new Vector3d(0, 1.59, 0.145), 0.018, 0.018);
        for (double x : new double[] {-0.04, 0.04}) {
            addRod(WalkerAtlas.TROUSERS, new Vector3d(x, 1.648, 0.112), new Vector3d(x, 1.624, 0.116), 0.012, 0.012);
        }
        // The beard, the hair, and the hat with its brim.
        addRod(WalkerAtlas.LEATHER, new Vector3d(0, 1.575, 0.055), new Vector3d(0, 1.45, 0.11), 0.085, 0.04);
        addRod(WalkerAtlas.LEATHER, new Vector3d(0, 1.68, -0.005), new Vector3d(0, 1.54, -0.015), 0.1, 0.085);
        addRod(WalkerAtlas.LEATHER, new Vector3d(0, 1.82, 0.01), new Vector3d(0, 1.67, 0.01), 0.09, 0.12);
        addRod(WalkerAtlas.LEATHER, new Vector3d(0, 1.7, 0.01), new Vector3d(0, 1.67, 0.01), 0.2, 0.23);
        // The rucksack and the bedroll.
        addRod(WalkerAtlas.CANVAS, new Vector3d(0, 1.44, -0.24), new Vector3d(0, 0.98, -0.25), 0.14, 0.17);
        addRod(WalkerAtlas.TROUSERS, new Vector3d(-0.23, 1.5, -0.24), new Vector3d(0.23, 1.5, -0.24), 0.075, 0.075);
    }

    private void addLeg(NodeBuilder root, int side) {
        double x = 0.095 * side;
        int shin = addLimb(
                root,
                side < 0 ? "right_leg" : "left_leg",
                WalkerAtlas.TROUSERS,
                new Vector3d(x, 0.92, 0),
                0.82,
                0.09,
                phase -> -0.42 * side * Math.sin(phase) - 0.08,
                phase -> 0.1 + 0.75 * Math.max(0, side * Math.cos(phase + 0.4)));
        addPart(
                WalkerAtlas.LEATHER,
                MeshBuilder.rod(new Vector3d(x, 0.3, 0), new Vector3d(x, 0.02, 0), 0.072, 0.062)
                        .add(MeshBuilder.rod(new Vector3d(x, 0.06, -0.06), new Vector3d(x, 0.05, 0.19), 0.06, 0.05))
                        .map(vertex -> vertex.withJoint(shin)));
    }

    private void addArm(NodeBuilder root, int side) {
        double x = 0.225 * side;
        int forearm = addLimb(
                root,
                side < 0 ? "right_arm" : "left_arm",
                WalkerAtlas.COAT,
                new Vector3d(x, 1.44, 0),
                0.56,
                0.068,
                phase -> 0.4 * side * Math.sin(phase),
                phase -> -0.4 + 0.2 * side * Math.sin(phase));
        addPart(
                WalkerAtlas.SKIN,
                MeshBuilder.rod(new Vector3d(x, 0.9, 0), new Vector3d(x, 0.78, 0), 0.04, 0.035)
                        .map(vertex -> vertex.withJoint(forearm)));
    }

    /** Adds a limb that hangs from the root and bends in the middle, and returns the index of its lower joint. */
    private int addLimb(
            NodeBuilder root,
            String name,
            WalkerAtlas material,
            Vector3d top,
            double length,
            double radius,
            DoubleUnaryOperator swing,
            DoubleUnaryOperator bend) {
        int upper = joints.size();
        Vector3d half = new Vector3d(0, -length / 2, 0);
        NodeBuilder upperJoint = addJoint(root, "walker_upper_" + name, top, top, swing);
        addJoint(upperJoint, "walker_lower_" + name, half, new Vector3d(top).add(half), bend);
        addPart(
                material,
                MeshBuilder.rod(
                                new Vector3d(top).add(0, 0.03, 0),
                                new Vector3d(top).sub(0, length, 0),
                                radius,
                                0.65 * radius)
                        .map(vertex -> vertex.withJoint(upper + Noise.smoothstep(0.4, 0.6, vertex.v()))));
        return upper + 1;
    }

    private NodeBuilder addJoint(
            NodeBuilder parent, String name, Vector3d offset, Vector3d rest, DoubleUnaryOperator radiansAtPhase) {
        NodeBuilder joint = file.child(parent, name).at(offset);
        file.animateRotation(
                joint,
                LAP_SECONDS,
                KEYS,
                t -> new Quaterniond().rotateX(radiansAtPhase.applyAsDouble(2 * Math.PI * STRIDES * t)));
        joints.add(joint);
        restPositions.add(rest);
        return joint;
    }

    private void addRod(WalkerAtlas material, Vector3d from, Vector3d to, double fromRadius, double toRadius) {
        addPart(material, MeshBuilder.rod(from, to, fromRadius, toRadius));
    }

    private void addPart(WalkerAtlas material, MeshBuilder part) {
        body.add(part.map(vertex -> vertex.withUv(vertex.u(), material.v(vertex.v()))));
    }
}
