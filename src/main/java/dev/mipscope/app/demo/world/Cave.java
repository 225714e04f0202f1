package dev.mipscope.app.demo.world;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.app.demo.model.GltfWriter;
import dev.mipscope.app.demo.model.MaterialBuilder;
import dev.mipscope.app.demo.model.MeshBuilder;
import dev.mipscope.app.demo.model.NodeBuilder;
import dev.mipscope.app.demo.paint.Colors;
import dev.mipscope.app.demo.paint.Noise;
import dev.mipscope.app.demo.paint.PaintedImage;
import dev.mipscope.app.demo.world.CaveLight.Lamp;
import dev.mipscope.app.demo.world.CaveLight.Spike;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;

/** The cave level: strips of lightmapped wall, lit by daylight from the mouth, torches and crystals. Immutable. */
public final class Cave {
    /** The wall is divided along the tunnel into this many strips, each with its own texture and lightmap. */
    public static final int STRIPS = 3;

    /** The index of the strip that has the cave painting. */
    public static final int PAINTED_STRIP = 1;

    /** The brightest light that a lightmap holds. */
    private static final double INTENSITY = 2;

    private static final double TORCH_HEIGHT = 1.5;
    private static final List<Vector3d> TORCHES =
            List.of(Tunnel.point(6.5, 1.1, 0), Tunnel.point(10.2, -1.7, 0), Tunnel.point(16.4, -2.6, 0));
    private static final List<Vector3d> CRYSTALS = List.of(Tunnel.point(20.3, 0.7, 0), Tunnel.point(17, 2.9, 0));

    private final Tunnel tunnel;
    private final CaveLight light;
    private final long seed;

    public Cave(Noise noise, long seed) {
        this.seed = seed;
        tunnel = new Tunnel(noise);
        List<Lamp> lamps = new ArrayList<>(List.of(new Lamp(Tunnel.point(0.5, 0, 2), new Vector3d(1.8, 2, 2.3))));
        TORCHES.forEach(foot ->
                lamps.add(new Lamp(new Vector3d(foot).add(0, TORCH_HEIGHT + 0.3, 0), new Vector3d(5, 2.7, 1))));
        CRYSTALS.forEach(foot -> lamps.add(new Lamp(new Vector3d(foot).add(0, 1, 0), new Vector3d(0.4, 2.8, 6))));
        light = new CaveLight(
                List.copyOf(lamps),
                List.of(
                        new Spike(Tunnel.point(13.5, 2.5, 0), 0.5, 2.6),
                        new Spike(Tunnel.point(14.4, 3, 0), 0.3, 1.3),
                        new Spike(Tunnel.point(18.4, -1.9, 0), 0.55, 3),
                        new Spike(Tunnel.point(19.2, -1.1, 0), 0.28, 1.2),
                        new Spike(Tunnel.point(19, 2, 0), 0.4, 2.1),
                        new Spike(Tunnel.point(22.4, 0.15, 0), 0.95, 3.6),
                        new Spike(Tunnel.point(13.8, -2.9, 0), 0.25, 0.8)));
    }

    public static String wallName(int strip) {
        return "cave_wall_" + (strip + 1);
    }

    public static String lightmapName(int strip) {
        return "cave_lightmap_" + (strip + 1);
    }

    /** Bakes a strip's lightmap, which like the wall's texture is four times as tall as wide. */
    public PaintedImage lightmap(int strip, PaintedImage.Size size) {
        MeshBuilder.Surface wall = wall(strip);
        return new PaintedImage(size, (x, y) -> {
            Vector3d color = light.at(wall.at(x, y / 4), wall.normal(x, y / 4, 0.012, 0.003))
                    .div(INTENSITY);
            // Clipping one channel alone would change the hue.
            color.div(Math.max(1, color.get(color.maxComponent())));
            return Colors.of(Math.pow(color.x, 1 / 2.2), Math.pow(color.y, 1 / 2.2), Math.pow(color.z, 1 / 2.2));
        });
    }

