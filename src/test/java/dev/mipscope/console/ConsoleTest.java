package dev.mipscope.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.Pending;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.Origin;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsoleTest {
    private final TestConsole test = new TestConsole();
    private final Console console = test.console;

    @Test
    void anAnswerStartsWithTheCanonicalNameTheOutcomeAndTheClock() {
        steps(3);
        assertThat(test.run("STAT arena").toString())
                .isEqualTo("{\"command\":\"Stat Arena\",\"ok\":true,\"frame\":3,\"time\":0.05,\"said\":\"arena\"}");
    }

    @ParameterizedTest
    @CsvSource({"0, 10", "3, 13", "0s, 10", "0.1s, 16", "1s, 70", "2.5s, 160", "0.11S, 17"})
    void waitAnswersOnTheExactFrameAndTheNextCommandRunsInIt(String time, int frame) {
        steps(10);
        console.submit("Wait " + time + "; Say next", Origin.SCRIPT);
        console.drain();
        steps(200);
        assertThat(test.answers())
                .extracting(answer -> answer.get("frame").asInt())
                .containsExactly(frame, frame);
    }

    @Test
    void onlyAScriptedFailureFailsTheRunAndLaterCommandsStillRun() {
        console.submit("Nonsense", Origin.TERMINAL);
        console.submit("Nonsense", Origin.WINDOW);
        console.drain();
        assertThat(console.scriptFailed()).isFalse();
        assertThat(test.run("Nonsense; Say after").get("said").asText()).isEqualTo("after");
        assertThat(console.scriptFailed()).isTrue();
    }

    @Test
    void aBugInAHandlerOrAPollBecomesAFailedAnswer() {
        Pending broken = () -> {
            throw new IllegalStateException("late");
        };
        console.registry()
                .add(
                        "Bugs",
                        Command.named("Now", "Fails").runs(args -> {
                            throw new IllegalStateException("early");
                        }),
                        Command.named("Later", "Fails").runs(args -> broken));
        test.run("Now; Later; Say alive");
        assertThat(test.outcomes())
                .containsExactly(
                        "Internal error: java.lang.IllegalStateException: early",
                        "Internal error: java.lang.IllegalStateException: late",
                        "alive");
    }

    @Test
    void cancellingEndsTheHoldDropsTheQueueAndSparesWhatIsTypedNext() {
        AtomicInteger cancels = new AtomicInteger();
        console.registry().add("Test", Command.named("Forever", "Holds").runs(args -> new Pending() {
            @Override
            public Optional<Result> poll() {
                return Optional.empty();
            }

            @Override
            public void cancel() {
                cancels.incrementAndGet();
            }
        }));
        console.submit("Forever; Say dropped", Origin.SCRIPT);
        test.step();
        assertThat(console.cancel()).isTrue();
        console.submit("Wait 1; Say kept", Origin.TERMINAL);
        steps(2);
        assertThat(test.outcomes()).containsExactly("Cancelled.", "Wait", "kept");
        assertThat(cancels).hasValue(1);
        assertThat(console.scriptFailed()).isFalse();
        assertThat(console.cancel()).isFalse();
    }

    @Test
    void aTypedQuitPassesAHoldButNotTheCommandsBeforeIt() {
        console.submit("Say first; Wait 1000; Say dropped", Origin.SCRIPT);
        console.submit("exit", Origin.WINDOW);
        test.step();
        assertThat(test.outcomes()).containsExactly("first", "Cancelled.", "Quit");
        assertThat(console.quitRequested()).isTrue();
    }

    @Test
    void aQuitLaterInTheLineWaitsItsTurnAndNothingRunsAfterIt() {
        console.submit("Wait 2; Quit; Say never", Origin.TERMINAL);
        steps(2);
        assertThat(console.quitRequested()).isFalse();
        steps(2);
        assertThat(test.outcomes()).containsExactly("Wait", "Quit");
    }

    @Test
    void itIsFinishedOnlyWhenNothingHoldsAndInputHasEnded() {
        console.inputOpened();
        assertThat(console.isFinished()).isFalse();
        console.submit("Wait 1", Origin.SCRIPT);
        console.inputEnded();
        test.step();
        assertThat(console.isFinished()).isFalse();
        test.step();
        assertThat(console.isFinished()).isTrue();
    }

    @Test
    void linesFromAnotherThreadAllLandInOneFrameWhenTheDrainAwaitsInput() throws InterruptedException {
        console.inputOpened();
        new Thread(() -> {
                    for (int i = 0; i < 200; i++) {
                        console.submit("Say " + i, Origin.SCRIPT);
                    }
                    console.inputEnded();
                })
                .start();
        console.drainAwaitingInput();
        assertThat(test.outcomes()).hasSize(200).startsWith("0", "1").endsWith("199");
    }

    @Test
    void warningsAndErrorsAreCountedButNotesAndFailedCommandsAreNot() {
        test.output.info("note");
        test.output.warning("careful");
        test.output.error("broken");
        test.run("Nonsense");
        assertThat(test.output.warningAndErrorCount()).isEqualTo(2);
    }

    private void steps(int count) {
        for (int i = 0; i < count; i++) {
            test.step();
        }
    }
}
