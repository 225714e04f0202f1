package dev.mipscope.bench.scale;

import dev.mipscope.app.demo.model.GltfWriter;
import dev.mipscope.app.demo.model.MeshBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.joml.Vector3d;

/**
 * The plan of a world: houses in a square grid, with lanes between them. Each wall, roof and plot has a texture of its
 * own. Lengths are in metres.
 *
 * @param namesClash whether each house calls its textures and objects the same, as exported models often do; otherwise
 *     a name holds the number that is painted on the texture
 */
record City(int houses, int sideTexels, boolean namesClash) {
    /** One line of the tour. */
    record Leg(double seconds, Vector3d eye, Vector3d target) {
        String command() {
            return String.format(Locale.ROOT, "Fly %.2f %s -steady", seconds, view());
        }

        /** Returns the eye and the target, as commands take them. */
        String view() {
            return String.format(
                    Locale.ROOT, "%.1f %.1f %.1f %.1f %.1f %.1f", eye.x, eye.y, eye.z, target.x, target.y, target.z);
        }
    }

    private record Face(String name, Vector3d center, Vector3d right, Vector3d up) {}

    private static final double PLOT = 12;
    private static final double HALF_HOUSE = 4;
    private static final double EYE_HEIGHT = 2.5;
    private static final double METRES_PER_SECOND = 15;
    private static final int PLOTS_PER_LEG = 3;
    private static final int SHORT_TOUR_LEGS = 4;

    private static final List<Face> FACES = List.of(
            wall("south", 0, 1),
            wall("east", 1, 0),
            wall("north", 0, -1),
            wall("west", -1, 0),
            flat("roof", 2 * HALF_HOUSE, HALF_HOUSE),
            flat("plot", 0, PLOT / 2));

    static final int TEXTURES_PER_HOUSE = FACES.size();

    /** Returns the smallest city with at least this much in its mips. */
    static City holding(long textureBytes, int sideTexels) {
        long houseBytes = new City(1, sideTexels, false).textureBytes();
        return new City(Math.toIntExact((textureBytes - 1) / houseBytes + 1), sideTexels, false);
    }

    int textureCount() {
        return houses * TEXTURES_PER_HOUSE;
    }

    long textureBytes() {
        return textureCount() * TexturePainter.chainOf(sideTexels).sizeBytes();
    }

    /** Returns the path of a texture, from the world's folder and without its extension. */
    String pathOf(int texture) {
        int house = texture / TEXTURES_PER_HOUSE;
        return "row" + house / columns() + (namesClash ? "/house" + house + "/" : "/") + nameOf(texture);
    }

    GltfWriter gltf() {
        GltfWriter gltf = new GltfWriter();
        for (int texture = 0; texture < textureCount(); texture++) {
            int house = texture / TEXTURES_PER_HOUSE;
            Face face = FACES.get(texture % TEXTURES_PER_HOUSE);
            gltf.clamp(pathOf(texture));
            gltf.object(
                            nameOf(texture),
                            MeshBuilder.card(face.center(), face.right(), face.up()),
                            gltf.material(nameOf(texture)).color(pathOf(texture)))
                    .at(new Vector3d(PLOT * (house % columns()), 0, PLOT * Math.floorDiv(house, columns())));
        }
        List<Leg> tour = tour();
        Leg last = tour.get(tour.size() - 1);
        gltf.camera(last.eye(), last.target(), 60);
        for (int i = 0; i < tour.size(); i++) {
            gltf.sceneExtras().withArrayProperty("tour").add(tour.get(i).command());
            if (i < SHORT_TOUR_LEGS) {
                gltf.sceneExtras()
                        .withArrayProperty("shortTour")
                        .add(tour.get(i).command());
            }
        }
        return gltf;
    }

    /** Returns a tour that goes up one lane and down the next, past every house, and then back over the roofs to where it began. */
    List<Leg> tour() {
        double west = -PLOT / 2;
        Leg start =
                new Leg(0, new Vector3d(west, EYE_HEIGHT, PLOT / 2), new Vector3d(west + PLOT, EYE_HEIGHT, PLOT / 2));
        List<Leg> legs = new ArrayList<>(List.of(start));
        int lanes = Math.max(1, (houses - 1) / columns());
        for (int lane = 0; lane < lanes; lane++) {
            int heading = lane % 2 == 0 ? 1 : -1;
            for (int passed = 0; passed < columns() + PLOTS_PER_LEG; passed += PLOTS_PER_LEG) {
                int plots = Math.min(passed, columns());
                Vector3d eye = new Vector3d(
                        west + PLOT * (heading > 0 ? plots : columns() - plots), EYE_HEIGHT, PLOT * (lane + 0.5));
                flyTo(legs, eye, new Vector3d(heading * PLOT, 0, 0).add(eye));
            }
        }
        Vector3d middle = new Vector3d(PLOT * columns() / 2, 0, PLOT * lanes / 2);
        flyTo(legs, new Vector3d(0, 2 * PLOT, 0).add(legs.get(legs.size() - 1).eye()), middle);
        flyTo(legs, new Vector3d(0, 2 * PLOT, 0).add(start.eye()), middle);
        flyTo(legs, start.eye(), start.target());
        return legs.subList(1, legs.size());
    }

    private static void flyTo(List<Leg> legs, Vector3d eye, Vector3d target) {
        double metres = legs.get(legs.size() - 1).eye().distance(eye);
        if (metres > 0) {
            legs.add(new Leg(metres / METRES_PER_SECOND, eye, target));
        }
    }

    private int columns() {
        return (int) Math.ceil(Math.sqrt(houses));
    }

    private String nameOf(int texture) {
        String face = FACES.get(texture % TEXTURES_PER_HOUSE).name();
        return namesClash ? face : String.format(Locale.ROOT, "%04d_%s", texture, face);
    }

    private static Face wall(String name, int normalX, int normalZ) {
        return new Face(
                name,
                new Vector3d(normalX, 1, normalZ).mul(HALF_HOUSE),
                new Vector3d(normalZ, 0, -normalX).mul(HALF_HOUSE),
                new Vector3d(0, HALF_HOUSE, 0));
    }

    private static Face flat(String name, double height, double halfSide) {
        return new Face(name, new Vector3d(0, height, 0), new Vector3d(halfSide, 0, 0), new Vector3d(0, 0, -halfSide));
    }
}
