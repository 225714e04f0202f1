package dev.mipscope.diagnostics.explain;

import dev.mipscope.config.Config;
import dev.mipscope.streaming.Forecast;
import dev.mipscope.streaming.Forecaster;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.Streamer;
import dev.mipscope.streaming.WhatIf;
import dev.mipscope.streaming.policy.TexturePolicy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Forecasts the effect of cures before they are advised. An instance lasts for one command, and caches its forecasts,
 * since textures often share cures.
 */
final class CureTrials {
    /**
     * The most journal entries that all the forecasts of one command may replay between them. It keeps an investigation
     * of thousands of textures in a large level to about a second.
     */
    private static final long MOST_JOURNAL_ENTRIES = 2_000_000;

    /** A command may always make this many forecasts, however large the level. */
    private static final int LEAST_FORECASTS = 24;

    /** A command that can be advised, and what it would change. */
    record Cure(String line, UnaryOperator<WhatIf> effect) {}

    private final Streamer streamer;
    private final Config config;
    private final Map<List<String>, Forecast> forecasts = new HashMap<>();
    private @Nullable Forecaster forecaster;

    CureTrials(Streamer streamer, Config config) {
        this.streamer = streamer;
        this.config = config;
    }

    Config config() {
        return config;
    }

    /** Returns the forecast with nothing changed. */
    Forecast baseline() {
        return after(List.of());
    }

    Forecast after(List<Cure> cures) {
        return forecasts.computeIfAbsent(cures.stream().map(Cure::line).toList(), lines -> {
            forecaster = forecaster == null ? streamer.forecaster() : forecaster;
            return forecaster.forecast(whatIf(cures));
        });
    }

    /** Returns a texture's settings after some cures. This needs no forecast. */
    TexturePolicy policyAfter(List<Cure> cures, ManagedTexture texture) {
        return cures.isEmpty()
                ? texture.policy()
                : streamer.inventory().policyUnder(whatIf(cures).config(), texture);
    }

    private WhatIf whatIf(List<Cure> cures) {
        WhatIf whatIf = WhatIf.unchanged(config);
        for (Cure cure : cures) {
            whatIf = cure.effect().apply(whatIf);
        }
        return whatIf;
    }

    /** Returns whether this command has used up its forecasts, so that further textures go without cures. */
    boolean isExhausted() {
        return forecaster != null
                && forecasts.size() >= Math.max(LEAST_FORECASTS, MOST_JOURNAL_ENTRIES / (forecaster.journalSize() + 1));
    }
}
