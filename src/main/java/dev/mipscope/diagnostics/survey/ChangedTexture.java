package dev.mipscope.diagnostics.survey;

import dev.mipscope.base.ShortLists;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A texture that differs between two surveys, or that only one of them has.
 *
 * @param neededGrowthBytes the change in the pool bytes of the mips that pixels read, in the profile where that change
 *     is greatest; negative if they shrank
 * @param loss the worst loss of detail in any profile
 * @param fails whether it lost more detail than the tolerance allows, or can no longer be opened
 */
record ChangedTexture(
        Optional<SurveyFile.Texture> before,
        Optional<SurveyFile.Texture> after,
        long neededGrowthBytes,
        Optional<Loss> loss,
        boolean fails) {
    private static final int MOST_MATERIALS_NAMED = 3;

    /**
     * A loss of detail in one profile: the largest mip that is now allowed is smaller than the one that pixels got
     * before. Sizes are a mip's longer side, in texels.
     */
    record Loss(String profile, int fromSize, int toSize) {
        double percent() {
            return 100.0 * (fromSize - toSize) / fromSize;
        }
    }

    /**
     * Returns the textures that changed, judged under the named profiles: first any that fail, and then by how much
     * they grew. Old and new textures are paired by name. A new name is paired with a texture that has gone from the
     * same slot of the same material.
     */
    static List<ChangedTexture> between(
            SurveyFile before, SurveyFile after, List<String> profiles, double tolerancePercent) {
        Map<String, SurveyFile.Texture> gone = new LinkedHashMap<>();
        before.textures().forEach(texture -> gone.put(texture.name(), texture));
        Map<String, SurveyFile.Texture> known = Map.copyOf(gone);
        after.textures().forEach(texture -> gone.remove(texture.name()));
        Map<SurveyedTexture.Use, SurveyFile.Texture> goneByUse = new HashMap<>();
        gone.values().forEach(texture -> texture.uses().forEach(use -> goneByUse.putIfAbsent(use, texture)));

        List<ChangedTexture> pairs = new ArrayList<>();
        for (SurveyFile.Texture texture : after.textures()) {
            Optional<SurveyFile.Texture> old = Optional.ofNullable(known.get(texture.name()));
            for (SurveyedTexture.Use use : texture.uses()) {
                SurveyFile.Texture replaced = goneByUse.get(use);
                if (old.isEmpty() && replaced != null && gone.remove(replaced.name()) != null) {
                    old = Optional.of(replaced);
                }
            }
            pairs.add(of(old, Optional.of(texture), profiles, tolerancePercent));
        }
        for (SurveyFile.Texture texture : gone.values()) {
            pairs.add(of(Optional.of(texture), Optional.empty(), profiles, tolerancePercent));
        }
        return pairs.stream()
                .filter(ChangedTexture::hasChanged)
                .sorted(Comparator.comparing((ChangedTexture pair) -> !pair.fails)
                        .thenComparingLong(pair -> -pair.sourceGrowthBytes())
                        .thenComparingLong(pair -> -pair.neededGrowthBytes))
                .toList();
    }

    SurveyFile.Texture latest() {
        return after.or(() -> before).orElseThrow();
    }

    long sourceGrowthBytes() {
        return after.map(SurveyFile.Texture::sourceBytes).orElse(0L)
                - before.map(SurveyFile.Texture::sourceBytes).orElse(0L);
    }

    List<String> materials() {
        return SurveyedTexture.Use.materialsOf(latest().uses());
    }

    /** Names the texture with its first materials, as in "bricks (on wall, arch)". */
    String label() {
        List<String> materials = materials();
        return latest().name()
                + (materials.isEmpty() ? "" : " (on " + ShortLists.of(materials, MOST_MATERIALS_NAMED) + ")");
    }

    /** Says in a sentence why a texture fails. */
    String failure() {
        return label()
                + loss.map(lost -> " lost detail: in " + lost.profile + ", pixels read it at " + lost.fromSize
                                + " texels and now get " + lost.toSize + ".")
                        .orElse(" could not be opened, so its size is unknown.");
    }

    private static ChangedTexture of(
            Optional<SurveyFile.Texture> before,
            Optional<SurveyFile.Texture> after,
            List<String> profiles,
            double tolerancePercent) {
        long growthBytes = 0;
        List<Loss> losses = new ArrayList<>();
        for (String profile : profiles) {
            SurveyFile.Detail old = detailOf(before, profile);
            SurveyFile.Detail now = detailOf(after, profile);
            long change = (now == null ? 0 : now.neededBytes()) - (old == null ? 0 : old.neededBytes());
            growthBytes = Math.abs(change) > Math.abs(growthBytes) ? change : growthBytes;
            // A texture that is merely seen from further away has lost nothing, so a loss counts only if pixels now
            // read the largest allowed mip.
            if (old != null
                    && now != null
                    && now.neededSize() >= now.allowedSize()
                    && now.allowedSize() < old.shownSize()) {
                losses.add(new Loss(profile, old.shownSize(), now.allowedSize()));
            }
        }
        if (after.isPresent() && !after.get().opened()) {
            boolean failsAnew = before.map(SurveyFile.Texture::opened).orElse(true);
            return new ChangedTexture(before, after, growthBytes, Optional.empty(), failsAnew);
        }
        Optional<Loss> loss = losses.stream().max(Comparator.comparingDouble(Loss::percent));
        boolean fails = loss.isPresent() && loss.get().percent() > tolerancePercent;
        return new ChangedTexture(before, after, growthBytes, loss, fails);
    }

    private static SurveyFile.@Nullable Detail detailOf(Optional<SurveyFile.Texture> texture, String profile) {
        return texture.map(known -> known.details().get(profile)).orElse(null);
    }

    private boolean hasChanged() {
        Function<SurveyFile.Texture, List<Object>> source = texture ->
                List.of(texture.name(), texture.width(), texture.height(), texture.format(), texture.sourceBytes());
        return !before.map(source).equals(after.map(source)) || neededGrowthBytes != 0 || loss.isPresent();
    }
}
