package dev.mipscope.scene.motion;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.mesh.Quads;

/**
 * Particles that spawn on a horizontal disc around a node and rise straight up. Lengths scale with the node.
 *
 * @param node the emitter's node, whose index also seeds the spawn positions
 * @param count how many particles are alive at any time
 * @param radius the radius of the disc
 * @param riseSpeed the upward speed in units per second; particles fall if it is negative
 * @param startSize a particle's side length when it spawns
 * @param endSize a particle's side length at the end of its life
 */
public record Emitter(
        int node, int count, float lifeSeconds, float radius, float riseSpeed, float startSize, float endSize)
        implements Motion {
    /** Builds one quad for each particle, transparent until the first step, with bounds that no particle leaves. */
    public Mesh mesh() {
        float halfDiagonal = Math.max(startSize, endSize) * (float) Math.sqrt(0.5);
        float side = radius + halfDiagonal;
        float rise = riseSpeed * lifeSeconds;
        return Quads.mesh(
                count,
                0,
                new Bounds(
                        -side, Math.min(0, rise) - halfDiagonal, -side, side, Math.max(0, rise) + halfDiagonal, side));
    }

    @Override
    public Animator start(Mesh mesh) {
        return new Particles(mesh, this);
    }
}
