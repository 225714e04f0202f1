package dev.mipscope.render.draw;

import dev.mipscope.api.TextureSampler;
import dev.mipscope.base.Scalars;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.scene.mesh.UvTransform;
import dev.mipscope.streaming.journal.Measurement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.joml.Matrix2d;

/**
 * Shares a feedback texel's six levels of detail, its channels, among any number of maps. Up to six maps have one each.
 * Beyond that, a map follows a channel that another map leads, at a fixed offset. That is exact for maps that differ only
 * by a power of two in size or tiling, or by a shift or a turn. Where more than six differ in other ways, the offset errs
 * towards the finer level. Immutable.
 */
public final class LodChannels {
    public static final int COUNT = 6;

    /** Absorbs the rounding of float transforms, in steps of a level. */
    private static final double TOLERANCE = 0.01;

    /**
     * What decides a map's level of detail at a pixel.
     *
     * @param bias what the mip filter adds to the level before rounding it down
     */
    record Footprint(int uvSet, UvTransform transform, int width, int height, int anisotropy, float bias) {
        static Footprint of(BoundMaterial.BoundMap map, SamplerDesc sampler) {
            return new Footprint(
                    map.slot().uvSet(),
                    map.slot().transform(),
                    map.texture().width(),
                    map.texture().height(),
                    sampler.anisotropy(),
                    sampler.mipFilter() == TextureSampler.Filter.POINT ? 0.5f : 0);
        }

        /** Returns the matrix that gives the squared length in texels of a step of UV. It is never singular. */
        private Matrix2d metric() {
            Matrix2d texels = new Matrix2d()
                    .scaling(width, height)
                    .mul(new Matrix2d(transform.uu(), transform.vu(), transform.uv(), transform.vv()));
            Matrix2d metric = texels.transpose(new Matrix2d()).mul(texels);
            double least = 1e-12 * (1 + metric.m00 + metric.m11);
            return metric.add(new Matrix2d().scaling(least));
        }
    }

    /** A map's place, and by how many steps its level may at worst be taken too fine. */
    private record Following(int channel, int offsetSteps, double error) {}

    private final List<Footprint> maps;
    private final List<Integer> leaders = new ArrayList<>();
    private final List<Following> followings;

    LodChannels(List<Footprint> maps) {
        this.maps = maps;
        if (maps.size() <= COUNT) {
            IntStream.range(0, maps.size()).forEach(leaders::add);
            followings = leaders.stream().map(map -> new Following(map, 0, 0)).toList();
            return;
        }
        List<Following> best = follow();
        while (leaders.size() < COUNT) {
            Following worst = Collections.max(best, Comparator.comparingDouble(Following::error));
            if (worst.error() <= 2 * TOLERANCE) {
                break;
            }
            leaders.add(best.indexOf(worst));
            best = follow();
        }
        followings = best;
    }

    public int channel(int map) {
        return followings.get(map).channel();
    }

    /** Returns what to add to the channel's level of detail, in a {@link Measurement}'s steps. */
    public int offsetSteps(int map) {
        return followings.get(map).offsetSteps();
    }

    /** Returns the map whose level of detail each channel holds. */
    List<Integer> leaders() {
        return leaders;
    }

    boolean isFor(List<Footprint> present) {
        return maps.equals(present);
    }

    /** Gives each map the channel that suits it best. Its error is infinite if no channel has its UV set. */
    private List<Following> follow() {
        return maps.stream()
                .map(map -> IntStream.range(0, leaders.size())
                        .filter(channel -> maps.get(leaders.get(channel)).uvSet() == map.uvSet())
                        .mapToObj(channel -> following(channel, map))
                        .min(Comparator.comparingDouble(Following::error))
                        .orElse(new Following(0, 0, Double.POSITIVE_INFINITY)))
                .toList();
    }

    private Following following(int channel, Footprint map) {
        Footprint leader = maps.get(leaders.get(channel));
        if (leader.equals(map)) {
            return new Following(channel, 0, 0);
        }
        // The eigenvalues are the least and the greatest ratio of the two maps' squared steps, over all directions.
        Matrix2d ratio = leader.metric().invert().mul(map.metric());
        double mean = (ratio.m00 + ratio.m11) / 2;
        double greatest = mean + Math.sqrt(Math.max(0, mean * mean - ratio.determinant()));
        double least = Math.max(Double.MIN_NORMAL, ratio.determinant() / greatest);
        double sharper = steps((double) map.anisotropy() / leader.anisotropy());
        double bias = Measurement.STEPS_PER_LEVEL * (map.bias() - leader.bias());
        int offset = (int) Math.floor(steps(least) / 2 - Math.max(0, sharper) + bias + TOLERANCE);
        return new Following(channel, offset, steps(greatest) / 2 - Math.min(0, sharper) + bias - offset);
    }

    private static double steps(double ratio) {
        return Measurement.STEPS_PER_LEVEL * Scalars.fastLog2(ratio);
    }
}
