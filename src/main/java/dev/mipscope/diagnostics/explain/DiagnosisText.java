package dev.mipscope.diagnostics.explain;

import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.explain.SettingCauses.LimitCause;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.policy.Limit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** What InvestigateTexture prints: the verdict, then the cure, then the causes, and last the figures. */
final class DiagnosisText {
    /** The combined cure covers at most this many textures, so that its line can be read before it is typed. */
    static final int MOST_CURED_TOGETHER = 8;

    static final Comparator<TextureFacts> WORST_FIRST = Comparator.comparing(Health::of)
            .thenComparingLong(
                    facts -> -facts.status().blurryPixels() - facts.status().cappedPixels());

    private static final int MOST_USES_SHOWN = 5;
    private static final int MOST_REASONS_SHOWN = 8;

    private DiagnosisText() {}

    /** Prints one line for each texture, under the cure for them all. */
    static void brief(List<Diagnosis> diagnoses, CombinedCure together, Text text) {
        if (diagnoses.isEmpty()) {
            return;
        }
        List<Diagnosis> sorted = diagnoses.stream()
                .sorted(Comparator.comparing(Diagnosis::facts, WORST_FIRST))
                .toList();
        Diagnosis worst = sorted.get(0);
        if (sorted.size() == 1) {
            text.line(worst.health().styled(), ": ", verdict(worst));
        } else {
            long alike = sorted.stream()
                    .filter(each -> each.health() == worst.health())
                    .count();
            text.line(
                    worst.health().styled(),
                    ": " + alike + " of " + sorted.size() + " textures. ",
                    meaning(worst.health()));
        }
        long lacking = sorted.stream().filter(each -> !each.causes().isEmpty()).count();
        cure(lacking > MOST_CURED_TOGETHER ? "Cure for the worst " + MOST_CURED_TOGETHER : "Cure", together, text);
        causes(sorted.stream().flatMap(each -> each.causes().stream()).toList(), text);
        text.table(table(sorted)).line(Style.DIM.of("Name one texture, or add -all, for the figures and other cures."));
    }

    private static Table table(List<Diagnosis> diagnoses) {
        // The label of a name that is only a number or a hash already gives one slot, so the column of slots is left
        // out if it would only repeat the labels.
        boolean showsSlots = diagnoses.stream()
                .anyMatch(each -> each.label().equals(each.facts().status().name())
                        || each.facts().slots().size() > 1);
        Table table =
                new Table().left("Texture", "Verdict").right("Has", "Needs").left("Limits");
        if (showsSlots) {
            table.left("Slots").expendable("Slots");
        }
        table.expendable("Verdict", "Needs");
        for (Diagnosis diagnosis : diagnoses) {
            TextureFacts facts = diagnosis.facts();
            List<Object> cells = new ArrayList<>(List.of(
                    TextureTables.name(facts.status().name(), diagnosis.label()),
                    diagnosis.health().styled(),
                    facts.residentSize(),
                    facts.neededSize(),
                    limits(diagnosis)));
            if (showsSlots) {
                cells.add(String.join(", ", facts.slots()));
            }
            table.row(cells.toArray());
        }
        return table;
    }

    /** Prints each texture with its advice and its figures. */
    static void full(List<Diagnosis> diagnoses, boolean everyUse, Text text) {
        for (int i = 0; i < diagnoses.size(); i++) {
            Diagnosis diagnosis = diagnoses.get(i);
            (i == 0 ? text : text.blank()).line(diagnosis.health().styled(), ": ", verdict(diagnosis));
            cure("Cure", diagnosis.cure(), text);
            boolean isStacked = diagnosis.causes().size() > 1;
            causes(isStacked ? diagnosis.causes() : List.of(), text);
            text.blank()
                    .paragraph((isStacked ? "Of the first limit alone: " : "")
                            + diagnosis.advice().text());
            diagnosis.advice().commands().stream()
                    .filter(command -> !diagnosis.cure().commands().contains(command))
                    .forEach(command -> text.line("    ", Style.NAME.of(command)));
            TextureDetails.describe(
                    diagnosis.facts(), diagnosis.views(), everyUse ? Integer.MAX_VALUE : MOST_USES_SHOWN, text.blank());
        }
    }

    private static void cure(String title, CombinedCure cure, Text text) {
        if (!cure.commands().isEmpty()) {
            text.line(title + ": ", Style.NAME.of(String.join("; ", cure.commands())));
        }
    }

    private static void causes(List<LimitCause> causes, Text text) {
        record Reason(Limit limit, String words) {}
        List<Reason> reasons = causes.stream()
                .map(cause -> new Reason(cause.limit(), cause.reason()))
                .distinct()
                .toList();
        reasons.stream()
                .limit(MOST_REASONS_SHOWN)
                .forEach(reason -> text.line("  ", TextureFacts.styled(reason.limit()), ": " + reason.words()));
        if (reasons.size() > MOST_REASONS_SHOWN) {
            text.line(Style.DIM.of("  and " + Formats.count(reasons.size() - MOST_REASONS_SHOWN, "more cause")));
        }
    }

    private static String limits(Diagnosis diagnosis) {
        if (diagnosis.causes().isEmpty()) {
            return diagnosis.facts().status().limit().toString();
        }
        return diagnosis.causes().stream()
                .map(cause -> cause.limit().toString())
                .collect(Collectors.joining(", "));
    }

    private static String verdict(Diagnosis diagnosis) {
        TextureFacts facts = diagnosis.facts();
        TextureStatus status = facts.status();
        String has = diagnosis.label() + " has " + facts.residentSize();
        String uncounted = status.isMeasured() ? " No pixel shows it now." : " No pixels were counted.";
        String verdict =
                switch (Health.of(facts)) {
                    case UNREADABLE -> "the file of " + diagnosis.label() + " cannot be read.";
                    case BLURRY -> has + ", and its pixels would read " + facts.neededSize() + ".";
                    case SHORT -> has + ", and its distance calls for " + facts.neededSize() + "." + uncounted;
                    case BLOCKY -> has + ", which is its whole source, but compression has visibly harmed it.";
                    case MAGNIFIED -> has + ", which is its whole source. Only a larger image would be sharper here.";
                    case SHARP -> has + ", and no pixel would read more.";
                    case SUFFICIENT -> has + ", and its distance calls for no more." + uncounted;
                };
        return status.mipsLoadedByPrediction() == 0
                ? verdict
                : verdict + " What it has above " + facts.size(status.residentMips() - status.mipsLoadedByPrediction())
                        + " was loaded because the camera was predicted to need it.";
    }

    private static String meaning(Health health) {
        return switch (health) {
            case UNREADABLE -> "Their files cannot be read.";
            case BLURRY -> "Pixels would read mips that are not resident.";
            case SHORT -> "Distance calls for mips that are not resident.";
            case BLOCKY -> "No mip is lacking, but compression has visibly harmed them.";
            case MAGNIFIED -> "Only larger images would be sharper here.";
            case SHARP -> "No pixel lacks a mip.";
            case SUFFICIENT -> "No pixels of them were counted, and distance calls for no more.";
        };
    }
}
