package dev.mipscope.app.survey;

import dev.mipscope.api.Bounds;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.scene.mesh.Boxes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.joml.Vector3f;

/** The space that a camera can reach from a point, found by a flood fill over a lattice of steps. */
final class ReachableSpace {
    private static final double STEP_METRES = 0.5;

    /** A flying camera's lattice is made coarser until the scene contains about this many of its points. */
    private static final double FLYING_POINTS = 200_000;

    /**
     * The fill gives up after this many points. At half a metre a step, they cover half a square kilometre of floor.
     */
    private static final int MOST_POINTS = 2_000_000;

    private static final List<Vector3dc> LEVEL_DIRECTIONS =
            List.of(new Vector3d(1, 0, 0), new Vector3d(-1, 0, 0), new Vector3d(0, 0, 1), new Vector3d(0, 0, -1));
    private static final List<Vector3dc> UP_AND_DOWN = List.of(new Vector3d(0, 1, 0), new Vector3d(0, -1, 0));

    /** A vertical line of the lattice, counted in steps from the start. */
    private record Column(long x, long z) {}

    private final CameraBody body;
    private final Vector3dc start;
    private final double spacing;

    /** The heights at which the eye has been in each column of the lattice. */
    private final Map<Column, List<Double>> heights = new HashMap<>();

    private final Vector3f least = new Vector3f(Float.POSITIVE_INFINITY);
    private final Vector3f most = new Vector3f(Float.NEGATIVE_INFINITY);

    /** Fills the space from an eye, without leaving {@code limits}. {@code tick} runs at each point. */
    ReachableSpace(CameraBody body, Vector3dc start, Bounds limits, Runnable tick) throws CommandException {
        this.body = body;
        this.start = start;
        Vector3f size = Boxes.size(limits);
        double coarsest = body.flies() ? Math.cbrt((double) size.x * size.y * size.z / FLYING_POINTS) : 0;
        spacing = Math.max(body.units(STEP_METRES), coarsest);
        List<Vector3dc> directions = new ArrayList<>(LEVEL_DIRECTIONS);
        if (body.flies()) {
            directions.addAll(UP_AND_DOWN);
        }
        Deque<Vector3dc> frontier = new ArrayDeque<>(List.of(start));
        mark(start);
        for (int points = 0; !frontier.isEmpty(); points++) {
            if (points == MOST_POINTS) {
                throw new CommandException("More than " + MOST_POINTS
                        + " strides can be reached from that point. Add -box to limit them.");
            }
            tick.run();
            Vector3dc eye = frontier.remove();
            for (Vector3dc direction : directions) {
                Vector3d step = new Vector3d(direction).mul(spacing);
                if (isMarked(new Vector3d(eye).add(step))) {
                    continue;
                }
                Optional<Vector3d> next = body.step(eye, step, 0);
                if (next.isPresent()
                        && Boxes.distance(limits, new Vector3f(next.get())) == 0
                        && !isMarked(next.get())) {
                    mark(next.get());
                    frontier.add(next.get());
                }
            }
        }
    }

    /** Returns a box round every eye that {@link #contains} accepts. */
    Bounds bounds() {
        return Boxes.grown(Boxes.of(least, most), spacing);
    }

    /** Whether an eye is within a step of a point that was reached, with nothing between them. */
    boolean contains(Vector3dc eye) {
        long firstX = (long) Math.floor((eye.x() - start.x()) / spacing);
        long firstZ = (long) Math.floor((eye.z() - start.z()) / spacing);
        for (int corner = 0; corner < 4; corner++) {
            Column column = new Column(firstX + corner % 2, firstZ + corner / 2);
            for (double y : heights.getOrDefault(column, List.of())) {
                Vector3d reached = new Vector3d(start.x() + column.x * spacing, y, start.z() + column.z * spacing);
                if (Math.abs(y - eye.y()) <= spacing && body.sees(eye, reached)) {
                    return true;
                }
            }
        }
        return false;
    }

    private void mark(Vector3dc eye) {
        heights.computeIfAbsent(columnOf(eye), unused -> new ArrayList<>(1)).add(eye.y());
        least.min(new Vector3f(eye));
        most.max(new Vector3f(eye));
    }

    private boolean isMarked(Vector3dc eye) {
        return heights.getOrDefault(columnOf(eye), List.of()).stream()
                .anyMatch(y -> Math.abs(y - eye.y()) < spacing / 2);
    }

    private Column columnOf(Vector3dc eye) {
        return new Column(Math.round((eye.x() - start.x()) / spacing), Math.round((eye.z() - start.z()) / spacing));
    }
}
