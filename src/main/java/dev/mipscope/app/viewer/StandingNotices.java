package dev.mipscope.app.viewer;

import dev.mipscope.console.output.Message;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Line;
import dev.mipscope.console.text.Style;
import dev.mipscope.diagnostics.shared.PoolAdvice;
import dev.mipscope.overlay.Notices;
import dev.mipscope.runtime.Engine;
import dev.mipscope.streaming.StatusReader;
import dev.mipscope.streaming.status.StreamingStats;

/** Keeps a line in the window for as long as the pool is over budget, or a saved ini file is bad. */
final class StandingNotices {
    private static final double REFRESH_SECONDS = 0.25;

    private final Engine engine;
    private final Notices notices;
    private double dueSeconds;

    StandingNotices(Engine engine, Notices notices) {
        this.engine = engine;
        this.notices = notices;
    }

    void update(double seconds) {
        if (seconds >= dueSeconds) {
            dueSeconds = seconds + REFRESH_SECONDS;
            notices.setStanding(
                    "settings",
                    engine.savedSettingsFault()
                            .map(fault -> new Message.Log(Message.Level.ERROR, fault)
                                    .lines()
                                    .get(0))
                            .orElse(Line.EMPTY));
            notices.setStanding("budget", overBudget());
        }
    }

    /**
     * Returns the notice that the pool is over budget. If everything fits, it returns an empty line and makes no
     * garbage.
     */
    Line overBudget() {
        StatusReader status = engine.streamer().status();
        if (status.overBudgetBytes() == 0) {
            return Line.EMPTY;
        }
        StreamingStats stats = status.stats();
        String cure = stats.refusedBytes() > 0
                ? "The GPU has less than PoolSize."
                : "PoolSize=" + PoolAdvice.poolMbFor(stats.demandBytes(), engine.config()) + " would fit.";
        boolean seenFits = status.sharpness()
                .filter(sharp -> sharp.visibleOverBudgetBytes() == 0)
                .isPresent();
        return Line.of(
                Style.WARNING.of("Over budget by " + Formats.megabytes(stats.overBudgetBytes())),
                seenFits ? ", though what is seen fits. " : ". ",
                cure);
    }
}
