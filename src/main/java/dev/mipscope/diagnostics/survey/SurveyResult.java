package dev.mipscope.diagnostics.survey;

import java.util.List;

/**
 * All that a survey found. {@link SurveyFile} is the part that is kept, and {@link ViewPrices#of} works out what the
 * same views need under other settings. Immutable.
 *
 * @param method where the camera went, in words that name no file path
 * @param textures in the order of their ids
 * @param views the still views, with those of one {@link LoadedWorld} together
 * @param walks the views along each walk, {@link WalkPricer#STEP_SECONDS} apart
 */
public record SurveyResult(
        String scene,
        String method,
        List<SurveyedTexture> textures,
        List<WeightedView> views,
        List<List<SurveyView>> walks,
        List<ProfileResult> profiles) {
    /** Returns the size of all mips of all textures, as cooked, in every level that was loaded on the way. */
    public long sourceBytes() {
        return textures.stream().mapToLong(SurveyedTexture::sourceBytes).sum();
    }

    /** Returns the most mips that any pixel read of a texture in any profile, or 0 if it was never seen. */
    public int mostMipsRead(SurveyedTexture texture) {
        return profiles.stream()
                .mapToInt(profile -> profile.neededMips().get(texture.id()))
                .max()
                .orElse(0);
    }

    public long places() {
        return views.stream().mapToInt(each -> each.view().place()).distinct().count();
    }

    public double walkSeconds() {
        return walks.stream().mapToInt(walk -> walk.size() - 1).sum() * WalkPricer.STEP_SECONDS;
    }
}
