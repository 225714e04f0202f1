package dev.mipscope.console;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Origin;
import dev.mipscope.console.output.Output;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A console on a hand-turned clock, with a few commands of each shape, that keeps what it says. */
public final class TestConsole {
    private static final ObjectMapper JSON = new ObjectMapper();

    public final Output output = new Output();
    public final List<Message> messages = new CopyOnWriteArrayList<>();
    public final Console console;

    private long frame;
    private double seconds;

    public TestConsole() {
        console = new Console(output, () -> frame, () -> seconds);
        output.addSink(messages::add);
        Param name = Param.word("NAME", "A texture")
                .completing(() -> List.of("Lion Head", "Lion Tail", "brick_wall", "brick_floor"));
        console.registry()
                .add(
                        "Test",
                        Command.named("Say", "Repeats its words")
                                .required(Param.rest("TEXT", "Anything"))
                                .runs(args -> said(args.text("TEXT"))),
                        Command.named("Stat Arena", "Arena use").runs(args -> said("arena")),
                        Command.named("Stat Streaming", "Pool use").runs(args -> said("streaming")),
                        Command.named("Look", "Looks at a texture")
                                .optional(name)
                                .option("-at", "A pixel", Param.integer("X", "", 0, 99), Param.integer("Y", "", 0, 99))
                                .option("-sort", "Orders it", Param.choice("ORDER", "", "Size", "Name"))
                                .runs(args -> said(args.optionalText("NAME").orElse("all")
                                        + (args.has("-at") ? "@" + args.integer("X") + "," + args.integer("Y") : "")
                                        + args.optionalText("ORDER")
                                                .map(order -> " by " + order)
                                                .orElse(""))),
                        Command.named("Move", "Moves")
                                .optional(Param.number("x", "Where"), Param.number("y", "Where"))
                                .optional(Param.number("fov", "Degrees", 1, 179))
                                .runs(args -> said(args.number("x", 0) + " " + args.number("y", 0) + " "
                                        + args.number("fov", 60))));
    }

    /** Moves on by 1/60 s, summed as a frame loop would, and drains. */
    public void step() {
        frame++;
        seconds += 1.0 / 60;
        console.drain();
    }

    /** Runs a scripted line in the current frame, and returns the latest answer. */
    public JsonNode run(String line) {
        console.submit(line, Origin.SCRIPT);
        console.drain();
        List<JsonNode> answers = answers();
        return answers.get(answers.size() - 1);
    }

    public List<JsonNode> answers() {
        return messages.stream()
                .filter(Message.Answer.class::isInstance)
                .map(answer -> parse(((Message.Answer) answer).json().toJson()))
                .toList();
    }

    /** For each answer, its error, what it said, or else the command's name. */
    public List<String> outcomes() {
        return answers().stream().map(TestConsole::outcome).toList();
    }

    public static String outcome(JsonNode answer) {
        return answer.path("error")
                .asText(answer.path("said").asText(answer.get("command").asText()));
    }

    private static Result said(String text) {
        return Result.line(new JsonFields().put("said", text), "<", text, ">");
    }

    private static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
