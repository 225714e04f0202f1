package dev.mipscope.diagnostics.survey;

import dev.mipscope.base.ShortLists;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.shared.PanelCells;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The answer of Survey: the table of platforms, their worst places, and what is unknown. */
public final class SurveyAnswer {
    private static final int MOST_NAMES = 8;

    private SurveyAnswer() {}

    public static Result of(SurveyResult survey, SurveyFile saved, Path file) {
        Text text = new Text()
                .heading("Survey of " + survey.scene())
                .row("Camera", survey.method())
                .row(
                        "Views",
                        survey.views().size() + " from " + Formats.count(survey.places(), "place") + ", and "
                                + Formats.decimal(survey.walkSeconds(), 0) + " s in motion")
                .row(
                        "Textures",
                        survey.textures().size() + ", " + Formats.megabytes(survey.sourceBytes()) + " with all mips");
        if (!saved.unseen().isEmpty()) {
            text.row("Never seen", Style.WARNING.of(someOf(saved.unseen())));
        }
        text.blank()
                .table(pools(saved))
                .blank()
                .paragraph("Each figure is a PoolSize in MB. Standing is 99% sharp at 99% of the views, and Moving also"
                        + " on average in motion. Estimate alone is Standing for an engine that counts no pixels.");
        caveats(survey, saved).forEach(text::paragraph);
        text.blank().table(worstPlaces(survey)).blank().line("Wrote " + file + ".");
        return Result.of(new JsonFields().put("file", file).putAll(SurveyJson.summary(saved)), text);
    }

    /** Returns what the window shows while its console is closed. */
    public static Line inOneLine(SurveyFile saved) {
        List<String> pools = saved.profiles().stream()
                .map(profile -> profile.recommendedPoolMb() + " MB for " + profile.name())
                .toList();
        return Line.of(Style.GOOD.of("Survey finished."), " The pool must be " + someOf(pools) + ".");
    }

    /** Returns a sentence for each kind of blur that no pool would cure, in each profile. */
    public static List<String> caveats(SurveyResult survey, SurveyFile saved) {
        return survey.profiles().stream()
                .flatMap(result -> caveats(result, saved).stream())
                .toList();
    }

    private static List<String> caveats(ProfileResult result, SurveyFile saved) {
        List<String> caveats = new ArrayList<>();
        String name = result.profile().name();
        double reached = result.prices().estimateReachesPercent();
        if (reached < ViewPrices.COVERED_PERCENT) {
            caveats.add("In " + name + ", the estimate alone is below 99% in any pool at "
                    + Formats.decimal(100 - reached, 0) + "% of the views. Its figure comes within a point of"
                    + " its best there.");
        }
        long capped = saved.textures().stream()
                .map(texture -> texture.details().get(name))
                .filter(detail -> detail != null && detail.neededSize() > detail.allowedSize())
                .count();
        if (capped > 0) {
            caveats.add("In " + name + ", settings such as LODBias withhold mips that pixels read from "
                    + Formats.count(capped, "texture") + ", which no pool brings back.");
        }
        return caveats;
    }

    /** Lists the first few of some names, and counts the rest. */
    public static String someOf(List<String> names) {
        return ShortLists.of(names, MOST_NAMES);
    }

    private static Table pools(SurveyFile saved) {
        Table table = new Table()
                .left("Profile")
                .right("Picture", "Anisotropy")
                .left("Priced as")
                .right("Standing", "Moving", "Estimate alone")
                .expendable("Anisotropy", "Priced as");
        for (SurveyFile.Profile profile : saved.profiles()) {
            table.row(
                    Style.NAME.of(profile.name()),
                    profile.width() + "x" + profile.height(),
                    PanelCells.anisotropy(profile.anisotropy()),
                    profile.priceAs().orElse("cooked"),
                    Style.GOOD.of(Long.toString(profile.recommendedPoolMb())),
                    profile.movingPoolMb().isPresent() ? profile.movingPoolMb().getAsLong() : "-",
                    profile.estimateOnlyPoolMb());
        }
        return table;
    }

    private static Table worstPlaces(SurveyResult survey) {
        Table table = new Table().left("Profile").right("Pool MB").left("Worst places");
        for (ProfileResult result : survey.profiles()) {
            for (ProfileResult.WorstView worst : result.worstPlaces()) {
                table.row(
                        result.profile().name(),
                        worst.poolMb(),
                        Style.NAME.of(worst.view().camera()));
            }
        }
        return table;
    }
}
