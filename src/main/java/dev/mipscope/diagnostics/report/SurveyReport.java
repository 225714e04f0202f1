package dev.mipscope.diagnostics.report;

import dev.mipscope.config.Config;
import dev.mipscope.diagnostics.analysis.PlatformFit;
import dev.mipscope.diagnostics.analysis.TextureCut;
import dev.mipscope.diagnostics.audit.AuditedTexture;
import dev.mipscope.diagnostics.audit.TextureAudit;
import dev.mipscope.diagnostics.survey.CutLoss;
import dev.mipscope.diagnostics.survey.ProfileResult;
import dev.mipscope.diagnostics.survey.SurveyIllustrator.CropRequest;
import dev.mipscope.diagnostics.survey.SurveyProfile;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.diagnostics.survey.SurveyView;
import dev.mipscope.diagnostics.survey.WeightedView;
import dev.mipscope.streaming.journal.Measurement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * What the report on a survey presents, apart from its pictures.
 *
 * @param platforms in the order of the survey's profiles
 * @param showcases the materials whose cuts show most, by the name of each platform that has cuts
 */
record SurveyReport(
        SurveyResult survey,
        List<PlatformFit> platforms,
        TextureAudit audit,
        TextureCards cards,
        Map<String, List<Showcase>> showcases) {
    private static final int MOST_SHOWCASES = 6;

    /** The views are searched for the cuts of only this many materials: those whose lost mips the most pixels read. */
    private static final int MOST_CANDIDATES = 4 * MOST_SHOWCASES;

    /** A view that was aimed at a material counts so little that it is chosen only if no other shows the cut. */
    private static final double AIMED_VIEW_WEIGHT = 1e-6;

    /** The cuts of one material, and where to see them. */
    record Showcase(String material, List<TextureCut> cuts, CropRequest crop) {}

    private record ViewLoss(SurveyView view, double loss) {}

    /** Finds the cuts and audits the textures, under the running settings. Any thread may call this. */
    static SurveyReport gather(
            SurveyResult survey, Config running, OptionalDouble budgetMb, BooleanSupplier cancelled) {
        TextureCards cards = new TextureCards(survey.textures());
        List<PlatformFit> platforms = survey.profiles().stream()
                .map(result -> PlatformFit.of(survey, result, budgetMb, cancelled))
                .toList();
        Map<String, List<Showcase>> showcases = new HashMap<>();
        for (PlatformFit platform : platforms) {
            platform.cuts().ifPresent(cuts -> showcases.put(platform.name(), showcases(survey, cuts, platform, cards)));
        }
        TextureAudit audit =
                TextureAudit.of(AuditedTexture.allOf(survey, running), Optional.of(survey), running, cancelled);
        return new SurveyReport(survey, platforms, audit, cards, showcases);
    }

    /** Returns the platforms, starting with the one that needs the most relative to the pool that it has. */
    List<PlatformFit> byUrgency() {
        return platforms.stream()
                .sorted(Comparator.comparingDouble((PlatformFit platform) ->
                                platform.poolMb() == 0 ? 0 : -platform.recommendedPoolMb() / platform.poolMb())
                        .thenComparingLong(platform -> -platform.recommendedPoolMb()))
                .toList();
    }

    /** Shows the most urgent platform's part of a section, and folds the others' away. Empty parts are left out. */
    Html forEachPlatform(Function<PlatformFit, Html> part) {
        List<Html> parts = new ArrayList<>();
        for (PlatformFit platform : byUrgency()) {
            Html content = part.apply(platform);
            if (!content.isEmpty()) {
                parts.add(
                        parts.isEmpty()
                                ? Html.join(Html.heading(platform.name()), content)
                                : Html.folded(platform.name(), content));
            }
        }
        return Html.join(parts);
    }

    List<SurveyView> viewsToDraw() {
        return platforms.stream()
                .flatMap(platform -> platform.result().worstPlaces().stream())
                .map(ProfileResult.WorstView::view)
                .toList();
    }

    List<CropRequest> cropsToDraw() {
        return platforms.stream()
                .flatMap(platform -> showcases.getOrDefault(platform.name(), List.of()).stream())
                .map(Showcase::crop)
                .toList();
    }

    /** Finds the materials whose cuts show most, and for each the view in which they do. */
    private static List<Showcase> showcases(
            SurveyResult survey, PlatformFit.Cuts cuts, PlatformFit platform, TextureCards cards) {
        SurveyProfile profile = platform.result().profile();
        Map<String, List<TextureCut>> byMaterial = cuts.all().stream()
                .collect(Collectors.groupingBy(
                        cut -> cards.materialOf(cut.texture().name()), TreeMap::new, Collectors.toList()));
        Map<String, Map<String, Integer>> sizes = new TreeMap<>();
        byMaterial.entrySet().stream()
                .sorted(Comparator.comparingDouble(material -> -material.getValue().stream()
                        .mapToDouble(TextureCut::blurryPercent)
                        .sum()))
                .limit(MOST_CANDIDATES)
                .forEach(material -> sizes.put(material.getKey(), TextureCut.maxSizes(material.getValue())));
        Map<String, ViewLoss> best = new TreeMap<>();
        Map<String, Double> totalLoss = new HashMap<>();
        for (WeightedView each : survey.views()) {
            Measurement count = profile.countOf(each.view());
            sizes.forEach((material, subject) -> {
                // The zoom is 1 because the count is already at the profile's resolution.
                double loss =
                        CutLoss.of(count, 1, survey.textures(), subject) * (each.weight() > 0 ? 1 : AIMED_VIEW_WEIGHT);
                if (loss > 0) {
                    totalLoss.merge(material, loss, Double::sum);
                    best.merge(
                            material, new ViewLoss(each.view(), loss), (old, now) -> now.loss > old.loss ? now : old);
                }
            });
        }
        Map<String, Integer> all = TextureCut.maxSizes(cuts.all());
        return best.entrySet().stream()
                .sorted(Comparator.comparingDouble(material -> -totalLoss.getOrDefault(material.getKey(), 0.0)))
                .limit(MOST_SHOWCASES)
                .map(material -> {
                    List<TextureCut> own = byMaterial.getOrDefault(material.getKey(), List.of());
                    return new Showcase(
                            material.getKey(),
                            own,
                            new CropRequest(profile, material.getValue().view, TextureCut.maxSizes(own), all));
                })
                .toList();
    }
}
