package dev.mipscope.scene.motion;

import dev.mipscope.scene.mesh.Mesh;
import java.util.Arrays;
import org.joml.Matrix3fc;
import org.joml.Vector3f;

/** One emitter's quads, sorted back to front. They depend only on the time and the view, not on earlier frames. */
final class Particles extends Animator {
    private final Emitter emitter;
    private final float[] quads;
    private final float[] vertices;

    /** A sort key for each particle: its nearness to the camera in the high half, and its index in the low half. */
    private final long[] order;

    private final Vector3f center = new Vector3f();
    private final Vector3f scratch = new Vector3f();

    Particles(Mesh mesh, Emitter emitter) {
        super(mesh);
        this.emitter = emitter;
        quads = mesh.vertices();
        vertices = quads.clone();
        order = new long[emitter.count()];
    }

    @Override
    public float[] vertices() {
        return vertices;
    }

    @Override
    void move(AnimationContext context) {
        context.root.mul(context.pose.world(emitter.node()), world);
        float scale = scaleOf(world);
        world.translation(world.getTranslation(scratch)).scale(scale);
        for (int particle = 0; particle < order.length; particle++) {
            locate(particle, context.seconds);
            int nearness = Float.floatToIntBits(center.dot(context.facing.getColumn(2, scratch)));
            // With all but the sign of a negative float's bits flipped, the bits sort as the floats do.
            order[particle] = (long) (nearness < 0 ? nearness ^ Integer.MAX_VALUE : nearness) << 32 | particle;
        }
        Arrays.sort(order);
        for (int quad = 0; quad < order.length; quad++) {
            write(quad, locate((int) order[quad], context.seconds), context.facing);
        }
    }

    /**
     * Sets {@link #center} to a particle's position, and returns its age from 0 to 1. Spawn times are evenly spaced.
     */
    private float locate(int particle, double seconds) {
        double lifetimes = seconds / emitter.lifeSeconds() + (double) particle / order.length;
        double age = lifetimes - Math.floor(lifetimes);
        long bits = hash(hash(hash(emitter.node()) + particle) + (long) lifetimes);
        double angle = 2 * Math.PI * (bits >>> 32) / 0x1p32;
        double reach = emitter.radius() * Math.sqrt((bits & 0xFFFFFFFFL) / 0x1p32);
        center.set(reach * Math.cos(angle), age * emitter.lifeSeconds() * emitter.riseSpeed(), reach * Math.sin(angle));
        return (float) age;
    }

    private void write(int quad, float age, Matrix3fc facing) {
        float half = (emitter.startSize() + (emitter.endSize() - emitter.startSize()) * age) / 2;
        for (int vertex = 4 * quad; vertex < 4 * quad + 4; vertex++) {
            int at = vertex * Mesh.FLOATS_PER_VERTEX;
            scratch.set(quads[at + Mesh.POSITION] * half, quads[at + Mesh.POSITION + 1] * half, 0);
            facing.transform(scratch).add(center);
            for (int axis = 0; axis < 3; axis++) {
                vertices[at + Mesh.POSITION + axis] = scratch.get(axis);
                vertices[at + Mesh.NORMAL + axis] = facing.get(2, axis);
            }
            vertices[at + Mesh.COLOR + 3] = 4 * age * (1 - age);
        }
    }

    private static long hash(long value) {
        long bits = value + 1;
        for (int round = 0; round < 2; round++) {
            bits *= 0x9E3779B97F4A7C15L;
            bits ^= bits >>> 32;
        }
        return bits;
    }
}
