package dev.mipscope.diagnostics.pool;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.console.text.Line;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class GraphTest {
    @Test
    void theScaleHoldsTheLimitAndEachCharacterIsTheMostOfTwoSteps() {
        Graph graph = new Graph(
                "Demand", "MB", 5, List.of(0.0, 0.0, 30.0, 10.0, 5.0, 10.0), Collections.nCopies(6, 56.0), false);

        assertThat(graph.forTerminal())
                .extracting(Line::text)
                .containsExactly("  Demand          5.00 MB  peak 30.00, limit 56, scale 0 to 60", "  ▁▄▂");
    }

    @Test
    void aHitchDoesNotFlattenTheFrameTimes() {
        List<Double> times = List.of(900.0, 16.0, 16.0, 17.0, 16.0);
        Graph graph = new Graph("Frame time", "ms", 16, times, Collections.nCopies(5, 0.0), true);

        assertThat(graph.top()).isEqualTo(80);
        assertThat(graph.forTerminal().get(0).text()).contains("peak 900.00");
        assertThat(graph.forTerminal().get(1).text()).isEqualTo("  ▇▂▂");
    }
}
