package dev.mipscope.diagnostics.analysis;

import dev.mipscope.config.Config;
import dev.mipscope.config.layers.SizeCaps;
import dev.mipscope.diagnostics.analysis.DemandPeaks.Peak;
import dev.mipscope.diagnostics.survey.ProfileResult;
import dev.mipscope.diagnostics.survey.SurveyProfile;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.diagnostics.survey.SurveyView;
import dev.mipscope.diagnostics.survey.SurveyedTexture;
import dev.mipscope.diagnostics.survey.ViewPricer;
import dev.mipscope.diagnostics.survey.ViewPrices;
import dev.mipscope.diagnostics.survey.WeightedView;
import dev.mipscope.diagnostics.trace.BackgroundJob;
import dev.mipscope.streaming.journal.Force;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.IntUnaryOperator;

/**
 * Looks for the cuts with which a survey's views fit a pool. {@link CutChooser} picks them as it does for a trace,
 * taking the views that need too much as the peaks of demand. Every view's need is then worked out again with the cuts,
 * to check that they are enough.
 */
final class SurveyCutSearch {
    /**
     * Limits on how many mips a texture may lose, tried in turn; the last is no limit. The two largest mips are 94% of
     * a texture's bytes, so a deeper cut seldom helps.
     */
    private static final List<Integer> DEPTHS = List.of(2, 3, Integer.SIZE);

    private final SurveyResult survey;
    private final ViewPrices uncut;
    private final BooleanSupplier cancelled;
    private final List<TracedTexture> textures;
    private final PixelNeeds needs = new PixelNeeds();
    private final List<Peak> peaks = new ArrayList<>();
    private final CutLines lines;

    SurveyCutSearch(SurveyResult survey, ProfileResult result, ViewPrices uncut, BooleanSupplier cancelled) {
        this.survey = survey;
        this.uncut = uncut;
        this.cancelled = cancelled;
        textures = survey.textures().stream()
                .map(texture -> traced(texture, result.neededMips().get(texture.id())))
                .toList();
        lines = new CutLines(uncut.profile().config(), textures);
        for (WeightedView each : survey.views()) {
            BackgroundJob.check(cancelled);
            needs.show(TracedPicture.of(uncut.profile().countOf(each.view()), textures::get));
        }
    }

    /** Returns cuts with which the views fit, or nothing if no cuts are enough. */
    Optional<PlatformFit.Cuts> find() {
        ViewPrices prices = uncut;
        for (int attempt = 0; attempt < TraceCutSearch.MOST_ATTEMPTS; attempt++) {
            peaks.addAll(peaksOf(prices));
            Optional<PlatformFit.Cuts> cuts = cutTo(uncut.profile().roomBytes());
            if (cuts.isEmpty()) {
                break;
            }
            prices = cuts.get().prices();
            if (prices.fits()) {
                return Optional.of(relaxed(cuts.get()));
            }
        }
        return Optional.empty();
    }

    /**
     * Returns milder cuts that still fit, if there are any. A view may leave 1% of its pixels blurry, which frees more
     * room after cuts than the chooser counted on. It tries giving back all of the spare room, and then half.
     */
    private PlatformFit.Cuts relaxed(PlatformFit.Cuts cuts) {
        for (long divisor = 1; divisor <= 2 && cuts.prices().spareBytes() > 0; divisor++) {
            Optional<PlatformFit.Cuts> fewer = cutTo(
                            uncut.profile().roomBytes() + cuts.prices().spareBytes() / divisor)
                    .filter(trial -> trial.prices().fits());
            if (fewer.isPresent()) {
                return fewer.get();
            }
        }
        return cuts;
    }

    /**
     * Chooses cuts with which the peaks fit in {@code roomBytes}, under the first of {@link #DEPTHS} that is enough,
     * and works out what the views need with those cuts.
     */
    private Optional<PlatformFit.Cuts> cutTo(long roomBytes) {
        SurveyProfile profile = uncut.profile();
        for (int mostLostMips : DEPTHS) {
            CutChooser.Choice choice = CutChooser.choose(
                    textures,
                    needs,
                    CutChooser.Harm.BLUR_WIDTH,
                    peaks,
                    texture -> leastMips(texture, mostLostMips),
                    roomBytes);
            if (choice.peakBytes() <= roomBytes && !choice.cuts().isEmpty()) {
                Config cut = new SizeCaps(TextureCut.maxSizes(choice.cuts()), "a trial").over(profile.config());
                return Optional.of(new PlatformFit.Cuts(
                        choice.cuts(), ViewPrices.of(profile.with(cut), survey.textures(), survey.views(), cancelled)));
            }
        }
        return Optional.empty();
    }

    /** Returns the fewest mips that a cut may leave a texture. One that no view showed is never cut. */
    private int leastMips(TracedTexture texture, int mostLostMips) {
        int read = needs.mostMips(texture);
        return read == 0
                ? texture.chain().mipCount()
                : Math.max(lines.leastMips(texture), texture.rules.clamp(read) - mostLostMips);
    }

    /**
     * Returns a peak for each view that needs too much: the mips that are resident in the smallest pool that makes the
     * view 99% sharp.
     */
    private List<Peak> peaksOf(ViewPrices prices) {
        ViewPricer pricer = new ViewPricer(prices.profile(), survey.textures()::get);
        List<Peak> found = new ArrayList<>();
        for (SurveyView view : prices.viewsToFit()) {
            BackgroundJob.check(cancelled);
            IntUnaryOperator granted = pricer.mipsWhenSharp(view);
            byte[] mips = new byte[textures.size()];
            long bytes = 0;
            for (int id : view.world().textures()) {
                TracedTexture texture = textures.get(id);
                int held = texture.rules.clamp(granted.applyAsInt(id));
                texture.mostWantedMips = Math.max(texture.mostWantedMips, held);
                mips[id] = (byte) held;
                bytes += texture.poolBytes(held);
            }
            found.add(new Peak(bytes, mips));
        }
        return found;
    }

    private TracedTexture traced(SurveyedTexture surveyed, int neededMips) {
        TracedTexture texture =
                new TracedTexture(surveyed.id(), uncut.profile().traceEntryOf(surveyed, surveyed.isOpened()));
        texture.rules = uncut.profile().rulesOf(surveyed, Force.NONE);
        texture.mostWantedMips = texture.rules.clamp(neededMips);
        return texture;
    }
}
