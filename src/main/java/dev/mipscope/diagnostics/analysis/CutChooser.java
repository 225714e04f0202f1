package dev.mipscope.diagnostics.analysis;

import dev.mipscope.diagnostics.analysis.DemandPeaks.Peak;
import dev.mipscope.diagnostics.analysis.PixelNeeds.Material;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/**
 * Chooses cuts, which withhold the largest mips of textures, so that every peak of demand fits the pool. The choice is
 * greedy. It repeatedly takes the step that blurs the least for each byte of excess that it removes, and at the end it
 * undoes the cuts that later steps made needless. A pixel is blurry as soon as one of its textures is, so a step may
 * also cut all the textures of a material together.
 */
public final class CutChooser {
    /**
     * A texture that is shared by more materials than this, such as an atlas, is only ever cut on its own. That keeps
     * the work linear.
     */
    private static final int MOST_SHARERS = 8;

    /** The chosen cuts. {@code peakBytes} is the largest demand left, which exceeds the room if no cuts are enough. */
    record Choice(List<TextureCut> cuts, long peakBytes) {}

    /** How a pixel's loss of mips is scored. */
    enum Harm {
        /** Any loss counts the same, as it does for sharpness. This leaves the most pixels sharp. */
        BLURRY_OR_NOT,

        /** A loss counts by how much wider the blur gets. This spreads mild cuts, instead of ruining a few materials. */
        BLUR_WIDTH;

        double of(int lostMips) {
            return lostMips <= 0 ? 0 : this == BLURRY_OR_NOT ? 1 : (1 << lostMips) - 1;
        }
    }

    /** A step, by its index, with the bytes of excess that it would remove and the blur that it would add per byte. */
    private record PricedStep(int step, double blurPerByte, long bytes) {}

    private static final Comparator<PricedStep> BEST_FIRST = Comparator.comparingDouble(PricedStep::blurPerByte)
            .thenComparing(Comparator.comparingLong(PricedStep::bytes).reversed())
            .thenComparingInt(PricedStep::step);

    private final List<TracedTexture> textures;
    private final List<Peak> peaks;
    private final PixelNeeds needs;
    private final Harm harm;

    /** The pool less its margin, which every peak must fit in. */
    private final long roomBytes;

    /** For each peak, how far its demand under the present caps exceeds the room. It is negative if the peak fits. */
    private final long[] excessBytes;

    /** The most mips that each texture may have. This and the next three are indexed by {@link TracedTexture#index}. */
    private final int[] caps;

    /** The fewest mips that a cut may leave each texture. */
    private final int[] leastMips;

    private final List<List<Material>> materialsOf = new ArrayList<>();

    /** For each texture, the indices of the {@link #steps} that cut it. */
    private final List<List<Integer>> stepsOf = new ArrayList<>();

    /** Each step takes one more mip from some textures: from a single one, or from all those of a material. */
    private final List<List<TracedTexture>> steps = new ArrayList<>();

    private final PriorityQueue<PricedStep> queue = new PriorityQueue<>(BEST_FIRST);

    private CutChooser(
            List<TracedTexture> textures,
            PixelNeeds needs,
            Harm harm,
            List<Peak> peaks,
            ToIntFunction<TracedTexture> least,
            long roomBytes) {
        this.peaks = peaks;
        this.roomBytes = roomBytes;
        this.textures = textures;
        this.needs = needs;
        this.harm = harm;
        caps = textures.stream().mapToInt(texture -> texture.mostWantedMips).toArray();
        leastMips = textures.stream().mapToInt(least).toArray();
        excessBytes =
                peaks.stream().mapToLong(peak -> demandBytes(peak) - roomBytes).toArray();
    }

    /**
     * Chooses cuts with which every peak fits in {@code roomBytes}, and which leave each texture its {@code leastMips}.
     */
    static Choice choose(
            List<TracedTexture> textures,
            PixelNeeds needs,
            Harm harm,
            List<Peak> peaks,
            ToIntFunction<TracedTexture> leastMips,
            long roomBytes) {
        CutChooser chooser = new CutChooser(textures, needs, harm, peaks, leastMips, roomBytes);
        chooser.listSteps();
        List<TracedTexture> order = chooser.cut();
        Collections.reverse(order);
        order.forEach(chooser::giveBack);
        return chooser.choice();
    }

    private void listSteps() {
        for (TracedTexture texture : textures) {
            materialsOf.add(new ArrayList<>());
            stepsOf.add(new ArrayList<>());
            addStep(List.of(texture));
        }
        List<Material> materials = needs.materials();
        materials.forEach(material -> material.textures().stream()
                .distinct()
                .forEach(texture -> materialsOf.get(texture.index).add(material)));
        materials.stream()
                .map(this::ownTextures)
                .filter(own -> own.size() > 1)
                .distinct()
                .forEach(this::addStep);
    }

    private void addStep(List<TracedTexture> step) {
        step.forEach(texture -> stepsOf.get(texture.index).add(steps.size()));
        steps.add(step);
    }

    /** Returns the textures of a material that few other materials share. */
    private List<TracedTexture> ownTextures(Material material) {
        return material.textures().stream()
                .filter(texture -> materialsOf.get(texture.index).size() <= MOST_SHARERS)
                .distinct()
                .toList();
    }

