package dev.mipscope.console.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.console.output.JsonFields;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void tableColumnsLineUpByDisplayWidth() {
        Table table = new Table()
                .left("Name")
                .right("MB")
                .row("壁", 100)
                .row("floor", 2.5)
                .total("All", 102.5);
        assertThat(table.lines())
                .extracting(Line::text)
                .containsExactly("Name      MB", "壁       100", "floor    2.5", "────────────", "All    102.5");
    }

    @Test
    void csvKeepsNumbersAndMakesFormulasText() throws IOException {
        StringBuilder csv = new StringBuilder();
        new Table()
                .left("Name")
                .right("Bias")
                .row("=1+1", -2)
                .row("a,\"b\"", "-")
                .row("-a1", "@x")
                .writeCsv(csv);
        assertThat(csv).hasToString("Name,Bias\r\n'=1+1,-2\r\n\"a,\"\"b\"\"\",-\r\n'-a1,'@x\r\n");
    }

    @Test
    void rowValuesLineUpAndABarStaysInItsWidth() {
        Text text = new Text()
                .heading("Pool")
                .row("Used", Line.bar(0.25, 4, Style.GOOD))
                .row("Over Budget", Line.bar(7, 4, Style.ERROR));
        assertThat(text.lines())
                .extracting(Line::text)
                .containsExactly("Pool", "  Used         █░░░", "  Over Budget  ████");
    }

    @Test
    void controlCharactersAreSpelledOutInTextAndJson() {
        String name = "a\033[2J\u009b\n";
        assertThat(Line.of(name).text()).isEqualTo("a\\u001b[2J\\u009b\\u000a");
        assertThat(new JsonFields().put("name", name).toJson()).isEqualTo("{\"name\":\"a\\u001B[2J\\u009b\\n\"}");
    }

    @Test
    void jsonNumbersAreTidyExactOrNull() {
        JsonFields fields = new JsonFields()
                .put("z", Arrays.asList(0.04f, 0.1 + 0.2, 3.0, -0.0, 5_368_709_120L, Double.NaN, 1 / 0f, null))
                .put("a", new JsonFields().put("on", true).put("style", Style.DIM));
        assertThat(fields.toJson())
                .isEqualTo("{\"z\":[0.04,0.3,3,0,5368709120,null,null,null],\"a\":{\"on\":true,\"style\":\"DIM\"}}");
    }
}
