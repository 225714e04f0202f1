package dev.mipscope.feedback;

import dev.mipscope.base.Scalars;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.measure.CountedTexture;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shares the six levels of detail of a feedback texel, its <em>channels</em>, among any number of maps. Immutable.
 *
 * <p>Up to six maps have a channel each. Beyond that, each channel holds the level of one map, its <em>leader</em>, and
 * the other maps follow a channel at a fixed offset. That is exact for maps that differ only by a power of two in size
 * or tiling, or by a translation or a rotation of their UVs. Where more than six differ in other ways, the offset errs
 * towards the finer level. The first map always leads channel 0.
 */
public final class LodChannels {
    public static final int COUNT = FeedbackTexel.CHANNELS;

    /** The allowance for rounding in float transforms, in quarters of a mip level. */
    private static final double TOLERANCE = 0.01;

    /** The symmetric 2 x 2 matrix that gives the squared length, in a map's texels, of a step of the mesh's UVs. */
    private record Metric(double xx, double xy, double yy) {
        static Metric of(MapFootprint map) {
            double uAlongX = (double) map.width() * map.uu();
            double uAlongY = (double) map.width() * map.uv();
            double vAlongX = (double) map.height() * map.vu();
            double vAlongY = (double) map.height() * map.vv();
            double xx = uAlongX * uAlongX + vAlongX * vAlongX;
            double yy = uAlongY * uAlongY + vAlongY * vAlongY;
            // A transform may collapse an axis, and the matrix must still have an inverse.
            double least = 1e-12 * (1 + xx + yy);
            return new Metric(xx + least, uAlongX * uAlongY + vAlongX * vAlongY, yy + least);
        }

        double determinant() {
            return xx * yy - xy * xy;
        }
    }

    /** A map's channel and offset, and by how many quarters its level may at worst be taken too fine. */
    private record Assignment(int channel, int offsetQuarters, double error) {}

    private final List<MapFootprint> maps;
    private final List<Integer> leaders = new ArrayList<>();
    private final List<Assignment> assignments;

    private LodChannels(List<MapFootprint> maps) {
        this.maps = maps;
        if (maps.size() <= COUNT) {
            IntStream.range(0, maps.size()).forEach(leaders::add);
            assignments = leaders.stream().map(map -> new Assignment(map, 0, 0)).toList();
            return;
        }
        List<Assignment> best = assignAll();
        while (leaders.size() < COUNT) {
            Assignment worst = Collections.max(best, Comparator.comparingDouble(Assignment::error));
            if (worst.error() <= 2 * TOLERANCE) {
                break;
            }
            leaders.add(best.indexOf(worst));
            best = assignAll();
        }
        assignments = best;
    }

    /** Assigns a material's maps to channels. Returns {@code last} itself if it was made for equal maps. */
    public static LodChannels of(List<MapFootprint> maps, @Nullable LodChannels last) {
        return last != null && last.maps.equals(maps) ? last : new LodChannels(maps);
    }

    /** Pairs a map's texture with the channel and the offset that give its level of detail. */
    public DrawReads.Read read(int map, CountedTexture texture) {
        return new DrawReads.Read(channel(map), texture, offsetQuarters(map));
    }

    public int channel(int map) {
        return assignments.get(map).channel();
    }

    /** Returns what to add to the channel's level of detail, in quarters of a level as in a {@link Measurement}. */
    public int offsetQuarters(int map) {
        return assignments.get(map).offsetQuarters();
    }

    /** Returns the map whose level of detail each channel holds. */
    public List<Integer> leaders() {
        return leaders;
    }

    /** Gives each map the channel that suits it best. Its error is infinite if no channel has its UV set. */
    private List<Assignment> assignAll() {
        return maps.stream()
                .map(map -> IntStream.range(0, leaders.size())
                        .filter(channel -> maps.get(leaders.get(channel)).uvSet() == map.uvSet())
                        .mapToObj(channel -> assign(channel, map))
                        .min(Comparator.comparingDouble(Assignment::error))
                        .orElse(new Assignment(0, 0, Double.POSITIVE_INFINITY)))
                .toList();
    }

    private Assignment assign(int channel, MapFootprint map) {
        MapFootprint leader = maps.get(leaders.get(channel));
        if (leader.equals(map)) {
            return new Assignment(channel, 0, 0);
        }
        // Over all directions, the least and the greatest ratio of the two maps' squared steps are the eigenvalues of
        // inverse(a) * b. They follow from their mean and their product.
        Metric a = Metric.of(leader);
        Metric b = Metric.of(map);
        double mean = (a.yy() * b.xx() - 2 * a.xy() * b.xy() + a.xx() * b.yy()) / (2 * a.determinant());
        double product = b.determinant() / a.determinant();
        double greatest = mean + Math.sqrt(Math.max(0, mean * mean - product));
        double least = Math.max(Double.MIN_NORMAL, product / greatest);
        double sharper = quarters((double) map.anisotropy() / leader.anisotropy());
        double bias = Measurement.QUARTERS_PER_LEVEL * (map.mipBias() - leader.mipBias());
        int offset = (int) Math.floor(quarters(least) / 2 - Math.max(0, sharper) + bias + TOLERANCE);
        return new Assignment(channel, offset, quarters(greatest) / 2 - Math.min(0, sharper) + bias - offset);
    }

    private static double quarters(double ratio) {
        return Measurement.QUARTERS_PER_LEVEL * Scalars.fastLog2(ratio);
    }
}