    public GltfWriter model() {
        GltfWriter file = new GltfWriter();
        for (int strip = 0; strip < STRIPS; strip++) {
            file.clamp(lightmapName(strip));
            MaterialBuilder material = file.clampedMaterial(wallName(strip)).lightmap(lightmapName(strip), INTENSITY);
            file.object(wallName(strip), MeshBuilder.grid(32, Tunnel.ROWS, wall(strip)), material);
        }
        Random random = new Random(seed);
        file.object(
                "cave_dripstones",
                dripstones(random),
                file.material("cave_dripstone").color("cave_dripstone").unlit());
        MaterialBuilder plain = file.material("cave_baked_color").unlit();
        file.object("cave_crystals", crystals(random), plain);
        MaterialBuilder flame = file.clampedMaterial("flame").blended().flag("additive");
        int pole = file.mesh(
                MeshBuilder.rod(new Vector3d(0, -0.1, 0), new Vector3d(0, TORCH_HEIGHT, 0), 0.025, 0.05)
                        .map(vertex -> vertex.withColor(new Vector3d(0.12, 0.05, 0.02).mul(0.2 + vertex.v()))),
                plain);
        for (int i = 0; i < TORCHES.size(); i++) {
            NodeBuilder torch = file.node("cave_torch_" + (i + 1)).mesh(pole).at(TORCHES.get(i));
            file.child(torch, "cave_flame_" + (i + 1))
                    .at(new Vector3d(0, TORCH_HEIGHT + 0.05, 0))
                    .emitting(flame, new NodeBuilder.Particles(12, 0.7, 0.04, 0.6, 0.45, 0.12));
        }
        ObjectNode interior = file.sceneExtras().putObject("interior");
        // The chamber lies wholly under the hill, so a camera in this box is never outdoors.
        putBox(interior.putObject("within"), Tunnel.point(Tunnel.LENGTH, -5, 0), Tunnel.point(9, 6, 4));
        putBox(
                interior.putObject("opening"),
                Tunnel.point(Tunnel.THRESHOLD, -3, -0.1),
                Tunnel.point(Tunnel.THRESHOLD, 3, 4.5));
        return file;
    }

    private static void putBox(ObjectNode box, Vector3d min, Vector3d max) {
        box.putArray("min").add(min.x).add(min.y).add(min.z);
        box.putArray("max").add(max.x).add(max.y).add(max.z);
    }

    private MeshBuilder.Surface wall(int strip) {
        return (u, v) -> tunnel.wall(Noise.lerp(Tunnel.THRESHOLD, Tunnel.LENGTH, (strip + u) / STRIPS), v, 0);
    }

    private MeshBuilder dripstones(Random random) {
        MeshBuilder all = new MeshBuilder();
        light.spikes()
                .forEach(spike ->
                        all.add(cone(new Vector3d(spike.foot()).sub(0, 0.1, 0), spike.radius(), spike.height())));
        for (int i = 0; i < 22; i++) {
            Vector3d root = tunnel.wall(random.nextDouble(12, 21), random.nextDouble(-0.11, 0.11), 0.25);
            double length = random.nextDouble(0.8, 2);
            all.add(cone(root, 0.17 * length, -length));
        }
        return all.map(vertex -> vertex.withColor(light.at(vertex.position(), vertex.normal())));
    }

    private MeshBuilder cone(Vector3d base, double radius, double height) {
        return MeshBuilder.tube(
                        10,
                        10,
                        v -> new Vector3d(base).add(0, v * height, 0),
                        v -> radius
                                * (Math.pow(1 - v, 1.5) + 0.16 * Math.sqrt(1 - v))
                                * (0.3 + 1.4 * tunnel.noise().swell(base.x, v)))
                .repeatUv(1, 0.5);
    }

    private static MeshBuilder crystals(Random random) {
        MeshBuilder all = new MeshBuilder();
        for (Vector3d foot : CRYSTALS) {
            for (int i = 0; i < 11; i++) {
                Vector3d axis = new Vector3d(0, 1, 0)
                        .rotateX(0.09 * i)
                        .rotateY(2.4 * i)
                        .mul(random.nextDouble(0.7, 1) * (1.6 - 0.08 * i));
                Vector3d root = new Vector3d(0.3 * axis.x, -0.1, 0.3 * axis.z).add(foot);
                MeshBuilder crystal = MeshBuilder.tube(
                        6, 4, v -> new Vector3d(root).fma(v, axis), v -> Math.min(0.07 + 0.06 * v, 0.46 * (1 - v)));
                all.add(crystal.map(vertex -> {
                    double glow = vertex.v() * (0.65 + 0.35 * vertex.normal().x());
                    return vertex.withColor(new Vector3d(0.02, 0.16, 0.5).lerp(new Vector3d(0.45, 0.92, 1), glow));
                }));
            }
        }
        return all;
    }
}
