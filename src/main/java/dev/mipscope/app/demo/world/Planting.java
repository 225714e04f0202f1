package dev.mipscope.app.demo.world;

import dev.mipscope.app.demo.world.Standing.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Decides where trees and rocks stand. */
final class Planting {
    /** These are placed by hand to frame the first view, the cave and the far pad. */
    private static final List<Standing> HAND_PLACED = List.of(
            new Standing(Kind.OAK, new Spot(-8.6, 12.5), 1.1),
            new Standing(Kind.BIRCH, new Spot(8.6, 15.5), 1),
            new Standing(Kind.BIRCH, new Spot(10.4, 13.2), 0.85),
            new Standing(Kind.MAPLE, new Spot(10.5, -3), 0.95),
            new Standing(Kind.MAPLE, new Spot(-12, -12), 0.8),
            new Standing(Kind.BIRCH, new Spot(-10.5, -2), 0.9),
            new Standing(Kind.BOULDER, new Spot(4.6, 18.6), 0.75),
            new Standing(Kind.BOULDER, new Spot(5.5, 19.3), 0.4),
            new Standing(Kind.BOULDER, new Spot(-4.6, 11.5), 0.55),
            new Standing(Kind.BOULDER, new Spot(-7, 1.6), 0.8),
            new Standing(Kind.CRAG, new Spot(-8.4, -25), 2.9),
            new Standing(Kind.CRAG, new Spot(2.4, -25.2), 2.7),
            new Standing(Kind.CRAG, new Spot(-8.8, -31.2), 2.4),
            new Standing(Kind.CRAG, new Spot(3, -31.2), 2.4),
            new Standing(Kind.CRAG, new Spot(-4.8, -32.4), 2.6),
            new Standing(Kind.BOULDER, new Spot(31.6, 13.4), 0.8),
            new Standing(Kind.MAPLE, new Spot(33, 8), 0.8),
            new Standing(Kind.BIRCH, new Spot(24, 12), 0.9),
            new Standing(Kind.BOULDER, new Spot(-7, -22.3), 1),
            new Standing(Kind.BOULDER, new Spot(1, -22.8), 0.8),
            new Standing(Kind.SPRUCE, new Spot(-5.5, -34), 0.5),
            new Standing(Kind.SPRUCE, new Spot(7, -23.5), 0.6),
            new Standing(Kind.SPRUCE, new Spot(-11.5, -22), 0.55));

    private Planting() {}

    /** Places the trees and rocks, keeping the path, the landmarks and the tour's flights clear. */
    static List<Standing> plan(Land land, Tours tours, Random random) {
        List<Standing> all = new ArrayList<>(HAND_PLACED);
        addCrags(all, land, random);
        for (int attempt = 0; attempt < 1500; attempt++) {
            Spot spot = new Spot(random.nextDouble(-54, 54), random.nextDouble(-54, 54));
            boolean overCave = Math.abs(spot.x() - Spot.CAVE_MOUTH.x()) < 6.5
                    && spot.z() < Spot.CAVE_MOUTH.z() + 3
                    && land.height(spot) < 8.5;
            if (overCave
                    || land.slope(spot) > 0.8
                    || land.distanceToDirt(spot) < 1.6
                    || tours.distanceToFlights(spot) < 3.4
                    || spot.distanceTo(Spot.CAMPFIRE) < 6
                    || spot.distanceTo(Spot.FAR_PAD) < 8
                    || spot.distanceTo(Spot.NEAR_PAD) < 5) {
                continue;
            }
            if (attempt % 11 == 0) {
                all.add(new Standing(Kind.BOULDER, spot, random.nextDouble(0.3, 1.1)));
            } else if (land.woodDensity(spot) > 0.7
                    && all.stream().allMatch(other -> other.spot().distanceTo(spot) > 4.2)) {
                // Trees above the cliff are stunted, which lets the mountains show over them.
                double vigour = spot.z() < -28 && Math.abs(spot.x() + 3) < 20 ? 0.45 : 1;
                all.add(new Standing(species(land, spot, random), spot, vigour * random.nextDouble(0.7, 1.15)));
            }
        }
        return List.copyOf(all);
    }

    /** Adds rows of crags, clear of the tunnel, to hide the cliff, where the terrain's texture is stretched. */
    private static void addCrags(List<Standing> all, Land land, Random random) {
        for (double aside = -24; aside <= 24; aside += 3.4) {
            for (double depth = 2.5; depth < 11; depth += 3.4) {
                Spot spot = Spot.CAVE_MOUTH.plus(aside + random.nextDouble(-1, 1), random.nextDouble(-1, 1) - depth);
                if (land.slope(spot) > 0.6 && Math.abs(aside) > 6) {
                    all.add(new Standing(Kind.CRAG, spot, random.nextDouble(1.9, 2.9)));
                }
            }
        }
    }

    private static Kind species(Land land, Spot spot, Random random) {
        if (random.nextDouble() < 0.3 + land.height(spot) / 9) {
            return Kind.SPRUCE;
        }
        double draw = random.nextDouble();
        return draw < 0.5 ? Kind.OAK : draw < 0.9 ? Kind.BIRCH : Kind.MAPLE;
    }
}
