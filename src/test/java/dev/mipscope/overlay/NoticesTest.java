package dev.mipscope.overlay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.console.output.Output;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NoticesTest {
    private final Output output = new Output();
    private final Notices notices = new Notices();

    @BeforeEach
    void listen() {
        output.addSink(notices::take);
    }

    @Test
    void aNoticeLastsSevenSecondsFromTheFirstFrameThatShowsIt() {
        output.notice("The survey has finished.");
        output.info("Not for the window.");

        assertThat(shown(100, false)).containsExactly("The survey has finished.");
        assertThat(shown(106.9, true)).containsExactly("The survey has finished.");
        assertThat(shown(107.1, false)).isEmpty();
        assertThat(output.warningAndErrorCount()).isZero();
    }

    @Test
    void theLatestFaultsShowUnlessTheConsoleShowsThem() {
        for (String text : List.of("a", "b", "c", "d", "d")) {
            output.warning(text + "\nmore");
        }

        assertThat(shown(0, false)).containsExactly("Warning: b", "Warning: c", "Warning: d");
        assertThat(shown(1, true)).isEmpty();
        assertThat(shown(2, false)).isEmpty();
    }

    @Test
    void aStandingNoticeStaysUntilItIsClearedAndIsNotRepeatedByItsError() {
        output.error("bad ini");
        notices.setStanding("settings", Line.of(Style.ERROR.of("Error: bad ini")));

        assertThat(shown(0, false)).containsExactly("Error: bad ini");
        assertThat(shown(1000, false)).containsExactly("Error: bad ini");
        notices.setStanding("settings", Line.EMPTY);
        assertThat(shown(1001, false)).isEmpty();
    }

    @Test
    void progressShowsUntilItsJobEnds() {
        output.progress("Cooking", 1, 4);
        assertThat(shown(0, false)).containsExactly("Cooking " + "█".repeat(5) + "░".repeat(15) + " 1/4");
        output.progress("Cooking", 4, 4);
        assertThat(shown(0, false)).isEmpty();
    }

    private List<String> shown(double seconds, boolean consoleIsOpen) {
        return notices.lines(seconds, consoleIsOpen).stream().map(Line::text).toList();
    }
}
