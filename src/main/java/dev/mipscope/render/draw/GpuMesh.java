package dev.mipscope.render.draw;

import dev.mipscope.gpu.arena.ManagedMesh;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.scene.mesh.Mesh;

/**
 * A mesh's GPU storage, and which of its vertex attributes hold data.
 *
 * @param hasNormals whether any vertex has a normal
 * @param hasTangents whether every vertex has a tangent
 * @param hasColors whether any vertex is other than opaque white
 * @param hasMoreUvSets whether the vertices have three pairs of UV sets, and not one
 */
public record GpuMesh(
        Mesh.Topology topology,
        ManagedMesh managed,
        boolean hasNormals,
        boolean hasTangents,
        boolean hasColors,
        boolean hasMoreUvSets) {

    public void use() throws OutOfDeviceMemoryException {
        managed.use();
    }

    static GpuMesh of(Mesh mesh, ManagedMesh managed) {
        float[] vertices = mesh.vertices();
        boolean normals = false;
        boolean tangents = true;
        boolean colors = false;
        for (int vertex = 0; vertex < vertices.length; vertex += Mesh.FLOATS_PER_VERTEX) {
            normals |= !allEqual(vertices, vertex + Mesh.NORMAL, 3, 0);
            tangents &= vertices[vertex + Mesh.TANGENT + 3] != 0;
            colors |= !allEqual(vertices, vertex + Mesh.COLOR, 4, 1);
        }
        return new GpuMesh(mesh.topology(), managed, normals, tangents, colors, mesh.hasMoreUvSets());
    }

    private static boolean allEqual(float[] values, int from, int count, float expected) {
        for (int i = from; i < from + count; i++) {
            if (values[i] != expected) {
                return false;
            }
        }
        return true;
    }
}
