package dev.mipscope.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.bench.Benchmark;
import dev.mipscope.bench.Rounds;
import dev.mipscope.bench.Row;
import dev.mipscope.bench.Row.Target;
import dev.mipscope.bench.Samples;
import java.util.List;
import org.junit.jupiter.api.Test;

class TableTest {
    public static final class Sound implements Benchmark {
        @Override
        public List<Row> run(Folders folders) {
            return List.of(
                    new Row("a", "b", Target.atLeast(2, "x"), List.of(9.0, 1.0, 2.5, 1.2345), "c|d"),
                    new Row("e", "f", Target.atMost(5, "%"), List.of(5.0), "g"),
                    new Row("h", "i", Target.atMost(5, "%"), List.of(), "no data"));
        }
    }

    public static final class Throwing implements Benchmark {
        @Override
        public List<Row> run(Folders folders) {
            throw new IllegalStateException("the sides\ndiffer");
        }
    }

    public static final class Crashing implements Benchmark {
        @Override
        public List<Row> run(Folders folders) {
            Runtime.getRuntime().halt(7);
            return List.of();
        }
    }

    @Test
    void aRowIsJudgedByItsMedian() throws Exception {
        assertThat(rowsOf(Sound.class))
                .containsExactly(
                        "| a | b | at least 2x | 1.87x (1 to 9, 4 rounds) | c\\|d | MISS |",
                        "| e | f | at most 5% | 5% (1 round) | g | met |",
                        "| h | i | at most 5% |  | no data | not measured |");
    }

    @Test
    void aBenchmarkThatFailsBecomesARow() throws Exception {
        assertThat(rowsOf(Throwing.class)).containsExactly("| about |  |  |  | the sides differ | FAILED |");
        assertThat(rowsOf(Crashing.class)).containsExactly("| about |  |  |  | Its JVM ended with status 7 | FAILED |");
    }

    @Test
    void theSidesTakeTurnsToGoFirstAndTheWarmUpIsDropped() throws Exception {
        int[] calls = {0};

        List<Samples> sides = Rounds.alternate(1, 2, () -> calls[0]++, () -> calls[0]++);

        assertThat(sides.get(0).values()).containsExactly(3.0, 4.0);
        assertThat(sides.get(1).values()).containsExactly(2.0, 5.0);
        assertThat(sides.get(0).over(sides.get(1))).containsExactly(1.5, 0.8);
    }

    private static List<String> rowsOf(Class<? extends Benchmark> type) throws Exception {
        ResultTable table = new ResultTable();
        Fork.run(new Catalog.Entry("name", "about", type), "").addTo(table, "about");
        return table.toString().lines().skip(2).toList();
    }
}
