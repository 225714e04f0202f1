package dev.mipscope.app.selftest;

import static dev.mipscope.api.TextureSampler.Filter.LINEAR;
import static dev.mipscope.api.TextureSampler.Wrap.REPEAT;
import static dev.mipscope.app.selftest.TestBench.SIDE;

import dev.mipscope.app.selftest.CheckResult.Status;
import dev.mipscope.base.Scalars;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * Compares the level of detail that the driver reads with the one that {@code feedback.glsl} counts, for footprints of
 * every slant and angle. OpenGL leaves drivers much room here, so only a level that no filter could want is a failure.
 */
record MipLevelCheck(int anisotropy) implements DriverCheck {
    private static final MipChain CHAIN = MipChain.full(TextureFormat.RGBA8, 256, 256);

    /** Each mip level of the test texture is filled with its number times this value, out of 255. */
    private static final int RED_PER_LEVEL = 30;

    /** Each footprint is drawn on a square of this many pixels a side. */
    private static final int TILE_SIDE = 4;

    private static final int TILES_IN_A_ROW = SIDE / TILE_SIDE;

    /**
     * The error, in mip levels, up to which the driver still agrees with the count. Hardware only approximates lengths
     * and logarithms.
     */
    private static final double MOST_ERROR = 0.5;

    private static final double MOST_MEAN_ERROR = 0.25;

    /** For one footprint, the level of detail that the driver read and the one that {@code feedback.glsl} counted. */
    private record Reading(Footprint footprint, double read, double counted) {}

    /** Another formula by which some drivers choose the level of detail, which is the log2 of {@code texels}. */
    private record OtherRule(String description, ToDoubleFunction<Footprint> texels) {}

    @Override
    public String name() {
        return anisotropy == 1 ? "Mip level" : "Mip level at " + anisotropy + "x";
    }

    @Override
    public CheckResult run(TestBench bench) throws OutOfDeviceMemoryException {
        int most = bench.gpu.device().caps().maxAnisotropy();
        if (anisotropy > most) {
            return CheckResult.skipped(
                    most == 1 ? "the driver has no anisotropic filtering" : "the driver stops at " + most + "x");
        }
        List<Reading> readings = read(bench);
        DoubleSummaryStatistics errors = readings.stream()
                .mapToDouble(each -> each.read() - each.counted())
                .summaryStatistics();
        double finer = Math.max(0, -errors.getMin());
        double coarser = Math.max(0, errors.getMax());
        JsonFields figures = new JsonFields()
                .put("mostFinerLevels", finer)
                .put("mostCoarserLevels", coarser)
                .put("meanLevels", errors.getAverage());
        String range = "reads from " + Formats.decimal(finer, 2) + " levels finer to " + Formats.decimal(coarser, 2)
                + " coarser than counted";
        if (!readings.stream().allMatch(this::isPlausible)) {
            return new CheckResult(Status.FAILED, range + ", which no filter explains", figures);
        }
        if (Math.max(finer, coarser) <= MOST_ERROR && Math.abs(errors.getAverage()) <= MOST_MEAN_ERROR) {
            return new CheckResult(Status.PASSED, range, figures);
        }
        return new CheckResult(Status.DIFFERS, range + "." + otherRule(readings) + consequence(errors), figures);
    }

    /** Every filter reads within a level of the footprint's axes, and only an anisotropic one goes by the minor axis. */
    private boolean isPlausible(Reading reading) {
        Footprint footprint = reading.footprint();
        double finest = Scalars.fastLog2(anisotropy == 1 ? footprint.longerStep() : footprint.minorTexels());
        return reading.read() >= finest - 1 && reading.read() <= Scalars.fastLog2(footprint.majorTexels()) + 1;
    }

