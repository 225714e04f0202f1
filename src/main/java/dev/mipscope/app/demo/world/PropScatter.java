package dev.mipscope.app.demo.world;

import dev.mipscope.app.demo.world.PlacedProp.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Decides where trees and rocks stand. */
final class PropScatter {
    /** These props have fixed places, which frame the first view, the cave and the far pad. */
    private static final List<PlacedProp> FIXED_PROPS = List.of(
            new PlacedProp(Kind.OAK, new GroundPoint(-8.6, 12.5), 1.1),
            new PlacedProp(Kind.BIRCH, new GroundPoint(8.6, 15.5), 1),
            new PlacedProp(Kind.BIRCH, new GroundPoint(10.4, 13.2), 0.85),
            new PlacedProp(Kind.MAPLE, new GroundPoint(10.5, -3), 0.95),
            new PlacedProp(Kind.MAPLE, new GroundPoint(-12, -12), 0.8),
            new PlacedProp(Kind.BIRCH, new GroundPoint(-10.5, -2), 0.9),
            new PlacedProp(Kind.BOULDER, new GroundPoint(4.6, 18.6), 0.75),
            new PlacedProp(Kind.BOULDER, new GroundPoint(5.5, 19.3), 0.4),
            new PlacedProp(Kind.BOULDER, new GroundPoint(-4.6, 11.5), 0.55),
            new PlacedProp(Kind.BOULDER, new GroundPoint(-7, 1.6), 0.8),
            new PlacedProp(Kind.CRAG, new GroundPoint(-8.4, -25), 2.9),
            new PlacedProp(Kind.CRAG, new GroundPoint(2.4, -25.2), 2.7),
            new PlacedProp(Kind.CRAG, new GroundPoint(-8.8, -31.2), 2.4),
            new PlacedProp(Kind.CRAG, new GroundPoint(3, -31.2), 2.4),
            new PlacedProp(Kind.CRAG, new GroundPoint(-4.8, -32.4), 2.6),
            new PlacedProp(Kind.BOULDER, new GroundPoint(31.6, 13.4), 0.8),
            new PlacedProp(Kind.MAPLE, new GroundPoint(33, 8), 0.8),
            new PlacedProp(Kind.BIRCH, new GroundPoint(24, 12), 0.9),
            new PlacedProp(Kind.BOULDER, new GroundPoint(-7, -22.3), 1),
            new PlacedProp(Kind.BOULDER, new GroundPoint(1, -22.8), 0.8),
            new PlacedProp(Kind.SPRUCE, new GroundPoint(-5.5, -34), 0.5),
            new PlacedProp(Kind.SPRUCE, new GroundPoint(7, -23.5), 0.6),
            new PlacedProp(Kind.SPRUCE, new GroundPoint(-11.5, -22), 0.55));

    private PropScatter() {}

    /** Places the trees and rocks, keeping the path, the landmarks and the tour's flights clear. */
    static List<PlacedProp> plan(Terrain terrain, Tours tours, Random random) {
        List<PlacedProp> all = new ArrayList<>(FIXED_PROPS);
        addCrags(all, terrain, random);
        for (int attempt = 0; attempt < 1500; attempt++) {
            GroundPoint spot = new GroundPoint(random.nextDouble(-54, 54), random.nextDouble(-54, 54));
            if (!isFree(spot, terrain, tours)) {
                continue;
            }
            if (attempt % 11 == 0) {
                all.add(new PlacedProp(Kind.BOULDER, spot, random.nextDouble(0.3, 1.1)));
            } else if (terrain.woodDensity(spot) > 0.7
                    && all.stream().allMatch(other -> other.spot().distanceTo(spot) > 4.2)) {
                // Trees above the cliff are stunted, which lets the mountains show over them.
                double vigour = spot.z() < -28 && Math.abs(spot.x() + 3) < 20 ? 0.45 : 1;
                all.add(new PlacedProp(species(terrain, spot, random), spot, vigour * random.nextDouble(0.7, 1.15)));
            }
        }
        return List.copyOf(all);
    }

    private static boolean isFree(GroundPoint spot, Terrain terrain, Tours tours) {
        boolean overCave = Math.abs(spot.x() - GroundPoint.CAVE_MOUTH.x()) < 6.5
                && spot.z() < GroundPoint.CAVE_MOUTH.z() + 3
                && terrain.height(spot) < 8.5;
        boolean inTheWay = terrain.distanceToDirt(spot) < 1.6 || tours.distanceToFlights(spot) < 3.4;
        boolean atLandmark = spot.distanceTo(GroundPoint.CAMPFIRE) < 6
                || spot.distanceTo(GroundPoint.FAR_PAD) < 8
                || spot.distanceTo(GroundPoint.NEAR_PAD) < 5;
        boolean steep = terrain.slope(spot) > 0.8;
        return !(overCave || inTheWay || atLandmark || steep);
    }

    /** Adds rows of crags, clear of the tunnel, to hide the cliff, where the terrain's texture is stretched. */
    private static void addCrags(List<PlacedProp> all, Terrain terrain, Random random) {
        for (double aside = -24; aside <= 24; aside += 3.4) {
            for (double depth = 2.5; depth < 11; depth += 3.4) {
                GroundPoint spot =
                        GroundPoint.CAVE_MOUTH.plus(aside + random.nextDouble(-1, 1), random.nextDouble(-1, 1) - depth);
                if (terrain.slope(spot) > 0.6 && Math.abs(aside) > 6) {
                    all.add(new PlacedProp(Kind.CRAG, spot, random.nextDouble(1.9, 2.9)));
                }
            }
        }
    }

    private static Kind species(Terrain terrain, GroundPoint spot, Random random) {
        if (random.nextDouble() < 0.3 + terrain.height(spot) / 9) {
            return Kind.SPRUCE;
        }
        double draw = random.nextDouble();
        return draw < 0.5 ? Kind.OAK : draw < 0.9 ? Kind.BIRCH : Kind.MAPLE;
    }
}
