package dev.mipscope.app.views;

import dev.mipscope.overlay.paint.LegendColor;
import dev.mipscope.render.tint.Tint;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.journal.TextureRules;
import java.util.List;
import java.util.stream.Stream;

/**
 * Colours each pixel by the mips that it lacks or has spare. It compares the level that the pixel would sample with the
 * finest level that is resident and faded in.
 */
final class MipBalanceMode implements ViewMode {
    private static final List<LegendEntry> SCALE = LegendEntry.scale(
            "3 or more spare", "2 spare", "1 spare", "just enough", "1 short", "2 short", "3 or more short");

    private static final LegendEntry CAPPED =
            LegendEntry.striped("short by a setting", LegendColor.GREY, LegendColor.ORANGE);

    /** The level reported for a texture with no resident mips, which puts it at the "short" end of the scale. */
    private static final int NO_LEVEL = 99;

    /** Returns the finest level that is resident and has faded in, counted from mip 0. */
    private static int shownLevel(ManagedTexture texture) {
        int mipCount = texture.chain().mipCount();
        return texture.residentMips() == 0
                ? NO_LEVEL
                : mipCount - texture.residentMips() + (int) Math.ceil(texture.minLod());
    }

    @Override
    public String title() {
        return "Mips short or spare";
    }

    @Override
    public List<LegendEntry> legend() {
        return Stream.concat(SCALE.stream(), Stream.of(CAPPED)).toList();
    }

    @Override
    public Tint paint(List<Use> uses) {
        return new Tint.MipBalance(
                uses.stream().map(MipBalanceMode::levels).toList(), LegendEntry.inks(SCALE), CAPPED.ink());
    }

    private static Tint.Levels levels(Use use) {
        TextureRules rules = use.texture().policy().rules();
        int mipCount = rules.chain().mipCount();
        int shown = shownLevel(use.texture());
        // A mip that is no longer allowed is read until it has been streamed out.
        return new Tint.Levels(use.slot(), shown, Math.min(shown, mipCount - rules.allowedMips()), mipCount - 1);
    }
}
