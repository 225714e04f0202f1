package dev.mipscope.diagnostics.survey;

import dev.mipscope.base.PictureSize;
import dev.mipscope.base.Scalars;
import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.streaming.policy.TexturePolicy;
import java.util.ArrayList;
import java.util.List;

/**
 * How a survey draws each view to count its pixels: the picture's aspect ratio and the filtering of its textures.
 * Profiles that agree in both share a setup and its counts, since a higher resolution only shifts every level of detail
 * by the same amount. Instances are compared by identity.
 */
public final class SamplingSetup {
    /**
     * The height at which a 16:9 picture is sampled. A sample takes one pixel in 64, so this gives over ten thousand
     * pixels.
     */
    private static final double USUAL_HEIGHT = 720;

    private final PictureSize size;
    private final PictureSize profileSize;
    private final Config config;

    /** Makes the setup for a profile. Its size differs from the profile's by a whole number of mip levels. */
    SamplingSetup(PictureSize profileSize, Config config) {
        double area = (double) profileSize.width() * profileSize.height();
        double scale = Math.pow(2, Math.rint(Scalars.log2(USUAL_HEIGHT / Math.sqrt(area * 9 / 16))));
        this.size = new PictureSize(
                (int) Math.round(profileSize.width() * scale), (int) Math.round(profileSize.height() * scale));
        this.profileSize = profileSize;
        this.config = config;
    }

    /** Returns the size of the picture that is sampled. */
    public PictureSize size() {
        return size;
    }

    /** Returns settings that give each texture this setup's filtering. */
    public Config config() {
        return config;
    }

    /** Returns whether another profile can share this setup, because it has the same aspect ratio and filtering. */
    boolean suits(PictureSize otherSize, Config other) {
        return (long) otherSize.width() * profileSize.height() == (long) profileSize.width() * otherSize.height()
                && filtering(other).equals(filtering(config));
    }

    /**
     * Converts a count that was made with this setup to the count of a picture of another height. Levels of detail are
     * stored in quarters of a level. Where the heights differ by a fraction of a quarter as well, that fraction of
     * each row's pixels is moved one quarter finer than the rest.
     */
    Measurement atHeight(Measurement count, int height) {
        if (height == size.height()) {
            return count;
        }
        double finerQuarters = Scalars.log2((double) height / size.height()) * Measurement.QUARTERS_PER_LEVEL;
        int wholeQuarters = (int) Math.floor(finerQuarters + 1e-9);
        Measurement.Builder builder = new Measurement.Builder();
        for (Measurement.Surface surface : count.surfaces()) {
            for (int row = 0; row < surface.rows(); row++) {
                int further = (int) Math.round(surface.pixels(row) * (finerQuarters - wholeQuarters));
                addRow(builder, surface, row, wholeQuarters, surface.pixels(row) - further);
                addRow(builder, surface, row, wholeQuarters + 1, further);
            }
        }
        return builder.build(/* exact= */ false);
    }

    private static void addRow(
            Measurement.Builder builder, Measurement.Surface surface, int row, int finerQuarters, int pixels) {
        for (int column = 0; column < surface.columns(); column++) {
            builder.read(surface.texture(column), surface.scale(column), surface.lod(row, column) - finerQuarters);
        }
        builder.add(pixels);
    }

    /** Lists every setting that decides how any texture is filtered, so that two configurations can be compared. */
    private static List<Object> filtering(Config config) {
        List<Object> facts = new ArrayList<>(List.of(TexturePolicy.maxAnisotropy(config)));
        config.groups().forEach(group -> facts.add(List.of(group.name(), group.minMagFilter(), group.mipFilter())));
        config.given().stream()
                .filter(assignment -> assignment.setting().equals(Settings.LOD_GROUP))
                .forEach(assignment -> facts.add(List.of(assignment.owner(), assignment.text())));
        return facts;
    }
}
