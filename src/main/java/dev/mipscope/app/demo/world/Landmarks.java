package dev.mipscope.app.demo.world;

import dev.mipscope.app.demo.model.GltfWriter;
import dev.mipscope.app.demo.model.MaterialBuilder;
import dev.mipscope.app.demo.model.MeshBuilder;
import dev.mipscope.app.demo.model.NodeBuilder;
import dev.mipscope.app.demo.paint.Noise;
import java.util.Random;
import org.joml.Matrix4d;
import org.joml.Vector3d;

/** Adds the landmarks, each of which demonstrates one rule of streaming. Used by one thread. */
final class Landmarks {
    static final double RUNE_STONE_HEADING = 0.75;

    private final GltfWriter file;
    private final Terrain terrain;
    private final MaterialBuilder rock;
    private final MaterialBuilder bark;

    Landmarks(GltfWriter file, Terrain terrain, MaterialBuilder rock, MaterialBuilder bark) {
        this.file = file;
        this.terrain = terrain;
        this.rock = rock;
        this.bark = bark;
    }

    void add(Random random) {
        addSigns();
        addCampfire(random);
        addRuneStone();
        addPads();
        addDecal("scorch", GroundPoint.CAMPFIRE, 3.2, 0);
        addDecal("moss", GroundPoint.RUNE_STONE, 4, 0);
        addDecal("trail_mark", new GroundPoint(27.4, 11), 1.2, Math.PI);
    }

    private void addSigns() {
        MeshBuilder frame = MeshBuilder.box(1.9, 1, 0.06).move(0, Sign.CENTER_HEIGHT, -0.04);
        for (int side = -1; side <= 1; side += 2) {
            frame.add(MeshBuilder.rod(
                    new Vector3d(0.93 * side, -0.5, -0.04), new Vector3d(0.93 * side, 1.95, -0.04), 0.07, 0.06));
        }
        int frameMesh = file.mesh(frame, bark);
        for (Sign sign : Sign.all()) {
            MeshBuilder board = MeshBuilder.card(
                    new Vector3d(0, Sign.CENTER_HEIGHT, 0), new Vector3d(0.87, 0, 0), new Vector3d(0, 0.435, 0));
            NodeBuilder node = file.object(sign.name(), board, file.clampedMaterial(sign.name()))
                    .at(terrain.at(sign.spot(), 0))
                    .turned(sign.headingRadians());
            file.child(node, "frame_of_" + sign.name()).mesh(frameMesh);
        }
    }

    private void addCampfire(Random random) {
        MeshBuilder stones = new MeshBuilder();
        for (int i = 0; i < 12; i++) {
            stones.add(Rocks.boulder(random, 10)
                    .transform(new Matrix4d()
                            .rotateY(i * Math.PI / 6)
                            .translate(0, 0.06, 0.72)
                            .scale(random.nextDouble(0.16, 0.21))));
        }
        MeshBuilder logs = new MeshBuilder();
        for (int i = 0; i < 7; i++) {
            logs.add(MeshBuilder.rod(
                            new Vector3d(0, 0, 0.5).rotateY(0.9 * i),
                            new Vector3d(0.06, 0.62, 0).rotateY(0.9 * i),
                            0.07,
                            0.045)
                    .map(vertex -> vertex.withShade(1 - 0.9 * vertex.v())));
        }
        for (double heading : new double[] {1.9, 3.9}) {
            logs.add(MeshBuilder.rod(
                    new Vector3d(-0.9, 0.17, 1.9).rotateY(heading),
                    new Vector3d(0.9, 0.17, 1.9).rotateY(heading),
                    0.22,
                    0.2));
        }
        file.object("campfire_stones", stones, rock).at(terrain.at(GroundPoint.CAMPFIRE, 0));
        file.object("campfire_logs", logs, bark).at(terrain.at(GroundPoint.CAMPFIRE, 0));
        file.node("campfire_flames")
                .at(terrain.at(GroundPoint.CAMPFIRE, 0.25))
                .emitting(
                        file.clampedMaterial("flame").blended().flag("additive"),
                        new NodeBuilder.Particles(30, 1, 0.22, 1.05, 1, 0.3));
        file.node("campfire_smoke")
                .at(terrain.at(GroundPoint.CAMPFIRE, 1.2))
                .emitting(
                        file.clampedMaterial("smoke").blended().unlit(),
                        new NodeBuilder.Particles(18, 6, 0.2, 0.7, 0.7, 2.4));
    }

    /** Adds the rune stone, a slab whose texture is projected from the front, and so shows on its back too. */
    private void addRuneStone() {
        MeshBuilder slab = MeshBuilder.grid(32, 24, (u, v) -> {
                    double down = 1 - Math.cos(v * Math.PI / 2);
                    double girth = Math.sqrt(Noise.smoothstep(-0.4, 0.4, down) * 2 - 1)
                            * (0.8 + 0.1 * down + 0.25 * terrain.noise.swell(u, 0.5 * down));
                    double angle = 2 * Math.PI * u;
                    return new Vector3d(
                            0.74 * girth * Math.sin(angle) + 0.1 * Noise.smoothstep(0.2, 0, down),
                            2.8 - 3 * down,
                            0.26 * girth * Math.tanh(2.5 * Math.cos(angle)));
                })
                .map(vertex -> vertex.withUv(
                        0.5 + vertex.position().x() / 1.5,
                        (2.8 - vertex.position().y()) / 3));
        file.object("rune_stone", slab, file.normalMappedMaterial("rune_stone"))
                .at(terrain.at(GroundPoint.RUNE_STONE, 0))
                .turned(RUNE_STONE_HEADING);
        file.textureExtras("rune_stone").put("group", "Cinematic").put("cinematicMips", 1);
        file.textureExtras("rune_stone_normal").put("group", "Cinematic").put("cinematicMips", 1);
    }

    private void addPads() {
        MeshBuilder disc = MeshBuilder.grid(
                        40,
                        4,
                        (u, v) -> new Vector3d(
                                        0,
                                        0.2 - 0.45 * Noise.smoothstep(0.7, 1, v),
                                        1.45 * Math.min(1, 2 * v) + 0.2 * v)
                                .rotateY(2 * Math.PI * u))
                .map(vertex -> vertex.withUv(
                        0.5 + vertex.position().x() / 3.3,
                        0.5 + vertex.position().z() / 3.3));
        int mesh = file.mesh(disc, file.clampedMaterial("teleport_pad"));
        file.node("teleport_pad_near").mesh(mesh).at(terrain.at(GroundPoint.NEAR_PAD, 0));
        file.node("teleport_pad_far").mesh(mesh).at(terrain.at(GroundPoint.FAR_PAD, 0));
    }

    private void addDecal(String texture, GroundPoint center, double side, double headingRadians) {
        MeshBuilder sheet = MeshBuilder.grid(
                8,
                8,
                (u, v) -> terrain.at(
                        center.ahead(headingRadians + Math.PI / 2, side * (u - 0.5))
                                .ahead(headingRadians, side * (v - 0.5)),
                        0.025));
        file.object(
                "decal_" + texture,
                sheet,
                file.clampedMaterial(texture).blended().flag("decal"));
    }
}
