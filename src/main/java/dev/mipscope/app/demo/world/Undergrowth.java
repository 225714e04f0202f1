package dev.mipscope.app.demo.world;

import dev.mipscope.app.demo.model.GltfWriter;
import dev.mipscope.app.demo.model.MeshBuilder;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;

/** Grass, flowers and ferns, each kind as one mesh. They are densest near the path, where the camera goes. */
final class Undergrowth {
    private static final Vector3d UP = new Vector3d(0, 1, 0);

    private Undergrowth() {}

    static void add(GltfWriter file, Terrain terrain, List<PlacedProp> props, Random random) {
        MeshBuilder grass = new MeshBuilder();
        MeshBuilder daisies = new MeshBuilder();
        MeshBuilder asters = new MeshBuilder();
        MeshBuilder ferns = new MeshBuilder();
        for (int attempt = 0; attempt < 15_000; attempt++) {
            GroundPoint spot = attempt % 6 == 0
                    ? GroundPoint.START.plus(4 * random.nextGaussian(), 3 * random.nextGaussian() - 6)
                    : new GroundPoint(random.nextDouble(-24, 38), random.nextDouble(-27, 38));
            double distanceToDirt = terrain.distanceToDirt(spot);
            if (distanceToDirt < 0.15
                    || random.nextDouble() > 0.1 + 1.6 / (distanceToDirt + 1)
                    || isTrodden(spot)
                    || terrain.slope(spot) > 0.7) {
                continue;
            }
            double patch = terrain.noise.swell(spot.x() / 19, spot.z() / 19);
            if (random.nextDouble() < 0.13 * terrain.woodDensity(spot)
                    && distanceToDirt > 0.8
                    && props.stream().allMatch(prop -> spot.distanceTo(prop.spot()) > prop.radius() + 0.7)) {
                ferns.add(fern(terrain.at(spot, 0), random));
            } else if (patch > 0.6 && random.nextInt(5) == 0) {
                daisies.add(tuft(terrain.at(spot, 0), new Vector3d(0.62), random));
            } else if (patch < 0.39 && random.nextInt(5) == 0) {
                asters.add(tuft(terrain.at(spot, 0), new Vector3d(0.62), random));
            } else {
                Vector3d tint = terrain.grassTint(spot);
                grass.add(tuft(terrain.at(spot, 0), tint.mul(tint).mul(random.nextDouble(0.65, 1)), random));
            }
        }
        addCards(file, "grass", grass, "grass");
        addCards(file, "daisies", daisies, "daisies");
        addCards(file, "asters", asters, "asters");
        addCards(file, "ferns", ferns, "fern");
    }

    private static void addCards(GltfWriter file, String name, MeshBuilder cards, String texture) {
        file.object(name, cards.withBackFaces(), file.clampedMaterial(texture).masked());
    }

    private static boolean isTrodden(GroundPoint spot) {
        return spot.distanceTo(GroundPoint.CAMPFIRE) < Walker.ROUTE_RADIUS + 0.4
                || spot.distanceTo(GroundPoint.CAVE_MOUTH) < 4.5
                || spot.distanceTo(GroundPoint.NEAR_PAD) < 2.2
                || spot.distanceTo(GroundPoint.FAR_PAD) < 2.2;
    }

    private static MeshBuilder tuft(Vector3d foot, Vector3d tint, Random random) {
        double half = random.nextDouble(0.14, 0.27);
        Vector3d up = new Vector3d(0, half, 0);
        Vector3d center = foot.add(0, 0.9 * half, 0);
        Vector3d right = new Vector3d(1.2 * half, 0, 0).rotateY(random.nextDouble(7));
        return MeshBuilder.card(center, right, up)
                .add(MeshBuilder.card(center, right.rotateY(Math.PI / 2, new Vector3d()), up))
                .map(vertex -> vertex.withNormal(UP).withColor(tint.mul(1 - 0.4 * vertex.v(), new Vector3d())));
    }

    private static MeshBuilder fern(Vector3d foot, Random random) {
        MeshBuilder fern = new MeshBuilder();
        double size = random.nextDouble(0.7, 1.15);
        for (int frond = 0; frond < 7; frond++) {
            double heading = frond * 0.9 + random.nextDouble(0.5);
            double rise = random.nextDouble(0.9, 1.4);
            fern.add(MeshBuilder.grid(
                    1,
                    3,
                    (u, v) -> new Vector3d(0.5 * (u - 0.5), (1 - v) * (rise - 0.75 * (1 - v)), 0.85 * (v - 1))
                            .mul(size)
                            .rotateY(heading)
                            .add(foot)));
        }
        return fern.map(vertex -> vertex.withNormal(UP).withShade(0.7 - 0.45 * vertex.v()));
    }
}
