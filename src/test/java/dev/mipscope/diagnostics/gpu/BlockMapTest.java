package dev.mipscope.diagnostics.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.console.text.Line;
import dev.mipscope.gpu.arena.ArenaRange;
import java.util.List;
import org.junit.jupiter.api.Test;

class BlockMapTest {
    @Test
    void theBlockMapShowsEachCellByWhatItHolds() {
        List<Line> lines = BlockMap.lines(
                List.of(new ArenaRange(0, 25, true), new ArenaRange(40, 10, false), new ArenaRange(1919, 1, true)),
                1920);
        assertThat(lines.get(0).text()).isEqualTo("  ██▒░▓" + "░".repeat(43));
        assertThat(lines.get(3).text()).isEqualTo("  " + "░".repeat(47) + "▒");
    }
}
