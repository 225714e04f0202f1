package dev.mipscope.diagnostics.report;

import static dev.mipscope.console.text.Formats.count;
import static dev.mipscope.console.text.Formats.megabytes;
import static dev.mipscope.console.text.Formats.percent;
import static dev.mipscope.diagnostics.report.ReportFormats.poolSize;

import dev.mipscope.config.Config;
import dev.mipscope.config.layers.ConfigChange;
import dev.mipscope.console.command.LineParser;
import dev.mipscope.diagnostics.analysis.PlatformFit;
import dev.mipscope.diagnostics.report.SurveyReport.Showcase;
import dev.mipscope.diagnostics.shared.PanelCells;
import dev.mipscope.diagnostics.survey.ProfileResult;
import dev.mipscope.diagnostics.survey.SurveyIllustrator.Crop;
import dev.mipscope.diagnostics.survey.SurveyIllustrator.FloorPlan;
import dev.mipscope.diagnostics.survey.SurveyIllustrator.Pictures;
import dev.mipscope.diagnostics.survey.SurveyProfile;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.diagnostics.survey.SurveyView;
import dev.mipscope.diagnostics.survey.SurveyedTexture;
import dev.mipscope.diagnostics.survey.ViewPricer;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.TextureRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lays out the HTML report on a survey. {@code plan} is the level seen from above, and is empty for a lone object. */
record SurveyPage(SurveyReport report, Optional<FloorPlan> plan, Pictures pictures) {
    private static final int COSTLIEST_MATERIALS = 3;
    private static final int MOST_SETTINGS = 200;

    private record MaterialCost(String material, List<SurveyedTexture> textures, long bytes) {}

    String html() {
        SurveyVerdict verdict = new SurveyVerdict(report);
        Html cuts = report.forEachPlatform(this::cuts);
        return new ReportPage(report.survey().scene(), verdict.headline(), opening(verdict))
                .section(
                        "map",
                        "Where the need is",
                        plan.map(known -> NeedMap.section(report, known)).orElse(Html.NOTHING))
                .section("places", "The worst places", report.forEachPlatform(this::worstPlaces))
                .section("findings", "Waste in the textures", AuditSection.of(report.audit(), report.cards()))
                .section("cuts", "Cuts", cuts)
                .toString();
    }

    private Html opening(SurveyVerdict verdict) {
        SurveyResult survey = report.survey();
        long unseen = survey.textures().stream()
                .filter(texture -> survey.mostMipsRead(texture) == 0)
                .count();
        return Html.join(
                Html.note(
                        count(survey.textures().size(), "texture") + " of " + megabytes(survey.sourceBytes()) + " · ",
                        survey.views().size() + " views from " + count(survey.places(), "place") + " · ",
                        survey.method(),
                        unseen == 0 ? "" : " · " + count(unseen, "texture") + " never seen"),
                platforms(),
                Html.note(
                        "Standing is the pool in which 99% of the pixels are sharp at 99% of the views. Moving also keeps"
                                + " them sharp on average in motion. Estimate alone is Standing for an engine that streams by"
                                + " distance and counts no pixels."),
                verdict.caveats().stream().map(Html::note).toList(),
                settings());
    }

    private Html platforms() {
        return new HtmlTable<>(report.platforms())
                .words(
                        "Platform",
                        platform -> Html.of(
                                "<b><bdi>%s</bdi></b><small>%s</small>",
                                platform.name(), device(platform.result().profile())))
                .number("Has", platform -> platform.poolMb() == 0 ? "no limit" : poolSize(platform.poolMb()))
                .number("Standing", platform -> Html.of("<b>%s</b>", poolSize(platform.recommendedPoolMb())))
                .number(
                        "Moving",
                        platform -> platform.result().movingPoolMb().stream()
                                .mapToObj(ReportFormats::poolSize)
                                .findFirst()
                                .orElse("unknown"))
                .number("Estimate alone", platform -> poolSize(platform.uncut().estimateOnlyPoolMb()))
                .words(
                        "Verdict",
                        platform -> Html.of(
                                "<b class=\"%s\">%s</b>",
                                platform.fits() && !platform.blursInMotion() ? "good" : "bad",
                                SurveyVerdict.status(platform)))
                .stacking()
                .html();
    }

    private static String device(SurveyProfile profile) {
        return profile.size().width() + " × " + profile.size().height() + ", anisotropy "
                + PanelCells.anisotropy(profile.anisotropy())
                + profile.priceAs().map(format -> ", " + format).orElse("");
    }

    /** Lists the settings that differ from the defaults: first those that all platforms share, and then each one's own. */
    private Html settings() {
        Map<String, List<String>> byPlatform = new LinkedHashMap<>();
        for (PlatformFit platform : report.platforms()) {
            List<ConfigChange> changes = ConfigChange.between(
                    Config.defaults(), platform.result().profile().config());
            byPlatform.put(
                    platform.name(),
                    changes.stream()
                            .map(change -> change.key() + "=" + change.newValue())
                            .toList());
        }
        Set<String> shared = new LinkedHashSet<>(byPlatform.values().iterator().next());
        byPlatform.values().forEach(own -> shared.retainAll(Set.copyOf(own)));
        List<Html> parts = new ArrayList<>(List.of(settingLines("All platforms", shared.stream())));
        byPlatform.forEach((name, own) ->
                parts.add(settingLines(name, own.stream().filter(line -> !shared.contains(line)))));
        Html all = Html.join(parts);
        return all.isEmpty()
                ? Html.note("Every setting has its default.")
                : Html.folded("The settings that differ from the defaults", all);
    }

