package dev.mipscope.diagnostics.survey;

import dev.mipscope.base.OpaqueNames;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.streaming.policy.UnreadableSource;
import dev.mipscope.texture.MipChain;
import java.util.Comparator;
import java.util.List;

/**
 * A texture that was loaded at some time during a survey.
 *
 * @param id its index in the survey's list of textures, by which the survey's counts and objects name it
 * @param spec its source, which can be read even after its level has been unloaded
 * @param uses the materials and slots that hold it, sorted
 */
public record SurveyedTexture(int id, String name, TextureSpec spec, List<Use> uses) {
    /** A slot of a material, such as {@code baseColor}. */
    public record Use(String material, String slot) {
        public static final Comparator<Use> ORDER =
                Comparator.comparing(Use::material).thenComparing(Use::slot);

        /** Returns the materials of some uses, each once. */
        public static List<String> materialsOf(List<Use> uses) {
            return uses.stream().map(Use::material).distinct().toList();
        }
    }

    /** Returns the name, with a material and a slot if the name is only a number or a hash. */
    public String label() {
        return uses.isEmpty() || !OpaqueNames.isOpaque(name)
                ? name
                : OpaqueNames.label(name, uses.get(0).material(), uses.get(0).slot());
    }

    public MipChain chain() {
        return spec.source().chain();
    }

    /** Whether the image could be opened. If not, its size is unknown and {@link #chain} is a stand-in. */
    public boolean isOpened() {
        return !(spec.source() instanceof UnreadableSource);
    }

    /** Returns the size of all mips, as cooked. */
    public long sourceBytes() {
        return isOpened() ? chain().sizeBytes() : 0;
    }
}
