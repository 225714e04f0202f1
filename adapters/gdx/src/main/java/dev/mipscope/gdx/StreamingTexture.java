package dev.mipscope.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.TextureData;
import com.badlogic.gdx.graphics.g3d.utils.TextureDescriptor;
import com.badlogic.gdx.graphics.glutils.FileTextureData;
import com.badlogic.gdx.graphics.glutils.PixmapTextureData;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureSampler;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A libGDX texture that binds Mipscope's storage. Until that exists, it binds one texel of its own. */
final class StreamingTexture extends Texture {
    private static final int GREY = 0x808080ff;
    private static final int FLAT_NORMAL = 0x8080ffff;

    private final FileHandle file;
    private final StreamingTextures owner;
    private final TextureData image;

    /**
     * This is false while {@link Texture} uploads the placeholder texel, which it also does before this class's fields
     * are set.
     */
    private boolean isReady;

    /** How the image is to be cooked, once a material or a draw has told that. */
    private @Nullable TextureKind kind;

    private @Nullable StreamedTexture streamed;

    /** The update in which the wraps in {@link #uWrap} and {@link #vWrap} were last given to OpenGL. */
    private long wrappedInUpdate = -1;

    /** How many followed meshes read this texture. */
    int users;

    StreamingTexture(FileHandle file, StreamingTextures owner) {
        super(texel(GREY));
        this.file = file;
        this.owner = owner;
        image = new FileTextureData(file, null, null, true);
        isReady = true;
    }

    private static TextureData texel(int rgba) {
        Pixmap pixmap = new Pixmap(1, 1, Pixmap.Format.RGBA8888);
        pixmap.drawPixel(0, 0, rgba);
        return new PixmapTextureData(pixmap, null, false, true);
    }

    @Nullable
    StreamedTexture streamed() {
        return streamed;
    }

    /**
     * Notes that a material reads this texture as a kind. A texture that is read in two ways keeps its channels as they
     * are.
     */
    void requestAs(TextureKind wanted, TextureDescriptor<?> sampling) {
        TextureKind merged = kind == null || kind == wanted ? wanted : StockMaterials.kindForBoth(kind, wanted);
        if (kind == null) {
            minFilter = Objects.requireNonNullElse(sampling.minFilter, minFilter);
            magFilter = Objects.requireNonNullElse(sampling.magFilter, magFilter);
            uWrap = Objects.requireNonNullElse(sampling.uWrap, uWrap);
            vWrap = Objects.requireNonNullElse(sampling.vWrap, vWrap);
            if (wanted == TextureKind.NORMAL_XYZ) {
                isReady = false;
                load(texel(FLAT_NORMAL));
                isReady = true;
            }
        }
        loadAs(merged);
    }

    /** Loads this texture with all four channels, unless a material has said what they mean. */
    void requestAsAnyKind() {
        loadAs(Objects.requireNonNullElse(kind, TextureKind.PACKED_COLOR));
    }

    private void loadAs(TextureKind newKind) {
        if (newKind != kind && !isDisposed()) {
            kind = newKind;
            owner.load(this);
        }
    }

    /** Returns the request for the present kind. The shaders of libGDX and gdx-gltf take texels as they are stored. */
    TextureRequest request() {
        return TextureRequest.ofStream(
                        file.nameWithoutExtension(), Objects.requireNonNull(kind), file::read, Path.of(file.path()))
                .withSrgb(false)
                .withSampler(sampler());
    }

    private TextureSampler sampler() {
        return new TextureSampler(
                wrap(uWrap),
                wrap(vWrap),
                filter(magFilter == TextureFilter.Nearest),
                filter(minFilter == TextureFilter.Nearest
                        || minFilter == TextureFilter.MipMapNearestNearest
                        || minFilter == TextureFilter.MipMapNearestLinear),
                filter(minFilter == TextureFilter.MipMapNearestNearest
                        || minFilter == TextureFilter.MipMapLinearNearest));
    }

    private static TextureSampler.Filter filter(boolean isNearest) {
        return isNearest ? TextureSampler.Filter.POINT : TextureSampler.Filter.LINEAR;
    }

