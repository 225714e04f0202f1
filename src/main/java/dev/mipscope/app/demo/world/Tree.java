package dev.mipscope.app.demo.world;

import dev.mipscope.app.demo.model.MeshBuilder;
import dev.mipscope.app.demo.paint.Noise;
import java.util.Random;
import org.joml.Quaterniond;
import org.joml.Vector3d;

/**
 * A tree that stands on the origin. Leaves take their normals from the crown's shape, and darken towards its centre.
 */
record Tree(MeshBuilder wood, MeshBuilder leaves) {
    private static final double GOLDEN_RADIANS = 2.39996;

    static Tree oak(Random random) {
        return broadleaf(random, 0.36, new Vector3d(0, 6.6, 0), new Vector3d(3.3, 2.9, 3.3), 1.25);
    }

    static Tree birch(Random random) {
        return broadleaf(random, 0.16, new Vector3d(0.3, 7, 0), new Vector3d(1.6, 3.5, 1.6), 0.95);
    }

    static Tree spruce(Random random) {
        double height = 13;
        Tree tree = new Tree(trunk(new Vector3d(0, height - 0.5, 0), 0.27, 0), new MeshBuilder());
        int boughs = 84;
        for (int i = 0; i < boughs; i++) {
            double up = (double) i / (boughs - 1);
            double length = Noise.lerp(3.3, 0.65, up) * random.nextDouble(0.8, 1.1);
            Vector3d root = new Vector3d(0, Noise.lerp(2.9, height - 0.4, Math.pow(up, 0.9)), 0);
            Vector3d out = new Vector3d(0, 0, 1).rotateY(i * GOLDEN_RADIANS + random.nextDouble(0.5));
            Vector3d side = new Vector3d(out.z, 0, -out.x);
            double droop = Noise.lerp(0.65, 0.35, up) + random.nextDouble(0.15);
            // A bough sags from the trunk, and its sides hang down like a roof.
            tree.leaves.add(MeshBuilder.grid(
                            2,
                            1,
                            (u, v) -> new Vector3d(root)
                                    .fma((1 - v) * length, out)
                                    .fma((u - 0.5) * length * 0.85, side)
                                    .sub(0, length * (droop * (1 - v) + 0.5 * Math.abs(u - 0.5)), 0))
                    .map(vertex -> vertex.withNormal(new Vector3d(out).add(0, 0.9, 0))
                            .withShade(Noise.lerp(1, 0.35, vertex.v()) * Noise.lerp(0.8, 1, up))));
        }
        for (Vector3d across : new Vector3d[] {new Vector3d(0.3, 0, 0), new Vector3d(0, 0, 0.3)}) {
            tree.leaves.add(MeshBuilder.card(new Vector3d(0, height - 0.3, 0), across, new Vector3d(0, 0.7, 0)));
        }
        tree.leaves.withBackFaces();
        return tree;
    }

    /**
     * Grows a tree whose limbs reach from the trunk to clumps of leaves, which are spread over the crown's ellipsoid.
     */
    private static Tree broadleaf(Random random, double girth, Vector3d center, Vector3d reach, double cardRadius) {
        Vector3d top = new Vector3d(center).add(0, 0.7 * reach.y, 0);
        Tree tree = new Tree(trunk(top, girth, 0.2), new MeshBuilder());
        int clumps = 17;
        for (int i = 0; i < clumps; i++) {
            double up = Noise.lerp(-0.7, 0.98, (double) i / (clumps - 1));
            Vector3d clump = new Vector3d(0, up, Math.sqrt(1 - up * up))
                    .rotateY(i * GOLDEN_RADIANS)
                    .mul(reach)
                    .mul(random.nextDouble(0.72, 1.08))
                    .add(center);
            Vector3d fork = spine(top, 0.2, Math.max(0.3, (clump.y - 0.75 * reach.x) / top.y));
            double radius = girth * 0.45 * (1.05 - fork.y / top.y);
            tree.wood.add(MeshBuilder.tube(
                            4,
                            3,
                            v -> new Vector3d(fork).lerp(clump, v).sub(0, 0.3 * Math.sin(Math.PI * v), 0),
                            v -> radius * (1 - 0.8 * v))
                    .repeatUv(1, 2));
            for (int card = 0; card < 7; card++) {
                Vector3d offset = new Vector3d(
                                random.nextGaussian(), 0.6 * random.nextGaussian(), random.nextGaussian())
                        .normalize(0.62 * cardRadius);
                Quaterniond turn = new Quaterniond()
                        .rotationTo(new Vector3d(0, 0, 1), new Vector3d(offset).add(0, 0.35, 0))
                        .rotateZ(random.nextDouble(7));
                double light = random.nextDouble(0.65, 1);
                tree.leaves.add(MeshBuilder.card(
                                offset.add(clump),
                                turn.transform(new Vector3d(cardRadius, 0, 0)),
                                turn.transform(new Vector3d(0, cardRadius, 0)))
                        .map(vertex -> {
                            Vector3d outward =
                                    new Vector3d(vertex.position()).sub(center).div(reach);
                            double exposure = Noise.smoothstep(0.1, 1.3, outward.length() + 0.35 * outward.y);
                            Vector3d fromClump =
                                    new Vector3d(vertex.position()).sub(clump).mul(0.5);
                            return vertex.withNormal(outward.add(fromClump).add(0, 0.7, 0))
                                    .withShade(light * Noise.lerp(0.3, 1, exposure));
                        }));
            }
        }
        tree.leaves.withBackFaces();
        return tree;
    }

    /**
     * Builds a trunk. It has more rings of vertices near its foot, which flares and reaches below the ground so that it
     * can stand on slopes.
     */
    private static MeshBuilder trunk(Vector3d top, double girth, double sway) {
        return MeshBuilder.tube(
                        9,
                        7,
                        v -> spine(top, sway, v * v - 0.05),
                        v -> girth * (1.04 - v * v + 1.1 * Noise.smoothstep(0.42, 0, v)))
                .map(vertex -> vertex.withUv(vertex.u(), vertex.position().y() / (10 * girth)));
    }

    private static Vector3d spine(Vector3d top, double sway, double t) {
        return new Vector3d(top).mul(t).add(sway * Math.sin(6 * t), 0, sway * Math.sin(4 * t));
    }
}
