package dev.mipscope.jme;

import com.jme3.texture.Image;
import com.jme3.texture.Texture;
import com.jme3.util.NativeObject;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureSampler;
import java.lang.ref.WeakReference;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An image that makes the renderer bind Mipscope's storage, and never upload or change it. Once it has stopped streaming it
 * acts as any {@link LazyImage}, so a texture that still holds it comes to no harm.
 */
final class StreamedImage extends LazyImage {
    /** How a material reads the image, which decides how the image is cooked. */
    record Usage(TextureKind kind, float alphaCutoff, boolean srgb) {}

    final Usage usage;
    final TextureSampler sampler;
    final TextureRequest request;

    /** Mipscope's texture, which is null until it has loaded, and after streaming has stopped. */
    @Nullable
    StreamedTexture texture;

    /** How many parameters of followed geometries hold this image. */
    int users;

    private int glName = INVALID_ID;

    /**
     * The object by which the renderer knows this image. The renderer skips a bind if a texture unit already holds that
     * object, so each new storage gets a new one.
     */
    private NativeObject storageToken = this;

    private WeakReference<NativeObject> storageReference = new WeakReference<>(this);

    StreamedImage(LazyImage source, Usage usage, TextureSampler sampler, Optional<String> group) {
        super(source.asset);
        this.usage = usage;
        this.sampler = sampler;
        colorSpace = source.getColorSpace();
        TextureRequest wanted = asset.request(usage.kind())
                .withAlphaCutoff(usage.alphaCutoff())
                .withSrgb(usage.srgb())
                .withSampler(sampler);
        request = group.map(wanted::withGroup).orElse(wanted);
    }

    /** Notes a draw of the image by something whose place Mipscope does not know. */
    void markDrawnUntracked() {
        if (texture != null) {
            texture.markDrawnUntracked();
        }
    }

    boolean isStreaming() {
        return glName != INVALID_ID;
    }

    /** Makes the renderer bind the texture with this OpenGL name. */
    void show(int newGlName) {
        glName = newGlName;
        storageToken = new Image();
        storageReference = new WeakReference<>(storageToken);
    }

    void stopStreaming() {
        show(INVALID_ID);
        texture = null;
        lastTextureState.reset();
    }

    /** Tells the renderer that the storage has a texture's parameters, so that it leaves Mipscope's in place. */
    void claimParameters(Texture owner, int defaultAnisotropy) {
        lastTextureState.sWrap = owner.getWrap(Texture.WrapAxis.S);
        lastTextureState.tWrap = owner.getWrap(Texture.WrapAxis.T);
        lastTextureState.magFilter = owner.getMagFilter();
        lastTextureState.minFilter = owner.getMinFilter();
        lastTextureState.anisoFilter =
                owner.getAnisotropicFilter() == 0 ? defaultAnisotropy : owner.getAnisotropicFilter();
    }

    @Override
    public int getId() {
        return isStreaming() ? glName : super.getId();
    }

    @Override
    public boolean isUpdateNeeded() {
        return !isStreaming() && super.isUpdateNeeded();
    }

    @Override
    public boolean isMipmapsGenerated() {
        return isStreaming() || super.isMipmapsGenerated();
    }

    @Override
    @SuppressWarnings("unchecked") // The renderer only compares what the reference holds.
    public <T> WeakReference<T> getWeakRef() {
        return (WeakReference<T>) storageReference;
    }
}
