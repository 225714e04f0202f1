package dev.mipscope.app.demo.world;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mipscope.app.demo.model.GltfWriter;
import dev.mipscope.app.demo.model.MaterialBuilder;
import dev.mipscope.app.demo.model.MeshBuilder;
import dev.mipscope.app.demo.paint.GroundTextures;
import dev.mipscope.app.demo.paint.Noise;
import dev.mipscope.app.demo.paint.PaintedImage;
import dev.mipscope.app.demo.paint.Sky;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;

/** The level that is always loaded. It is read-only once built, so several threads may paint its tiles. */
public final class Forest {
    private static final double SKY_RADIUS = 200;

    final Terrain terrain;
    final Tours tours;

    /** The trees and rocks. */
    final List<PlacedProp> props;

    private final long seed;

    public Forest(Noise noise, long seed) {
        this.seed = seed;
        terrain = new Terrain(noise);
        tours = new Tours(terrain);
        props = PropScatter.plan(terrain, tours, new Random(seed));
    }

    public static GltfWriter crate() {
        GltfWriter file = new GltfWriter();
        file.object("crate", MeshBuilder.box(0.9, 0.9, 0.9).move(0, 0.42, 0), file.clampedMaterial("crate"));
        return file;
    }

    public PaintedImage paint(TerrainTile tile, GroundTextures groundTextures, PaintedImage.Size size) {
        return new TilePainter(terrain, props, tile, groundTextures).paint(size);
    }

    public GltfWriter model() {
        GltfWriter file = new GltfWriter();
        Random random = new Random(seed + 1);
        file.camera(tours.startEye, tours.startTarget, Tours.FOV_Y_DEGREES);
        file.object("sky", dome(), file.clampedMaterial("sky").unlit().flag("sky"));
        for (TerrainTile tile : TerrainTile.all()) {
            file.object(
                    tile.name(),
                    tile.shape(terrain),
                    file.clampedMaterial(tile.name()).detail("ground", 4));
        }
        MaterialBuilder rock = file.normalMappedMaterial("rock");
        MaterialBuilder bark = file.normalMappedMaterial("oak_bark");
        Tunnel tunnel = new Tunnel(terrain.noise);
        MaterialBuilder cliff = file.normalMappedMaterial("cliff");
        file.object("cliff_arch", tunnel.arch(), cliff);
        file.object(
                "cliff_darkness", tunnel.darkness(), file.material("darkness").unlit());
        PropInstances woods = new PropInstances(file, terrain, props, random);
        woods.addTrees(bark);
        woods.addBoulders(rock);
        woods.addCrags(cliff);
        Undergrowth.add(file, terrain, props, random);
        new Landmarks(file, terrain, rock, bark).add(random);
        new Walker(file).add(terrain);
        describe(file.sceneExtras());
        return file;
    }

    private void describe(ObjectNode extras) {
        extras.putObject("fog")
                .put("distance", 1100)
                .putArray("color")
                .add(0.5)
                .add(0.64)
                .add(0.76);
        ObjectNode box = extras.putArray("levels")
                .addObject()
                .put("id", "cave")
                .put("uri", "cave.gltf")
                .putObject("loadWithin");
        GroundPoint mouth = GroundPoint.CAVE_MOUTH;
        box.putArray("min").add(mouth.x() - 18).add(-5).add(mouth.z() - Tunnel.LENGTH - 2);
        box.putArray("max").add(mouth.x() + 18).add(15).add(mouth.z() + 21);
        tours.full.lines.forEach(extras.putArray("tour")::add);
        tours.brief.lines.forEach(extras.putArray("shortTour")::add);
    }

    /** Builds the sky as a sphere seen from inside. The panorama's top and bottom edges stretch over the poles. */
    private static MeshBuilder dome() {
        return MeshBuilder.grid(
                        48,
                        36,
                        (u, v) -> new Vector3d(0, SKY_RADIUS, 0)
                                .rotateX(Math.PI * v)
                                .rotateY(-2 * Math.PI * u))
                .map(vertex -> vertex.withUv(
                        vertex.u(),
                        (Sky.TOP_DEGREES - 90 + 180 * vertex.v()) / (Sky.TOP_DEGREES - Sky.BOTTOM_DEGREES)));
    }
}