    private static Html settingLines(String title, Stream<String> settings) {
        List<String> lines = settings.toList();
        if (lines.isEmpty()) {
            return Html.NOTHING;
        }
        int shown = Math.min(lines.size(), MOST_SETTINGS);
        return Html.join(
                Html.note(title, shown < lines.size() ? ", the first " + shown + " of " + lines.size() : ""),
                Html.lines(lines.subList(0, shown)));
    }

    private Html worstPlaces(PlatformFit platform) {
        List<ProfileResult.WorstView> places = platform.result().worstPlaces();
        return Html.join(IntStream.range(0, places.size())
                .mapToObj(index -> worstPlace(platform, index, places.get(index)))
                .toList());
    }

    /** Returns the materials whose textures take the most of the pool once a view is 99% sharp. */
    private List<MaterialCost> costliestMaterials(SurveyProfile profile, SurveyView view) {
        List<SurveyedTexture> textures = report.survey().textures();
        IntUnaryOperator mips = new ViewPricer(profile, textures::get).mipsWhenSharp(view);
        ToLongFunction<SurveyedTexture> bytes = texture -> {
            TextureRules rules = profile.rulesOf(texture, Force.NONE);
            return rules.costBytes(rules.clamp(mips.applyAsInt(texture.id())));
        };
        Map<String, List<SurveyedTexture>> byMaterial = view.world().textures().stream()
                .map(textures::get)
                .collect(Collectors.groupingBy(
                        texture -> report.cards().materialOf(texture.name()), TreeMap::new, Collectors.toList()));
        return byMaterial.entrySet().stream()
                .map(each -> new MaterialCost(
                        each.getKey(),
                        each.getValue(),
                        each.getValue().stream().mapToLong(bytes).sum()))
                .sorted(Comparator.comparingLong(material -> -material.bytes))
                .limit(COSTLIEST_MATERIALS)
                .toList();
    }

    private Html worstPlace(PlatformFit platform, int index, ProfileResult.WorstView place) {
        List<MaterialCost> costliest = costliestMaterials(platform.result().profile(), place.view());
        String camera = place.view().camera();
        return Html.of(
                "<figure class=\"place\">%s<div><p>%s<b>%s</b> to be 99% sharp</p>%s</div>%s</figure>\n",
                Html.picture(Objects.requireNonNull(pictures.views().get(camera)), "The view from " + camera),
                Html.letter(index),
                poolSize(place.poolMb()),
                new HtmlTable<>(costliest)
                        .words("Costliest here", each -> report.cards().ofMaterial(each.material, each.textures))
                        .megabytes("Takes", MaterialCost::bytes)
                        .html(),
                Html.lines(List.of(camera)));
    }

    private Html cuts(PlatformFit platform) {
        if (platform.cuts().isEmpty()) {
            return Html.NOTHING;
        }
        PlatformFit.Cuts cuts = platform.cuts().get();
        Html crops = Html.join(report.showcases().getOrDefault(platform.name(), List.of()).stream()
                .map(this::showcase)
                .toList());
        return Html.join(
                Html.paragraph(SurveyVerdict.shortfall(platform)),
                new HtmlTable<>(List.of(
                                Map.entry("No cuts", platform.uncut()), Map.entry("With the cuts", cuts.prices())))
                        .words("In " + poolSize(platform.poolMb()), Map.Entry::getKey)
                        .number("Takes", row -> poolSize(row.getValue().recommendedPoolMb()))
                        .number("Views that fit", row -> percent(row.getValue().coveredPercent()))
                        .number("Mean view", row -> percent(row.getValue().meanSourcePercent()))
                        .number("Worst view", row -> percent(row.getValue().leastSourcePercent()))
                        .html(),
                Html.note("The last two are sharpness against the sources, so a mip that is cut counts as missing."),
                crops.isEmpty()
                        ? Html.NOTHING
                        : Html.join(
                                Html.of("<h4>Where they show most</h4>\n"),
                                Html.note("Each crop is a part of the picture at this platform's resolution."),
                                crops),
                Html.of("<h4>Every cut</h4>\n"),
                CutSection.table(cuts.all(), report.cards()),
                Html.of("<h4>Lines to paste</h4>\n"),
                CutSection.linesToPaste(
                        "Put them last in an ini file that only this platform reads.",
                        "ApplyCuts -profile " + LineParser.quote(platform.name()),
                        cuts.ini()));
    }

    private Html showcase(Showcase showcase) {
        Crop crop = pictures.crops().get(showcase.crop());
        if (crop == null) {
            return Html.NOTHING;
        }
        return Html.of(
                "<figure class=\"crops\"><figcaption><b><bdi>%s</bdi></b>%s</figcaption><div>%s<small>Before</small></div><div>%s<small>After</small></div></figure>\n",
                showcase.material(),
                Html.each(
                        "<span>%s</span>",
                        showcase.cuts().stream()
                                .map(cut -> report.cards().slotOf(cut.texture().name()) + " "
                                        + cut.texture().chain().sideOfSmallest(cut.fromMips()) + " → " + cut.maxSize())
                                .toList()),
                Html.picture(crop.before(), showcase.material() + " before the cuts"),
                Html.picture(crop.after(), showcase.material() + " after the cuts"));
    }
}