    /** Takes the cheapest step until every peak fits, and returns the textures in the order of their first cut. */
    private List<TracedTexture> cut() {
        Set<TracedTexture> order = new LinkedHashSet<>();
        IntStream.range(0, steps.size()).forEach(this::enqueue);
        while (!queue.isEmpty() && !fits()) {
            // A price goes stale as the excess shrinks, so a step is taken only if it is still as good as the next.
            PricedStep fresh = price(queue.remove().step());
            if (fresh.bytes() == 0) {
                continue;
            }
            if (!queue.isEmpty() && BEST_FIRST.compare(fresh, queue.element()) > 0) {
                queue.add(fresh);
                continue;
            }
            List<TracedTexture> step = steps.get(fresh.step());
            setCaps(step, step.stream().mapToInt(this::nextCap).toArray());
            order.addAll(step);
            Set<TracedTexture> touched = new LinkedHashSet<>(step);
            materials(step).forEach(material -> touched.addAll(ownTextures(material)));
            touched.stream()
                    .flatMap(texture -> stepsOf.get(texture.index).stream())
                    .distinct()
                    .forEach(this::enqueue);
        }
        return new ArrayList<>(order);
    }

    private void enqueue(int step) {
        PricedStep priced = price(step);
        if (priced.bytes() > 0) {
            queue.add(priced);
        }
    }

    /** Prices a step by taking it and then undoing it. */
    private PricedStep price(int index) {
        List<TracedTexture> step = steps.get(index);
        List<Material> materials = materials(step);
        int[] before = step.stream().mapToInt(texture -> caps[texture.index]).toArray();
        int[] after = step.stream().mapToInt(this::nextCap).toArray();
        long bytes = totalExcessBytes();
        double blur = -blur(materials);
        setCaps(step, after);
        bytes -= totalExcessBytes();
        blur += blur(materials);
        setCaps(step, before);
        return new PricedStep(index, bytes == 0 ? 0 : blur / (double) bytes, bytes);
    }

    /** Returns a texture's largest cap that saves anything at a peak that does not fit yet, or else its present cap. */
    private int nextCap(TracedTexture texture) {
        int wanted = 0;
        for (int peak = 0; peak < excessBytes.length; peak++) {
            wanted = Math.max(wanted, excessBytes[peak] > 0 ? peaks.get(peak).mips(texture) : 0);
        }
        int next = Math.min(caps[texture.index], wanted) - 1;
        return next >= leastMips[texture.index] ? next : caps[texture.index];
    }

    private void setCaps(List<TracedTexture> step, int[] mips) {
        for (int i = 0; i < mips.length; i++) {
            setCap(step.get(i), mips[i]);
        }
    }

    private void setCap(TracedTexture texture, int mips) {
        for (int peak = 0; peak < excessBytes.length; peak++) {
            int wanted = peaks.get(peak).mips(texture);
            if (wanted > Math.min(mips, caps[texture.index])) {
                excessBytes[peak] += texture.poolBytes(Math.min(wanted, mips))
                        - texture.poolBytes(Math.min(wanted, caps[texture.index]));
            }
        }
        caps[texture.index] = mips;
    }

    /** Raises a texture's cap for as long as every peak still fits. */
    private void giveBack(TracedTexture texture) {
        while (fits() && caps[texture.index] < texture.mostWantedMips) {
            setCap(texture, caps[texture.index] + 1);
            if (!fits()) {
                setCap(texture, caps[texture.index] - 1);
                return;
            }
        }
    }

    private Choice choice() {
        List<TextureCut> cuts = textures.stream()
                .filter(texture -> caps[texture.index] < texture.mostWantedMips)
                .map(texture ->
                        new TextureCut(texture, texture.mostWantedMips, caps[texture.index], blurryPercent(texture)))
                .sorted(Comparator.comparingDouble(TextureCut::blurryPercent)
                        .thenComparingLong(cut -> -cut.savedBytes()))
                .toList();
        return new Choice(cuts, roomBytes + Arrays.stream(excessBytes).max().orElse(-roomBytes));
    }

    private double blurryPercent(TracedTexture texture) {
        return needs.worstPercentAbove(texture, caps[texture.index]);
    }

    /**
     * Returns the harm that the present caps do to the pixels of some materials, weighted by their share of the
     * pictures. A pixel counts only the worst loss among its textures.
     */
    private double blur(List<Material> materials) {
        double weight = 0;
        for (Material material : materials) {
            weight += material.weightedHarm((texture, mips) -> harm.of(mips - caps[texture.index]));
        }
        return weight;
    }

    private List<Material> materials(List<TracedTexture> step) {
        return step.stream()
                .flatMap(texture -> materialsOf.get(texture.index).stream())
                .distinct()
                .toList();
    }

    private long demandBytes(Peak peak) {
        return textures.stream()
                .mapToLong(texture -> texture.poolBytes(peak.mips(texture)))
                .sum();
    }

    private long totalExcessBytes() {
        return Arrays.stream(excessBytes).filter(bytes -> bytes > 0).sum();
    }

    private boolean fits() {
        return totalExcessBytes() == 0;
    }
}
