package dev.mipscope.render;

import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.api.TextureShape;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.command.CommandList;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.gpu.resource.Descriptor;
import dev.mipscope.gpu.resource.ResourceState;
import dev.mipscope.gpu.resource.SamplerDesc;
import dev.mipscope.gpu.resource.TextureBinding;
import dev.mipscope.gpu.resource.TextureDesc;
import dev.mipscope.gpu.resource.TextureHandle;
import dev.mipscope.scene.mesh.TextureSlot;
import dev.mipscope.streaming.measure.CountedTexture;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.function.IntConsumer;

/** A square RGBA8 texture that is wholly resident, with no streamer behind it. */
public final class FakeTexture implements StreamedTexture, TextureBinding, CountedTexture {
    /** Gives 0xRRGGBBAA. */
    interface Texels {
        int at(int level, int x, int y);
    }

    float minLod;
    boolean signed;
    int anisotropy = 1;
    int plannerId;
    int timesMarked;
    int timesMarkedUntracked;

    private final Gpu gpu;
    private final boolean srgb;
    private final Descriptor view;
    private MipChain chain;

    FakeTexture(Gpu gpu, boolean srgb, int side, Texels texels) throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        this.srgb = srgb;
        this.view = gpu.descriptors().shaderResources().allocate(upload(side, texels));
    }

    /** Swaps the storage, as streaming does. */
    void replace(int side, Texels texels) throws OutOfDeviceMemoryException {
        gpu.descriptors().shaderResources().point(view, upload(side, texels));
    }

    public TextureSlot slot() {
        return new TextureSlot("slot", this, 0, TextureSampler.DEFAULT, UvTransform.NONE);
    }

    @Override
    public int plannerId() {
        return plannerId;
    }

    @Override
    public Descriptor view() {
        return view;
    }

    @Override
    public float minLod() {
        return minLod;
    }

    @Override
    public boolean isSrgbEncoded() {
        return false;
    }

    @Override
    public boolean isSigned() {
        return signed;
    }

    @Override
    public Descriptor sampler(SamplerDesc wish) {
        return gpu.sampler(new SamplerDesc(
                wish.magFilter(), wish.minFilter(), wish.mipFilter(), wish.wrapU(), wish.wrapV(), anisotropy, false));
    }

    @Override
    public String name() {
        return "fake";
    }

    @Override
    public int width() {
        return chain.width();
    }

    @Override
    public int height() {
        return chain.height();
    }

    @Override
    public TextureShape shape() {
        return TextureShape.FLAT;
    }

    @Override
    public int layers() {
        return 1;
    }

    @Override
    public int residentMips() {
        return chain.mipCount();
    }

    @Override
    public int wantedMips() {
        return chain.mipCount();
    }

    @Override
    public void markDrawn() {
        timesMarked++;
    }

    @Override
    public void markDrawnUntracked() {
        timesMarkedUntracked++;
    }

    @Override
    public void onNewStorage(IntConsumer listener) {
        throw new UnsupportedOperationException();
    }

    @Override
    public int glName() {
        throw new UnsupportedOperationException();
    }

    @Override
    public int measureId() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void force(Duration time, boolean cinematic) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void prestream(Duration time) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void set(String key, String value) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void close() {
        // The storage goes with the test's device.
    }

    private TextureHandle upload(int side, Texels texels) throws OutOfDeviceMemoryException {
        chain = MipChain.full(TextureFormat.RGBA8, side, side);
        TextureHandle texture = gpu.device().createTexture(new TextureDesc.Sampled(name(), chain, srgb));
        CommandList list = new CommandList();
        list.transition(texture, ResourceState.COPY_DEST);
        for (int level = 0; level < chain.mipCount(); level++) {
            int width = chain.levelWidth(level);
            ByteBuffer bytes = gpu.frameData().allocate(width * width * 4);
            for (int i = 0; i < width * width; i++) {
                bytes.putInt(Integer.reverseBytes(texels.at(level, i % width, i / width)));
            }
            list.uploadRows(
                    texture,
                    level,
                    0,
                    width,
                    gpu.frameData().buffer(),
                    gpu.frameData().offsetBytes());
        }
        list.transition(texture, ResourceState.SHADER_READ);
        gpu.submit(list);
        return texture;
    }
}
