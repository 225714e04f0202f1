package dev.mipscope.diagnostics.survey;

import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.texture.MipChain;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * The part of a survey that is saved, and that Compare reads. {@link SurveyJson} is its form on disk.
 *
 * @param method where the camera went, in words
 * @param views how many still views were counted
 * @param sourceBytes the size of all mips of all textures, as cooked
 * @param textures sorted by name
 */
public record SurveyFile(
        String scene, String method, long views, long sourceBytes, List<Profile> profiles, List<Texture> textures) {
    /**
     * The pool sizes that one platform needs.
     *
     * @param priceAs the format in which texture bytes are counted; empty if they are counted as cooked
     * @param recommendedPoolMb the pool for standing still
     * @param movingPoolMb the pool for moving too; empty if there was nowhere to walk
     * @param estimateOnlyPoolMb the pool for standing still with {@code UseMeasuredDemand=False}
     */
    public record Profile(
            String name,
            int width,
            int height,
            int anisotropy,
            Optional<String> priceAs,
            long recommendedPoolMb,
            OptionalLong movingPoolMb,
            long estimateOnlyPoolMb,
            List<Worst> worstViews) {}

    /**
     * One of the views that need the largest pools.
     *
     * @param camera the command that shows the view
     * @param poolMb the smallest PoolSize that is 99% sharp there
     * @param neededBytes the bytes that make every pixel sharp there
     */
    public record Worst(String camera, long poolMb, long neededBytes) {}

    /**
     * One texture.
     *
     * @param opened false if the image could not be opened, so that its size is unknown
     * @param details by the name of the profile; empty if no pixel read the texture
     */
    public record Texture(
            String name,
            boolean opened,
            int width,
            int height,
            String format,
            long sourceBytes,
            List<SurveyedTexture.Use> uses,
            Map<String, Detail> details) {
        public boolean wasSeen() {
            return !details.isEmpty();
        }
    }

    /**
     * How much of a texture one profile shows. Sizes are those of a mip's longer side.
     *
     * @param neededSize the largest mip that any pixel read
     * @param allowedSize the largest mip that the settings allow
     * @param neededBytes the pool bytes that the texture takes at the smaller of those two sizes
     */
    public record Detail(int neededSize, int allowedSize, long neededBytes) {
        int shownSize() {
            return Math.min(neededSize, allowedSize);
        }
    }

    public static SurveyFile of(SurveyResult survey) {
        return new SurveyFile(
                survey.scene(),
                survey.method(),
                survey.views().size(),
                survey.sourceBytes(),
                survey.profiles().stream().map(SurveyFile::profile).toList(),
                survey.textures().stream()
                        .sorted(Comparator.comparing(SurveyedTexture::name))
                        .map(texture -> texture(texture, survey.profiles()))
                        .toList());
    }

    public List<String> unseen() {
        return namesWhere(texture -> !texture.wasSeen());
    }

    public List<String> unopened() {
        return namesWhere(texture -> !texture.opened);
    }

    /** Finds a profile as the settings do, whatever the case of its letters. */
    Optional<Profile> findProfile(String name) {
        return profiles.stream()
                .filter(profile -> profile.name.equalsIgnoreCase(name))
                .findFirst();
    }

    /** Returns the names of the profiles that this survey has and another lacks. */
    List<String> profilesNotIn(SurveyFile other) {
        return profiles.stream()
                .map(Profile::name)
                .filter(name -> other.findProfile(name).isEmpty())
                .toList();
    }

    private List<String> namesWhere(Predicate<Texture> test) {
        return textures.stream().filter(test).map(Texture::name).toList();
    }

    private static Profile profile(ProfileResult result) {
        SurveyProfile profile = result.profile();
        return new Profile(
                profile.name(),
                profile.size().width(),
                profile.size().height(),
                profile.anisotropy(),
                profile.priceAs(),
                result.prices().recommendedPoolMb(),
                result.movingPoolMb(),
                result.prices().estimateOnlyPoolMb(),
                result.worstViews().stream()
                        .map(worst -> new Worst(worst.view().camera(), worst.poolMb(), worst.neededBytes()))
                        .toList());
    }

    private static Texture texture(SurveyedTexture texture, List<ProfileResult> profiles) {
        MipChain chain = texture.chain();
        Map<String, Detail> details = new LinkedHashMap<>();
        for (ProfileResult result : profiles) {
            int neededMips = result.neededMips().get(texture.id());
            if (neededMips > 0) {
                TextureRules rules = result.profile().rulesOf(texture, Force.NONE);
                details.put(
                        result.profile().name(),
                        new Detail(
                                chain.sideOfSmallest(neededMips),
                                rules.chain().sideOfSmallest(rules.allowedMips()),
                                rules.costBytes(rules.clamp(neededMips))));
            }
        }
        return new Texture(
                texture.name(),
                texture.isOpened(),
                chain.width(),
                chain.height(),
                chain.format().toString(),
                texture.sourceBytes(),
                texture.uses(),
                details);
    }
}
