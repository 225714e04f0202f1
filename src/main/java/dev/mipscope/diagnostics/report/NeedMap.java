package dev.mipscope.diagnostics.report;

import static dev.mipscope.diagnostics.report.ReportFormats.poolSize;

import dev.mipscope.base.Scalars;
import dev.mipscope.console.text.Formats;
import dev.mipscope.diagnostics.analysis.PlatformFit;
import dev.mipscope.diagnostics.shared.Raster;
import dev.mipscope.diagnostics.survey.ProfileResult;
import dev.mipscope.diagnostics.survey.SurveyIllustrator.FloorPlan;
import dev.mipscope.diagnostics.survey.SurveyView;
import dev.mipscope.diagnostics.survey.ViewPrices;
import dev.mipscope.diagnostics.survey.WeightedView;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * The report's map of a surveyed level from above. Each place has a dot, coloured by the pool that its worst view
 * needs.
 */
final class NeedMap {
    /** The range of pool sizes is divided into this many bands, and the stylesheet has a colour for each. */
    private static final int BANDS = 5;

    private static final int MOST_DOTS = 3000;

    private record Dot(SurveyView.Eye eye, long poolMb) {}

    private final FloorPlan plan;

    private NeedMap(FloorPlan plan) {
        this.plan = plan;
    }

    /** Returns a map for each platform. The page holds the floor plan's picture once, and each map refers to it. */
    static Html section(SurveyReport report, FloorPlan plan) {
        Raster picture = plan.picture();
        return Html.join(
                Html.of(
                        "<svg class=\"store\" aria-hidden=\"true\"><defs><image id=\"plan\" width=\"%s\" height=\"%s\" href=\"%s\"/></defs></svg>\n",
                        picture.width(), picture.height(), picture.pngAddress()),
                report.forEachPlatform(new NeedMap(plan)::map),
                Html.note("The level from above, "
                        + new BigDecimal(picture.width() * plan.unitsPerPixel(), new MathContext(2)).toPlainString()
                        + " units wide, with X to the right and Z downwards. Each dot is a place, coloured by the pool that"
                        + " its worst view needs. The plan is of the lowest storey, and the dots are of all."));
    }

    private Html map(PlatformFit platform) {
        List<Dot> dots = dots(platform.uncut());
        if (dots.isEmpty()) {
            return Html.NOTHING;
        }
        long leastMb = dots.get(0).poolMb;
        long mostMb = dots.get(dots.size() - 1).poolMb;
        long bandMb = (mostMb - leastMb) / BANDS + 1;
        int width = plan.picture().width();
        int height = plan.picture().height();
        double spacingPixels = Math.sqrt((double) width * height / dots.size());
        String radius = Formats.decimal(Scalars.clamp(0.21 * spacingPixels, 3, 12), 1);
        LongPredicate isOver = poolMb -> platform.poolMb() > 0 && poolMb > Math.ceil(platform.poolMb());
        List<Html> marks = new ArrayList<>();
        for (Dot dot : dots) {
            marks.add(Html.of(
                    "<circle class=\"need%s%s\" cx=\"%s\" cy=\"%s\" r=\"%s\"><title>%s</title></circle>\n",
                    (dot.poolMb - leastMb) / bandMb,
                    isOver.test(dot.poolMb) ? " over" : "",
                    across(dot.eye),
                    down(dot.eye),
                    radius,
                    poolSize(dot.poolMb)));
        }
        List<ProfileResult.WorstView> worst = platform.result().worstPlaces();
        for (int index = worst.size() - 1; index >= 0; index--) {
            marks.add(pin(index, worst.get(index).view().eye()));
        }
        List<Html> legend = new ArrayList<>();
        for (long from = leastMb; from <= mostMb; from += bandMb) {
            legend.add(key(
                    "need" + (from - leastMb) / bandMb, (bandMb == 1 ? "" : from + "–") + poolSize(from + bandMb - 1)));
        }
        if (isOver.test(mostMb)) {
            legend.add(key("over", "over " + poolSize(platform.poolMb())));
        }
        return Html.of(
                "<figure class=\"map\"><svg role=\"img\" aria-label=\"%s\" viewBox=\"0 0 %s %s\"><use href=\"#plan\"/>\n%s</svg><figcaption>%s</figcaption></figure>\n",
                "The pool that each place needs on " + platform.name(), width, height, marks, legend);
    }

    /** Returns the places with the neediest last, so that it is drawn on top. A dense survey is thinned evenly. */
    private static List<Dot> dots(ViewPrices prices) {
        Map<Integer, Dot> byPlace = new TreeMap<>();
        for (int index = 0; index < prices.views().size(); index++) {
            WeightedView each = prices.views().get(index);
            if (each.weight() > 0) {
                byPlace.merge(
                        each.view().place(),
                        new Dot(each.view().eye(), prices.poolMbOf(index)),
                        (one, other) -> other.poolMb > one.poolMb ? other : one);
            }
        }
        List<Dot> all = byPlace.values().stream()
                .sorted(Comparator.comparingLong(Dot::poolMb))
                .toList();
        int stride = all.size() / MOST_DOTS + 1;
        return IntStream.range(0, all.size())
                .filter(index -> (all.size() - 1 - index) % stride == 0)
                .mapToObj(all::get)
                .toList();
    }

    /** Marks one of the worst places with its letter, and a tip that points where it looks. */
    private Html pin(int index, SurveyView.Eye eye) {
        return Html.of(
                "<g transform=\"translate(%s %s)\"><g class=\"pin\"><path transform=\"rotate(%s)\" d=\"M-9 -9L0 -26L9 -9Z\"/><circle r=\"13\"/><text dy=\"6\">%s</text></g></g>\n",
                across(eye), down(eye), Formats.decimal(Math.toDegrees(eye.yawRadians()), 0), Formats.letter(index));
    }

    private static Html key(String style, String meaning) {
        return Html.of(
                "<span><svg width=\"14\" height=\"14\" aria-hidden=\"true\"><circle class=\"key %s\" cx=\"7\" cy=\"9\" r=\"6\"/></svg>%s</span>",
                style, meaning);
    }

    private String across(SurveyView.Eye eye) {
        return Formats.decimal((eye.x() - plan.minX()) / plan.unitsPerPixel(), 0);
    }

    private String down(SurveyView.Eye eye) {
        return Formats.decimal((eye.z() - plan.minZ()) / plan.unitsPerPixel(), 0);
    }
}
