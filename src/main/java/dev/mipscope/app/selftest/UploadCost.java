package dev.mipscope.app.selftest;

import dev.mipscope.base.Units;
import dev.mipscope.console.text.Formats;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.BufferDesc;
import dev.mipscope.gpu.resource.BufferHandle;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.texture.MipChain;

/** Times the upload of a whole chain from the heap, through a staging buffer, into a texture. */
record UploadCost(MipChain chain) implements DriverCheck {
    @Override
    public String name() {
        return "Upload " + chain.format();
    }

    @Override
    public CheckResult run(TestBench bench) throws OutOfDeviceMemoryException {
        KnownBlock known = KnownBlock.of(chain.format());
        byte[] bytes = known.fill(chain);
        BufferHandle staging = bench.buffer(bytes.length, BufferDesc.Placement.SYSTEM);
        TextureHandle texture = bench.texture(chain, /* srgb= */ false);
        Timing timing = Timing.of(bench, () -> {
            bench.gpu.device().mapped(staging).put(0, bytes);
            bench.upload(texture, chain, staging);
        });
        String size = chain.width() + " x " + chain.height();
        if (!known.shows(bench.texels(texture, 0, TestBench.MOST_COLUMNS, TestBench.SIDE), false)) {
            return CheckResult.failed("a texture of " + size + " has the wrong texels");
        }
        double bytesPerSecond = bytes.length / timing.finishSeconds();
        return CheckResult.passed(Formats.decimal(bytesPerSecond / Units.MB, 0) + " MB/s for " + size + " with mips")
                .with("bytesPerSecond", Math.round(bytesPerSecond));
    }
}
