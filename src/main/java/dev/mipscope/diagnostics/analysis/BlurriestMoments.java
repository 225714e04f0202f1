package dev.mipscope.diagnostics.analysis;

import dev.mipscope.diagnostics.analysis.TracedPicture.SeenSurface;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The blurriest moments of a trace, and the textures that were short of mips in each. */
public final class BlurriestMoments {
    /** The trace is divided into this many parts, and the blurriest moment of each is a candidate. */
    private static final int CANDIDATES = 100;

    private static final int MOST_SHOWN = 5;
    private static final int MOST_BLAMED = 5;
    private static final double LEAST_APART_SECONDS = 1;

    /** Why a mip that pixels would read was not on screen. */
    public enum Cause {
        /** The mip was wanted, but the pool had no room for it. */
        BUDGET("Budget", "no room"),
        /** The plan had granted the mip, but it had not arrived yet. */
        LOADING("Loading", "loading"),
        /** The mip was resident, but had not finished fading in. */
        FADING("Fading", "fading in"),
        /** The planner did not want the mip. */
        NOT_WANTED("Distance", "not asked for");

        private final String label;

        /** The cause as the page's table gives it. The label is its name in JSON. */
        public final String words;

        Cause(String label, String words) {
            this.label = label;
            this.words = words;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    /** A texture that lacked mips. {@code blurryPercent} is of all textured pixels, and textures may share pixels. */
    public record Blame(TracedTexture texture, double blurryPercent, int shownMips, int neededMips, Cause cause) {}

    /**
     * One blurry moment.
     *
     * @param camera the command that restores the camera; empty if the host has none
     * @param blamed the few textures that blurred the most pixels, the worst first
     * @param shortTextures how many textures lacked mips in all
     */
    public record Moment(double seconds, double sharpPercent, String camera, List<Blame> blamed, int shortTextures) {
        /** Returns whether two moments are too close in time, or have the same camera and the same blurry textures. */
        boolean repeats(Moment other) {
            return Math.abs(seconds - other.seconds) < LEAST_APART_SECONDS
                    || (camera.equals(other.camera) && blamedTextures().equals(other.blamedTextures()));
        }

        private List<TracedTexture> blamedTextures() {
            return blamed.stream().map(Blame::texture).toList();
        }
    }

    private final TimeBuckets<Moment> candidates;

    BlurriestMoments(double traceSeconds) {
        candidates = new TimeBuckets<>(CANDIDATES, traceSeconds);
    }

    void sample(Playback now, double sharpPercent) {
        double worstSoFar =
                candidates.at(now.seconds()).map(Moment::sharpPercent).orElse(100.0);
        if (sharpPercent < worstSoFar) {
            List<Blame> all = blame(now);
            List<Blame> worst = all.stream().limit(MOST_BLAMED).toList();
            candidates.put(now.seconds(), new Moment(now.seconds(), sharpPercent, now.camera(), worst, all.size()));
        }
    }

    /** Returns the blurriest moments, worst first, and no two of them alike. */
    public List<Moment> worst() {
        List<Moment> chosen = new ArrayList<>();
        List<Moment> worstFirst = new ArrayList<>(candidates.values());
        worstFirst.sort(Comparator.comparingDouble(Moment::sharpPercent));
        for (Moment moment : worstFirst) {
            if (chosen.size() < MOST_SHOWN && chosen.stream().noneMatch(moment::repeats)) {
                chosen.add(moment);
            }
        }
        return chosen;
    }

    private static List<Blame> blame(Playback now) {
        Map<TracedTexture, Long> blurryPixels = new LinkedHashMap<>();
        for (SeenSurface seen : now.picture().surfaces()) {
            for (int column = 0; column < seen.textures().size(); column++) {
                TracedTexture texture = seen.textures().get(column);
                int finestSharpLod = texture.rules.finestSharpLod(now.shownMips(texture));
                for (int row = 0; row < seen.surface().rows(); row++) {
                    if (seen.surface().lod(row, column) < finestSharpLod) {
                        blurryPixels.merge(texture, (long) seen.surface().pixels(row), Long::sum);
                    }
                }
            }
        }
        return blurryPixels.entrySet().stream()
                .map(each -> blame(now, each.getKey(), each.getValue()))
                .sorted(Comparator.comparingDouble(Blame::blurryPercent).reversed())
                .toList();
    }

    private static Blame blame(Playback now, TracedTexture texture, long pixels) {
        int neededMips = Math.min(texture.neededMips, texture.rules.allowedMips());
        Cause cause;
        if (texture.residentMips >= neededMips) {
            cause = Cause.FADING;
        } else if (texture.targetMips > texture.residentMips) {
            cause = Cause.LOADING;
        } else {
            cause = texture.wantedMips > texture.residentMips ? Cause.BUDGET : Cause.NOT_WANTED;
        }
        return new Blame(texture, 100.0 * pixels / now.picture().pixels(), now.shownMips(texture), neededMips, cause);
    }
}
