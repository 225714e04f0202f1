package dev.mipscope.app.demo.model;

import dev.mipscope.base.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.joml.Matrix4d;
import org.joml.Matrix4dc;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/** Builds a triangle mesh, on one thread. Each method changes the mesh and returns it. */
public final class MeshBuilder {
    /** A parametric surface over u and v from 0 to 1. Seen from its front, u runs right and v runs down. */
    @FunctionalInterface
    public interface Surface {
        Vector3d at(double u, double v);

        /** Computes the normal by central differences, staying clear of the ends of v, where there may be a pole. */
        default Vector3d normal(double u, double v, double stepU, double stepV) {
            double inside = Scalars.clamp(v, stepV, 1 - stepV);
            Vector3d down = at(u, inside + stepV).sub(at(u, inside - stepV));
            return down.cross(at(u + stepU, inside).sub(at(u - stepU, inside))).normalize();
        }
    }

    final List<Vertex> vertices = new ArrayList<>();
    final List<Integer> indices = new ArrayList<>();

    public static MeshBuilder grid(int columns, int rows, Surface surface) {
        MeshBuilder shape = new MeshBuilder();
        for (int row = 0; row <= rows; row++) {
            for (int column = 0; column <= columns; column++) {
                double u = (double) column / columns;
                double v = (double) row / rows;
                shape.vertices.add(
                        new Vertex(surface.at(u, v), surface.normal(u, v, 0.5 / columns, 0.25 / rows), u, v));
                if (row > 0 && column > 0) {
                    int corner = shape.vertices.size() - 1;
                    int above = corner - columns - 1;
                    shape.indices.addAll(List.of(above - 1, corner - 1, above, above, corner - 1, corner));
                }
            }
        }
        return shape;
    }

    /** Builds a rectangle from its centre and the vectors to the midpoints of two edges. */
    public static MeshBuilder card(Vector3dc center, Vector3dc right, Vector3dc up) {
        return grid(1, 1, (u, v) -> new Vector3d(center).fma(2 * u - 1, right).fma(1 - 2 * v, up));
    }

    /** Builds an open tube round a curve. Both functions take the share of the way along it, from 0 to 1. */
    public static MeshBuilder tube(int sides, int rings, DoubleFunction<Vector3d> spine, DoubleUnaryOperator radius) {
        Vector3d along = spine.apply(1).sub(spine.apply(0)).normalize();
        Vector3d side = new Vector3d(Math.abs(along.z) < 0.9 ? new Vector3d(0, 0, 1) : new Vector3d(1, 0, 0))
                .cross(along)
                .normalize();
        Vector3d front = new Vector3d(along).cross(side);
        return grid(
                sides,
                rings,
                (u, v) -> spine.apply(v)
                        .fma(radius.applyAsDouble(v) * Math.sin(2 * Math.PI * u), side)
                        .fma(radius.applyAsDouble(v) * Math.cos(2 * Math.PI * u), front));
    }

    /** Builds a straight tube with closed, rounded ends. */
    public static MeshBuilder rod(Vector3dc from, Vector3dc to, double fromRadius, double toRadius) {
        return tube(
                10,
                8,
                v -> from.lerp(to, 0.5 - 0.5 * Math.cos(Math.PI * v), new Vector3d()),
                v -> (fromRadius + (toRadius - fromRadius) * v) * Math.min(1, 2.2 * Math.sin(Math.PI * v)));
    }

    public static MeshBuilder box(double width, double height, double depth) {
        MeshBuilder box = new MeshBuilder();
        for (int face = 0; face < 6; face++) {
            Matrix4d turn = new Matrix4d().scaling(width, height, depth);
            box.add(card(new Vector3d(0, 0, 0.5), new Vector3d(0.5, 0, 0), new Vector3d(0, 0.5, 0))
                    .transform(face < 4 ? turn.rotateY(face * Math.PI / 2) : turn.rotateX((face - 4.5) * Math.PI)));
        }
        return box;
    }

    public MeshBuilder add(MeshBuilder other) {
        int base = vertices.size();
        vertices.addAll(other.vertices);
        other.indices.forEach(index -> indices.add(base + index));
        return this;
    }

    public MeshBuilder map(UnaryOperator<Vertex> change) {
        vertices.replaceAll(change);
        return this;
    }

    public MeshBuilder repeatUv(double across, double down) {
        return map(vertex -> vertex.withUv(vertex.u() * across, vertex.v() * down));
    }

    public MeshBuilder transform(Matrix4dc matrix) {
        Matrix4d forNormals = matrix.normal(new Matrix4d());
        return map(vertex -> new Vertex(
                matrix.transformPosition(vertex.position(), new Vector3d()),
                forNormals.transformDirection(vertex.normal(), new Vector3d()).normalize(),
                vertex.u(),
                vertex.v(),
                vertex.color(),
                vertex.joint()));
    }

    public MeshBuilder move(double x, double y, double z) {
        return transform(new Matrix4d().translation(x, y, z));
    }

    /**
     * Adds a back face to every triangle. Unlike a double-sided material this keeps the normals, so foliage shades
     * evenly.
     */
    public MeshBuilder withBackFaces() {
        for (int i = indices.size() - 1; i >= 0; i--) {
            indices.add(indices.get(i));
        }
        return this;
    }

    /** Removes every triangle that has a corner in a region. */
    public MeshBuilder removeTrianglesIn(Predicate<Vector3dc> region) {
        List<Integer> all = List.copyOf(indices);
        indices.clear();
        for (int i = 0; i < all.size(); i += 3) {
            List<Integer> triangle = all.subList(i, i + 3);
            if (triangle.stream()
                    .noneMatch(index -> region.test(vertices.get(index).position()))) {
                indices.addAll(triangle);
            }
        }
        return this;
    }
}
