package dev.mipscope.app.demo.world;

import dev.mipscope.app.demo.model.MeshBuilder;
import dev.mipscope.app.demo.paint.Noise;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.joml.Vector3d;

/** Builds rock meshes with a radius of about 1, centred on the origin. */
final class Rocks {
    private Rocks() {}

    /** Builds a boulder as a sphere that random planes have cut flat. */
    static MeshBuilder boulder(Random random, int sides) {
        List<Vector3d> flats = new ArrayList<>();
        for (int i = 0; i < 16; i++) {
            flats.add(new Vector3d(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())
                    .normalize(random.nextDouble(1, 1.45)));
        }
        // The poles, where the texture is pinched, lie at the sides and not on top.
        return MeshBuilder.grid(sides, sides / 2, (u, v) -> {
                    Vector3d direction = new Vector3d(0, 1, 0)
                            .rotateX(Math.PI * v)
                            .rotateY(2 * Math.PI * u)
                            .rotateZ(Math.PI / 2);
                    double steepest = flats.stream().mapToDouble(direction::dot).reduce(0.9, Math::max);
                    return direction.div(steepest).mul(1.15, 0.85, 1);
                })
                .repeatUv(2, 1)
                .map(vertex -> vertex.withShade(Noise.lerp(
                        0.45, 1, Noise.smoothstep(-0.3, 0.4, vertex.position().y()))));
    }

    /** Builds a crag as a rough six-sided column with moss on top. */
    static MeshBuilder crag(Noise noise, Random random) {
        List<Vector3d> faces = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            faces.add(
                    new Vector3d(0, 0, random.nextDouble(1, 1.4)).rotateY((i + random.nextDouble(0.6)) * Math.PI / 3));
        }
        double shift = random.nextDouble();
        return MeshBuilder.grid(24, 18, (u, v) -> {
                    Vector3d out = new Vector3d(0, 0, 1).rotateY(2 * Math.PI * u);
                    double down = Math.max(0, v - 0.2) / 0.8;
                    double girth = Math.min(1, v / 0.2)
                            * (0.72 + 0.45 * down + 0.5 * (noise.cloud(u, shift + down) - 0.5))
                            / faces.stream().mapToDouble(out::dot).reduce(0.8, Math::max);
                    out.mul(girth);
                    return out.add(0, 1.25 - 0.25 * Math.min(v, 0.2) / 0.2 - 2.2 * down + 0.25 * out.x, 0);
                })
                .map(vertex -> {
                    double moss = Noise.smoothstep(0.6, 0.9, vertex.normal().y());
                    double light = Noise.lerp(
                            0.45,
                            1,
                            Noise.smoothstep(-0.7, 0.7, vertex.position().y()));
                    return vertex.withColor(new Vector3d(1)
                            .lerp(new Vector3d(0.42, 0.68, 0.2), moss)
                            .mul(light));
                })
                .repeatUv(2, 0.9);
    }
}
