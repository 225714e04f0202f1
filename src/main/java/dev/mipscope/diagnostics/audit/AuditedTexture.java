package dev.mipscope.diagnostics.audit;

import dev.mipscope.config.Config;
import dev.mipscope.console.command.LineParser;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.policy.TexturePolicy;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.texture.MipChain;
import java.util.List;

/**
 * What an audit needs to know of one texture. It is immutable, so that the audit can run on a background thread.
 *
 * @param label its name for people, with a material and a slot if the name is only a number or a hash
 */
public record AuditedTexture(String name, String label, TextureSpec spec, TexturePolicy policy) {
    /** Returns a survey's textures under some settings. Some may be of levels that are no longer loaded. */
    public static List<AuditedTexture> allOf(SurveyResult survey, Config config) {
        return survey.textures().stream()
                .map(texture -> new AuditedTexture(
                        texture.name(),
                        texture.label(),
                        texture.spec(),
                        TexturePolicy.of(config, texture.name(), texture.spec(), Force.NONE, group -> false)))
                .toList();
    }

    public MipChain chain() {
        return spec.source().chain();
    }

    /** Returns the size of a level, such as {@code 512x256}. */
    String size(int level) {
        return chain().levelWidth(level) + "x" + chain().levelHeight(level);
    }

    /** Returns a sentence that advises shrinking the texture, so that this mip level becomes its largest. */
    String adviceToShrinkTo(int level) {
        int side = chain().sideOfSmallest(chain().mipCount() - level);
        return "Save it at that size, or type " + setCommand("MaxLODSize " + side) + ".";
    }

    String setCommand(String keyAndValue) {
        return "SetTexture " + LineParser.quote(name) + " " + keyAndValue;
    }
}
