package dev.mipscope.app.selftest;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.List;
import java.util.Optional;

/** Streams cube maps from 1 x 1 to their full size and back, and samples every texel of the six faces by direction. */
record CubeCheck() implements DriverCheck {
    /**
     * The side of a face. Six faces must fit one above another in the test's render target, and at this size every
     * level has partial blocks.
     */
    private static final int SIDE = 10;

    @Override
    public String name() {
        return "Cube maps";
    }

    @Override
    public CheckResult run(TestBench bench) throws OutOfDeviceMemoryException {
        // Compressed and uncompressed cube maps are copied in different ways.
        for (TextureFormat format : List.of(TextureFormat.RGBA8, TextureFormat.BC1)) {
            MipChain chain = MipChain.full(format, SIDE, SIDE).withLayers(Layers.CUBE);
            Optional<String> fault = new RoundTrip(bench, chain, /* srgb= */ false).run();
            if (fault.isPresent()) {
                return CheckResult.failed("in " + format + ", " + fault.get());
            }
        }
        return CheckResult.passed("six faces uploaded, grown from 1 x 1 and shrunk again");
    }
}
