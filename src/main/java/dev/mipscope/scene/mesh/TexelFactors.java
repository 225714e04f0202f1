package dev.mipscope.scene.mesh;

import dev.mipscope.base.TexelFactorEstimator;
import org.joml.Matrix3dc;
import org.joml.Vector3d;

/** Computes each cluster's texel factor: world units per unit of UV. */
final class TexelFactors {
    private TexelFactors() {}

    /** Returns one factor for each cluster, which is 0 if all of the cluster's elements are degenerate. */
    static float[] of(Mesh mesh, int uvSet, Matrix3dc toWorld) {
        TexelFactorEstimator estimator = new TexelFactorEstimator();
        Vector3d point = new Vector3d();
        float[] vertices = mesh.vertices();
        int corners = mesh.topology().corners();
        float[] factors = new float[mesh.clusters().size()];
        for (int i = 0; i < factors.length; i++) {
            Mesh.Cluster cluster = mesh.clusters().get(i);
            for (int first = 0; first + corners <= cluster.indexCount(); first += corners) {
                for (int corner = 0; corner < 3; corner++) {
                    int vertex = mesh.indices()[cluster.firstIndex() + first + Math.min(corner, corners - 1)];

                    toWorld.transform(Vertices.get(vertices, vertex, Mesh.POSITION, point));
                    estimator.setCorner(
                            corner, point.x, point.y, point.z, mesh.uv(vertex, uvSet, 0), mesh.uv(vertex, uvSet, 1));
                }
                estimator.add(corners == 3);
            }
            factors[i] = estimator.take();
        }
        return factors;
    }
}
