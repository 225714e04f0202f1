package dev.mipscope.streaming.status;

/**
 * How sharp the picture is, and has been since the start or the last reset.
 *
 * @param exact whether the latest count was of every pixel
 * @param pixels the textured pixels of that count
 * @param percent the percentage of textured pixels that are sharp now
 * @param meanPercent the mean over the time that frames have been shown
 * @param sourcePercent as {@code percent}, but a mip that the settings do not allow counts as missing
 * @param neededBytes the least storage that makes every pixel sharp, with all tails and non-streaming textures
 * @param visibleOverBudgetBytes how far the wanted part of {@code neededBytes} and the forced textures exceed the pool
 *     less its margin
 */
public record SharpnessStats(
        boolean exact,
        long pixels,
        double percent,
        double minPercent,
        double meanPercent,
        double sourcePercent,
        double minSourcePercent,
        double meanSourcePercent,
        long neededBytes,
        long visibleOverBudgetBytes) {}
