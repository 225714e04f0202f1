package dev.mipscope.scene.gltf;

import dev.mipscope.scene.gltf.data.GltfException;
import dev.mipscope.scene.mesh.Mesh.Topology;
import org.jspecify.annotations.Nullable;

/** glTF's primitive modes, in the order of their codes, and how each unrolls into a point, line or triangle list. */
enum PrimitiveMode {
    POINTS(Topology.POINTS),
    LINES(Topology.LINES),
    LINE_LOOP(Topology.LINES),
    LINE_STRIP(Topology.LINES),
    TRIANGLES(Topology.TRIANGLES),
    TRIANGLE_STRIP(Topology.TRIANGLES),
    TRIANGLE_FAN(Topology.TRIANGLES);

    final Topology topology;

    PrimitiveMode(Topology topology) {
        this.topology = topology;
    }

    static PrimitiveMode of(@Nullable Integer code) {
        if (code == null) {
            return TRIANGLES;
        }
        if (code < 0 || code >= values().length) {
            throw new GltfException("a primitive has the unknown mode " + code);
        }
        return values()[code];
    }

    /** Returns how many whole elements a sequence of {@code length} vertices makes. */
    int elementCount(int length) {
        return switch (this) {
            case POINTS, LINES, TRIANGLES -> length / topology.corners();
            case LINE_LOOP -> length < 2 ? 0 : length;
            case LINE_STRIP, TRIANGLE_STRIP, TRIANGLE_FAN -> Math.max(0, length - topology.corners() + 1);
        };
    }

    /** Returns the position in the sequence of one corner of an element. */
    int position(int element, int corner, int length) {
        return switch (this) {
            case POINTS, LINES, TRIANGLES -> element * topology.corners() + corner;
            case LINE_LOOP, LINE_STRIP -> (element + corner) % length;
            // Every other triangle of a strip swaps two corners, to keep its winding.
            case TRIANGLE_STRIP -> element + (element % 2 == 0 || corner == 0 ? corner : 3 - corner);
            case TRIANGLE_FAN -> corner == 2 ? 0 : element + corner + 1;
        };
    }
}