    /** Returns a sentence that names the rule that the driver does follow, if it is a known one. */
    private String otherRule(List<Reading> readings) {
        List<OtherRule> rules = List.of(
                new OtherRule("It ignores anisotropy.", Footprint::longerStep),
                new OtherRule(
                        "It goes by the shorter step, not the minor axis.",
                        each -> Math.max(each.shorterStep(), each.longerStep() / anisotropy)),
                new OtherRule(
                        "It goes by the shorter step, always as for 16x, and rounds down, as old llvmpipe does.",
                        each -> Math.pow(
                                2, Math.floor(Scalars.fastLog2(Math.max(each.shorterStep(), each.longerStep() / 16))))),
                new OtherRule(
                        "It goes by the footprint's area over its longer step.",
                        each -> Math.max(
                                each.majorTexels() * each.minorTexels() / each.longerStep(),
                                each.longerStep() / anisotropy)),
                new OtherRule("It always filters as for 16x.", Footprint::minorTexels));
        return rules.stream()
                .filter(rule -> anisotropy > 1 && meanDistance(readings, rule) <= MOST_MEAN_ERROR)
                .min(Comparator.comparingDouble(rule -> meanDistance(readings, rule)))
                .map(rule -> " " + rule.description())
                .orElse("");
    }

    private static String consequence(DoubleSummaryStatistics errors) {
        return errors.getMin() < -MOST_ERROR
                ? " Pixels that count as sharp may lack a mip that this driver would read."
                : " Pictures from this driver need less of the pool than the figures say.";
    }

    private static double meanDistance(List<Reading> readings, OtherRule rule) {
        return readings.stream()
                .mapToDouble(each ->
                        Math.abs(each.read() - Scalars.fastLog2(rule.texels().applyAsDouble(each.footprint()))))
                .average()
                .orElseThrow();
    }

    private List<Reading> read(TestBench bench) throws OutOfDeviceMemoryException {
        Random random = new Random(1);
        List<Footprint> footprints = Stream.generate(() -> Footprint.random(random))
                .limit(TILES_IN_A_ROW * TILES_IN_A_ROW)
                .toList();
        Descriptor view = bench.view(bench.texture(CHAIN, /* srgb= */ false, levelsAsColours()));
        Descriptor sampler =
                bench.gpu.sampler(new SamplerDesc(LINEAR, LINEAR, LINEAR, REPEAT, REPEAT, anisotropy, false));
        int[] words = bench.draw(bench.fullScreenPipeline("levels.frag"), () -> {
            bench.list.setConstants(0, constants(footprints));
            bench.list.setTexture(0, view, sampler);
            bench.list.draw(0, 3);
        });
        List<Reading> readings = new ArrayList<>();
        for (int tile = 0; tile < footprints.size(); tile++) {
            int pixel = TILE_SIDE * (tile / TILES_IN_A_ROW * SIDE + tile % TILES_IN_A_ROW);
            readings.add(new Reading(
                    footprints.get(tile),
                    Float.intBitsToFloat(words[2 * pixel]),
                    Float.intBitsToFloat(words[2 * pixel + 1])));
        }
        return readings;
    }

    /** Lays out the uniform block of {@code levels.frag}. */
    private float[] constants(List<Footprint> footprints) {
        float[] head = {CHAIN.width(), CHAIN.height(), anisotropy, 0, RED_PER_LEVEL / 255f, 0, 0, 0};
        float[] constants = Arrays.copyOf(head, head.length + 4 * footprints.size());
        int at = head.length;
        for (Footprint footprint : footprints) {
            for (double texels : footprint.steps()) {
                constants[at++] = (float) (texels / CHAIN.width());
            }
        }
        return constants;
    }

    /** Returns a chain in which each level is one grey, so that a filtered read tells its level of detail. */
    private static byte[] levelsAsColours() {
        byte[] bytes = new byte[(int) CHAIN.sizeBytes()];
        for (int level = 0; level < CHAIN.mipCount(); level++) {
            Arrays.fill(bytes, (int) CHAIN.levelOffsetBytes(level), bytes.length, (byte) (level * RED_PER_LEVEL));
        }
        return bytes;
    }
}