    private static TextureSampler.Wrap wrap(TextureWrap wrap) {
        return switch (wrap) {
            case Repeat -> TextureSampler.Wrap.REPEAT;
            case MirroredRepeat -> TextureSampler.Wrap.MIRROR;
            case ClampToEdge -> TextureSampler.Wrap.CLAMP;
        };
    }

    /** Takes the answer to a request, unless this texture has been disposed of or has asked for another kind since. */
    void take(TextureRequest request, StreamedTexture loaded) {
        if (isDisposed() || request.kind() != kind) {
            loaded.close();
        } else {
            release();
            streamed = loaded;
        }
    }

    private void release() {
        StreamedTexture old = streamed;
        streamed = null;
        if (old != null) {
            owner.close(this, old);
        }
    }

    boolean isDisposed() {
        return glHandle == 0;
    }

    /** A sprite batch binds this way, and draws the texture where Mipscope knows of no mesh. */
    @Override
    public void bind() {
        bindStorage(true);
    }

    /** A model batch binds this way. */
    @Override
    public void bind(int unit) {
        Gdx.gl.glActiveTexture(GL20.GL_TEXTURE0 + unit);
        bindStorage(false);
    }

    private void bindStorage(boolean isUntracked) {
        if (isReady) {
            owner.beforeBinding(this, isUntracked);
        }
        Gdx.gl.glBindTexture(glTarget, getTextureObjectHandle());
        unsafeSetWrap(uWrap, vWrap, false);
    }

    @Override
    public int getTextureObjectHandle() {
        return streamed == null ? glHandle : streamed.glName();
    }

    /**
     * Sets the wraps, which may differ between materials. They are set again after each update, since any update may
     * put the request's wraps back or bring new storage.
     */
    @Override
    public void unsafeSetWrap(@Nullable TextureWrap u, @Nullable TextureWrap v, boolean force) {
        if (isReady) {
            super.unsafeSetWrap(u, v, force || wrappedInUpdate != owner.updates());
            wrappedInUpdate = owner.updates();
        }
    }

    @Override
    public void setWrap(TextureWrap u, TextureWrap v) {
        uWrap = u;
        vWrap = v;
        wrappedInUpdate = -1;
    }

    /** Sets no filter on Mipscope's storage, since Mipscope uses the filter to fade new mips in. */
    @Override
    public void unsafeSetFilter(@Nullable TextureFilter min, @Nullable TextureFilter mag, boolean force) {
        if (!isReady) {
            Gdx.gl.glTexParameteri(glTarget, GL20.GL_TEXTURE_MIN_FILTER, GL20.GL_NEAREST);
        }
    }

    /** Sets the filter that the texture's request asks for. It has no effect once the texture is loaded. */
    @Override
    public void setFilter(TextureFilter min, TextureFilter mag) {
        minFilter = min;
        magFilter = mag;
    }

    /** Does nothing, since MaxAnisotropy decides this and the mips that it needs. */
    @Override
    public float unsafeSetAnisotropicFilter(float level, boolean force) {
        return level;
    }

    @Override
    public float setAnisotropicFilter(float level) {
        return level;
    }

    @Override
    public int getWidth() {
        return Math.max(1, loadNow() ? Objects.requireNonNull(streamed).width() : 0);
    }

    @Override
    public int getHeight() {
        return Math.max(1, loadNow() ? Objects.requireNonNull(streamed).height() : 0);
    }

    /** Blocks to load the texture, whose size a texture region needs at once. Returns whether it has loaded. */
    private boolean loadNow() {
        if (isReady && streamed == null && !isDisposed()) {
            requestAsAnyKind();
            owner.finishLoading();
        }
        return streamed != null;
    }

    /** Returns the image's file, for a game that reads texels. The placeholder's pixmap has been disposed of. */
    @Override
    public TextureData getTextureData() {
        return image;
    }

    @Override
    public void dispose() {
        release();
        super.dispose();
    }

    @Override
    public String toString() {
        return file.toString();
    }
}
