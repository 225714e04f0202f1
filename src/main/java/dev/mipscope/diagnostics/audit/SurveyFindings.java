package dev.mipscope.diagnostics.audit;

import dev.mipscope.base.Scalars;
import dev.mipscope.diagnostics.survey.ProfileResult;
import dev.mipscope.diagnostics.survey.SurveyProfile;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.diagnostics.survey.SurveyedTexture;
import dev.mipscope.diagnostics.survey.WeightedView;
import dev.mipscope.streaming.journal.Measurement;
import dev.mipscope.texture.MipChain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds the textures that are too large or too small for where a survey saw them, and those that it never saw. */
final class SurveyFindings {
    /** The histogram of magnification ends at this many doublings, which is 64 times. Anything more counts as that. */
    private static final int MOST_DOUBLINGS = 6;

    private final SurveyResult survey;
    private final Map<String, AuditedTexture> byName;
    private final Set<String> flat;

    /**
     * The profile with the smallest picture. Any wall is magnified from close by, so a source counts as too small only
     * if most of its pixels magnify it even there.
     */
    private final SurveyProfile smallest;

    /**
     * A histogram of magnification, by texture id and then by how often the texture's size would have to double to give
     * a pixel a texel of its own. Each pixel counts with the weight of its view.
     */
    private final double[][] pixelsByDoublings;

    /** {@code flat} names the textures of one colour, for which no size is too small. */
    SurveyFindings(SurveyResult survey, List<AuditedTexture> textures, Set<String> flat) {
        this.survey = survey;
        this.byName = textures.stream()
                .collect(Collectors.toMap(AuditedTexture::name, Function.identity(), (first, second) -> first));
        this.flat = flat;
        this.smallest = survey.profiles().stream()
                .map(ProfileResult::profile)
                .min(Comparator.comparingInt(profile -> profile.size().height()))
                .orElseThrow();
        this.pixelsByDoublings = new double[survey.textures().size()][MOST_DOUBLINGS + 1];
        survey.views().forEach(this::count);
    }

    List<AuditFinding> all() {
        List<AuditFinding> findings = new ArrayList<>();
        for (SurveyedTexture surveyed : survey.textures()) {
            AuditedTexture texture = byName.get(surveyed.name());
            // A texture that has been saved at another size since the survey is not the one that the survey saw.
            if (texture == null || !surveyed.isOpened() || !texture.chain().equals(surveyed.chain())) {
                continue;
            }
            int neededMips = survey.mostMipsRead(surveyed);
            int doublings = medianDoublings(surveyed.id());
            boolean hasDetail = !flat.contains(texture.name());
            if (neededMips == 0) {
                findings.add(new AuditFinding(
                        WasteKind.NEVER_SEEN,
                        texture,
                        surveyed.sourceBytes(),
                        "No view of the survey showed it, so what it needs is unknown. GoTo shows where it is."
                                + " Remove it only if no player can see it either."));
            } else if (hasDetail && neededMips < texture.chain().mipCount()) {
                findings.add(oversized(texture, neededMips));
            } else if (hasDetail && doublings > 0) {
                findings.add(undersized(texture, doublings));
            }
        }
        return findings;
    }

    private void count(WeightedView view) {
        for (Measurement.Surface surface : smallest.countOf(view.view()).surfaces()) {
            for (int row = 0; row < surface.rows(); row++) {
                for (int column = 0; column < surface.columns(); column++) {
                    // A negative level of detail is magnification. It is stored rounded towards the finer, so one step
                    // is added in order not to overstate the magnification.
                    int doublings = -(surface.lod(row, column) + 1) / Measurement.QUARTERS_PER_LEVEL;
                    pixelsByDoublings[surface.texture(column)][Scalars.clamp(doublings, 0, MOST_DOUBLINGS)] +=
                            view.weight() * surface.pixels(row);
                }
            }
        }
    }

    private int medianDoublings(int texture) {
        double[] pixels = pixelsByDoublings[texture];
        double half = Arrays.stream(pixels).sum() / 2;
        int doublings = 0;
        for (double below = pixels[0]; below < half; below += pixels[doublings]) {
            doublings++;
        }
        return doublings;
    }

    private static AuditFinding oversized(AuditedTexture texture, int neededMips) {
        MipChain chain = texture.chain();
        int unread = chain.mipCount() - neededMips;
        return new AuditFinding(
                WasteKind.OVERSIZED,
                texture,
                chain.sizeBytes() - chain.bytesOfSmallest(neededMips),
                "It is " + texture.size(0) + ", and no view in any profile read more than " + texture.size(unread)
                        + ". " + texture.adviceToShrinkTo(unread));
    }

    private AuditFinding undersized(AuditedTexture texture, int doublings) {
        MipChain chain = texture.chain();
        return new AuditFinding(
                WasteKind.UNDERSIZED,
                texture,
                0,
                "It is " + texture.size(0) + ", and half of its pixels in " + smallest.name()
                        + " magnify it "
                        + (1 << doublings) + " times or more. Use an image of " + (chain.width() << doublings) + "x"
                        + (chain.height() << doublings) + ", or repeat it more often across the surface.");
    }
}
