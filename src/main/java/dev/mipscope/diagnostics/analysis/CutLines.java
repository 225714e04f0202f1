package dev.mipscope.diagnostics.analysis;

import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.config.TextureGroup;
import dev.mipscope.config.ini.Glob;
import dev.mipscope.texture.MipChain;
import java.util.List;
import java.util.regex.Pattern;

/** Writes cuts as ini sections. A cut is a MaxLODSize and not a bias, so it still holds when the art is resized. */
record CutLines(Config config, List<TracedTexture> textures) {
    /**
     * The characters that a section's header cannot hold literally: a wildcard, a bracket that would end it, a control
     * character, and spaces or quotes that the parser or a clipboard would change.
     */
    private static final Pattern UNWRITABLE =
            Pattern.compile("[*\\p{Cc}\\p{Cf}\\p{Cs}]|[\\p{Z}&&[^ ]]|](?= *+(?:;|#|//))|^[ \"]|[ \"]\\z");

    /** Returns a glob of the name, with {@code ?} for each character that a header cannot hold. */
    static String glob(String name) {
        return UNWRITABLE.matcher(name).replaceAll("?");
    }

    /**
     * Returns the fewest mips that a cut may leave a texture, or all its mips if it is unreadable or no ini section can
     * name it alone.
     */
    int leastMips(TracedTexture texture) {
        MipChain chain = texture.chain();
        if (!texture.source.readable() || !hasOwnSection(texture)) {
            return chain.mipCount();
        }
        int tailMips = Math.min(chain.mipCount(), config.get(Settings.MIN_TEXTURE_RESIDENT_MIP_COUNT));
        return Math.max(tailMips, chain.fewestMipsWithSide(group(texture).minLodSize()));
    }

    /**
     * Returns an ini section for each cut, with a blank line before it. The cuts whose mips no pixel reads must come
     * first in the list.
     */
    static String sections(List<TextureCut> cuts) {
        StringBuilder ini = new StringBuilder();
        boolean pastInvisible = cuts.stream().noneMatch(TextureCut::isInvisible);
        for (TextureCut cut : cuts) {
            if (!pastInvisible && !cut.isInvisible()) {
                pastInvisible = true;
                ini.append("\n; No pixel read the mips that are cut above. Some read those below.\n");
            }
            ini.append("\n[Texture " + glob(cut.texture().name()) + "]\nMaxLODSize=" + cut.maxSize() + "\n");
        }
        return ini.toString();
    }

    private boolean hasOwnSection(TracedTexture texture) {
        String text = glob(texture.name());
        if (!Glob.isPattern(text)) {
            return !text.isEmpty();
        }
        Glob glob = Glob.of(text);
        return textures.stream().filter(other -> glob.matches(other.name())).count() == 1;
    }

    private TextureGroup group(TracedTexture texture) {
        return config.group(config.texture(texture.name()).group().orElse(texture.source.group()));
    }
}
