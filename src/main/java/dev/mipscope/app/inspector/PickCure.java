package dev.mipscope.app.inspector;

import dev.mipscope.config.Config;
import dev.mipscope.console.Console;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.output.Message;
import dev.mipscope.console.output.Origin;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks InvestigateTexture for the cure of the picked surface, which is the commands that would sharpen it, and keeps
 * that cure until a setting changes. Owned by the frame thread.
 */
final class PickCure {
    private final Console console;
    private final Supplier<Config> settings;
    private List<String> commands = List.of();

    /** The settings that were in force when {@link #commands} were found. */
    private @Nullable Config foundUnder;

    private boolean awaitsAnswer;

    PickCure(Console console, Supplier<Config> settings) {
        this.console = console;
        this.settings = settings;
        console.output().addSink(message -> {
            // Only the frame thread sends answers.
            if (message instanceof Message.Answer answer) {
                take(answer.json());
            }
        });
    }

    /** Runs InvestigateTexture on the picked surface, unless it would have to wait behind a running command. */
    void find() {
        commands = List.of();
        awaitsAnswer = console.isIdle();
        if (awaitsAnswer) {
            console.submit("InvestigateTexture", Origin.WINDOW);
        }
    }

    /**
     * Returns the cure. There is none once a setting has changed, as the PoolSize that it sets might then be smaller
     * than the present pool.
     */
    List<String> commands() {
        return settings.get().equals(foundUnder) ? commands : List.of();
    }

    void apply() {
        if (!commands().isEmpty()) {
            console.submit(String.join("; ", commands), Origin.WINDOW);
        }
        commands = List.of();
    }

    private void take(JsonFields answer) {
        if (awaitsAnswer && answer.get("cureAll") instanceof List<?> found) {
            commands = found.stream().map(String::valueOf).toList();
            foundUnder = settings.get();
        }
        awaitsAnswer = false;
    }
}
