package dev.mipscope.overlay;

import dev.mipscope.console.command.Candidate;
import dev.mipscope.console.command.Completion;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Text;
import java.util.List;

/** The completion candidates that Tab listed, and the one that further presses have selected. */
final class CompletionMenu {
    /** The rows in view; {@code selectedRow} is -1 before any is chosen. */
    record Page(List<Line> rows, int selectedRow) {}

    private final Completion completion;
    private int selected = -1;

    CompletionMenu(Completion completion) {
        this.completion = completion;
    }

    /** Inserts the next candidate, or the previous one if {@code step} is -1, wrapping at either end. */
    void cycle(InputLine input, int step) {
        selected = Math.floorMod(
                Math.max(-1, selected + step), completion.candidates().size());
        Candidate candidate = completion.candidates().get(selected);
        input.deleteTo(completion.start());
        input.insert(completion.spell(candidate.value(), candidate.endsWord()));
    }

    /**
     * Returns at most {@code maxRows} rows. If not all candidates fit, the last row says which are shown, such as "1 to
     * 8 of 20". At least one candidate comes before it, even if {@code maxRows} is 1.
     */
    Page page(int maxRows) {
        List<Candidate> all = completion.candidates();
        int perPage = all.size() <= maxRows ? all.size() : Math.max(1, maxRows - 1);
        int first = Math.max(0, selected) / perPage * perPage;
        int end = Math.min(all.size(), first + perPage);
        Text text = new Text();
        all.subList(first, end).forEach(one -> text.row(Style.NAME.of(one.value()), Style.DIM.of(one.description())));
        if (perPage < all.size()) {
            text.line(Style.DIM.of("  " + (first + 1) + " to " + end + " of " + all.size()));
        }
        return new Page(text.lines(), selected - first);
    }
}
