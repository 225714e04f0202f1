package dev.mipscope.app.selftest;

import dev.mipscope.gpu.device.DeviceFeature;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Checks that streaming keeps a format's texels intact. It streams a texture of random blocks from 1 x 1 to its full
 * size and back, and reads every level after each step. Each level must match a reference: the same blocks uploaded as
 * a one-level texture whose sides are whole blocks. A block of a known colour shows that such a reference can be
 * trusted.
 */
record FormatCheck(TextureFormat format) implements DriverCheck {
    @Override
    public String name() {
        return format.name();
    }

    @Override
    public CheckResult run(TestBench bench) throws OutOfDeviceMemoryException {
        if (format.isBptc() && !bench.gpu.device().caps().has(DeviceFeature.BPTC)) {
            return CheckResult.skipped("the driver lacks it, so such textures are decoded");
        }
        KnownBlock known = KnownBlock.of(format);
        MipChain square = new MipChain(format, 4, 4, 1);
        for (boolean srgb : hasSrgbForm() ? List.of(false, true) : List.of(false)) {
            String space = srgb ? "as sRGB, " : "";
            float[] texels = bench.texels(bench.texture(square, srgb, known.fill(square)), 0, 4, 4);
            if (!known.shows(texels, srgb)) {
                return CheckResult.failed(
                        space + "a block of a known colour reads as " + Arrays.toString(Arrays.copyOf(texels, 4)));
            }
            // The first chain has whole blocks down to 4 x 4, and the second has none.
            for (MipChain chain : List.of(MipChain.full(format, 16, 16), MipChain.full(format, 29, 54))) {
                Optional<String> fault = new RoundTrip(bench, chain, srgb).run();
                if (fault.isPresent()) {
                    return CheckResult.failed(space + fault.get());
                }
            }
        }
        return CheckResult.passed("uploaded, grown from 1 x 1 and shrunk again" + (hasSrgbForm() ? ", sRGB too" : ""));
    }

    private boolean hasSrgbForm() {
        return switch (format) {
            case BC1, BC2, BC3, BC7, RGBA8 -> true;
            default -> false;
        };
    }
}
