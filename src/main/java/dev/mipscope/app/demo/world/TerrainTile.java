package dev.mipscope.app.demo.world;

import dev.mipscope.app.demo.model.MeshBuilder;
import java.util.List;
import java.util.stream.IntStream;

/** A square of terrain with a texture of its own. Columns run east and rows south. */
public record TerrainTile(int column, int row) {
    static final double SIDE = 16;

    private static final int ACROSS = (int) (2 * Terrain.HALF_WIDTH / SIDE);
    private static final int QUADS = 24;

    public static List<TerrainTile> all() {
        return IntStream.range(0, ACROSS * ACROSS)
                .mapToObj(index -> new TerrainTile(index % ACROSS, index / ACROSS))
                .toList();
    }

    public String name() {
        return "terrain_" + (char) ('a' + column) + (row + 1);
    }

    GroundPoint spot(double u, double v) {
        return new GroundPoint((column + u) * SIDE - Terrain.HALF_WIDTH, (row + v) * SIDE - Terrain.HALF_WIDTH);
    }

    MeshBuilder shape(Terrain terrain) {
        MeshBuilder.Surface ground = (u, v) -> terrain.at(spot(u, v), 0);
        // Normals are measured across the edges too, so that neighbours agree.
        double step = 0.5 / QUADS;
        return MeshBuilder.grid(QUADS, QUADS, ground)
                .map(vertex -> vertex.withNormal(ground.at(vertex.u(), vertex.v() + step)
                        .sub(ground.at(vertex.u(), vertex.v() - step))
                        .cross(ground.at(vertex.u() + step, vertex.v()).sub(ground.at(vertex.u() - step, vertex.v())))))
                .removeTrianglesIn(Tunnel::pierces);
    }
}
