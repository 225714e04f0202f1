package dev.mipscope.app.selftest;

import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.texture.MipChain;
import java.util.ArrayList;
import java.util.List;

/**
 * Times the growth of a texture by its largest mip: the creation of new storage, and a copy of all the smaller mips
 * into it.
 */
record ResizeCost(MipChain chain) implements DriverCheck {
    @Override
    public String name() {
        return "Resize";
    }

    @Override
    public CheckResult run(TestBench bench) throws OutOfDeviceMemoryException {
        KnownBlock known = KnownBlock.of(chain.format());
        MipChain kept = chain.smallest(chain.mipCount() - 1);
        TextureHandle small = bench.texture(kept, /* srgb= */ false, known.fill(kept));
        bench.list.transition(small, ResourceState.COPY_SOURCE);
        List<TextureHandle> grown = new ArrayList<>();
        Timing timing = Timing.of(bench, () -> {
            TextureHandle large = bench.texture(chain, /* srgb= */ false);
            bench.list.copySmallestLevels(small, large, kept.mipCount());
            grown.add(large);
        });
        String step = "from " + kept.width() + " to " + chain.width() + " in " + chain.format();
        return known.shows(bench.texels(grown.get(0), 1, TestBench.MOST_COLUMNS, TestBench.SIDE), false)
                ? timing.report(step)
                : CheckResult.failed("a texture has the wrong texels after growing " + step);
    }
}
