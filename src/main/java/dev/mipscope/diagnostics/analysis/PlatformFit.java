package dev.mipscope.diagnostics.analysis;

import dev.mipscope.config.Settings;
import dev.mipscope.diagnostics.survey.ProfileResult;
import dev.mipscope.diagnostics.survey.SurveyProfile;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.diagnostics.survey.ViewPrices;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;

/**
 * Whether a surveyed scene fits one platform's pool, and the cuts that make it fit if it does not.
 *
 * @param uncut what each view needs without cuts, set against the pool that is being judged
 * @param cuts empty if the scene fits, or if no cuts are enough
 */
public record PlatformFit(ProfileResult result, ViewPrices uncut, Optional<Cuts> cuts) {
    /** Cuts that make the scene fit, and what each view needs once they are made. */
    public record Cuts(List<TextureCut> all, ViewPrices prices) {
        public String ini() {
            return CutLines.sections(all).substring(1);
        }
    }

    /** Judges the scene against {@code budgetMb} or, if that is empty, against the profile's own PoolSize. */
    public static PlatformFit of(
            SurveyResult survey, ProfileResult result, OptionalDouble budgetMb, BooleanSupplier cancelled) {
        ViewPrices uncut = result.prices();
        if (budgetMb.isPresent()) {
            SurveyProfile own = result.profile();
            String pool = BigDecimal.valueOf(budgetMb.getAsDouble()).toPlainString();
            uncut = ViewPrices.of(
                    own.with(own.config().with(Settings.POOL_SIZE, pool)),
                    survey.textures(),
                    survey.views(),
                    cancelled);
        }
        return new PlatformFit(
                result,
                uncut,
                uncut.fits() ? Optional.empty() : new SurveyCutSearch(survey, result, uncut, cancelled).find());
    }

    public String name() {
        return result.profile().name();
    }

    /** Returns the pool that is being judged, or 0 for no limit. */
    public double poolMb() {
        return uncut.profile().config().get(Settings.POOL_SIZE);
    }

    /** Returns the smallest pool that is enough without cuts. */
    public long recommendedPoolMb() {
        return uncut.recommendedPoolMb();
    }

    public boolean fits() {
        return uncut.fits();
    }

    /** Whether the pool is enough for standing still, and not for moving. */
    public boolean blursInMotion() {
        long movingMb = result.movingPoolMb().orElse(0);
        return fits() && poolMb() > 0 && movingMb > poolMb() && movingMb > recommendedPoolMb();
    }
}
