package dev.mipscope.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.Transcript;
import dev.mipscope.testing.WorkingFolder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds {@code docs/reference/counters.md} to what the {@code Stat} commands answer. */
class CountersTest {
    private static final List<String> FIELDS_OF_EVERY_ANSWER = List.of("command", "ok", "frame", "time");

    private final Page page = Page.read(Path.of("docs/reference/counters.md"));

    @WorkingFolder
    Path folder;

    @Test
    void eachGroupHasASectionThatNamesEachOfItsFieldsOnce() {
        List<String> groups = run().args("--json")
                .exec("Help Stat")
                .succeed()
                .answer("Help")
                .get("commands")
                .valueStream()
                .map(command -> command.get("name").asText())
                .filter(name -> !name.equals("Stat None"))
                .toList();
        assertThat(groups()).containsExactlyInAnyOrderElementsOf(groups);

        Transcript run =
                run().args("--json").exec(groups.toArray(String[]::new)).succeed();

        for (String group : groups) {
            Set<String> fields = new HashSet<>();
            collectFields(run.answer(group), fields);
            fields.removeAll(FIELDS_OF_EVERY_ANSWER);
            assertThat(Page.find("`(\\w+)`", String.join(" ", column(group, 2))))
                    .as(group)
                    .containsExactlyInAnyOrderElementsOf(fields);
        }
    }

    @Test
    void everyRowThatIsPrintedIsExplained() {
        // The others print a picture or a sentence. The pool is too small, so that the rows about that are there.
        List<String> groups = groups().stream()
                .filter(group -> !group.matches("Stat (Graphs|Pool|Cache)"))
                .toList();
        List<String> answers = Arrays.asList(run().set("PoolSize=0.02")
                .exec(String.join("; Caption NEXT; ", groups))
                .succeed()
                .out()
                .split("NEXT", -1));

        for (int i = 0; i < groups.size(); i++) {
            List<String> labels = column(groups.get(i), 1).stream()
                    .flatMap(cell -> Arrays.stream(cell.strip().split(", ")))
                    .toList();
            assertThat(Page.find("(?m)^ {2,4}(\\p{Alpha}.*?)  ", answers.get(i)))
                    .as(groups.get(i))
                    .isNotEmpty()
                    .isSubsetOf(labels);
        }
    }

    private AppRun run() {
        Path image = TestImages.png(folder.resolve("a.png"), 512, 512, (x, y) -> -1);
        return AppRun.in(folder).args(image, "--device", "offscreen", "--fixed-step", "--size", "256x256");
    }

    private List<String> groups() {
        return Page.find("(?m)^## (.+)$", page.text());
    }

    private List<String> column(String group, int number) {
        return page.section(group)
                .lines()
                .filter(line -> line.startsWith("|"))
                .map(row -> row.split("\\|", -1)[number])
                .toList();
    }

    /** At any depth. A capitalised key is a name, such as a stream type's. */
    private static void collectFields(JsonNode node, Set<String> fields) {
        node.propertyStream()
                .filter(field -> Character.isLowerCase(field.getKey().charAt(0)))
                .forEach(field -> fields.add(field.getKey()));
        node.forEach(child -> collectFields(child, fields));
    }
}
