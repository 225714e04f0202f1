package dev.mipscope.jme;

import com.jme3.material.MatParamTexture;
import com.jme3.renderer.Renderer;
import com.jme3.texture.Texture;
import dev.mipscope.api.Mipscope;
import dev.mipscope.api.StreamedTexture;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureSampler;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Starts streaming the images that materials hold, and frees each when its last geometry has gone. */
final class StreamedImages {
    private final Mipscope mipscope;
    private final Renderer renderer;
    private final Placeholders placeholders;
    private final boolean hasPicture;
    private final Set<StreamedImage> all = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<StreamedImage> unloaded = new ArrayList<>();
    private final List<StreamedImage> released = new ArrayList<>();

    StreamedImages(Mipscope mipscope, Renderer renderer, Placeholders placeholders, boolean hasPicture) {
        this.mipscope = mipscope;
        this.renderer = renderer;
        this.placeholders = placeholders;
        this.hasPicture = hasPicture;
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    /**
     * Makes a parameter's image stream from the next {@link #load} on, and counts a user of it. Returns null if the
     * image cannot stream, and so stays with the engine.
     */
    @Nullable
    StreamedImage acquire(MatParamTexture parameter, StreamedImage.Usage usage, Optional<String> group) {
        Texture texture = parameter.getTextureValue();
        if (!(texture.getImage() instanceof LazyImage lazy) || !lazy.asset.canStream()) {
            return null;
        }
        TextureSampler sampler = samplerOf(texture);
        StreamedImage image =
                lazy instanceof StreamedImage held && all.contains(held) && held.sampler.equals(sampler) ? held : null;
        if (image != null && !image.usage.equals(usage) && image.users > 0) {
            // Another material reads the same texture in another way.
            texture = texture.clone();
            parameter.setTextureValue(texture);
        }
        if (image == null || !image.usage.equals(usage)) {
            image = new StreamedImage(lazy, usage, sampler, group);
            image.show(placeholders.glName(usage.kind()));
            texture.setImage(image);
            all.add(image);
            unloaded.add(image);
        }
        image.claimParameters(texture, renderer.getDefaultAnisotropicFilter());
        image.users++;
        return image;
    }

    void release(StreamedImage image) {
        if (--image.users == 0) {
            released.add(image);
        }
    }

    /**
     * Loads the images that have been acquired, and returns whether any is ready now. A game that loaded an image on another
     * thread does not want its frames to wait, so such an image is cooked in the background.
     */
    boolean load() {
        if (unloaded.isEmpty()) {
            return false;
        }
        List<StreamedImage> now = new ArrayList<>();
        List<StreamedImage> later = new ArrayList<>();
        unloaded.forEach(image -> (image.asset.loadingThread.equals(Thread.currentThread()) ? now : later).add(image));
        unloaded.clear();
        if (!later.isEmpty()) {
            CompletableFuture<?> unused =
                    mipscope.loadTexturesInBackground(requestsOf(later)).thenAccept(textures -> adopt(later, textures));
        }
        if (!now.isEmpty()) {
            adopt(now, mipscope.loadTextures(requestsOf(now)));
        }
        return !now.isEmpty();
    }

    /** Frees the images that have no user. No object may still name their textures. */
    void freeUnused() {
        for (int i = 0; i < released.size(); i++) {
            if (released.get(i).users == 0) {
                free(released.get(i));
            }
        }
        released.clear();
    }

    /** Hands every image back to the engine. Closing Mipscope frees their textures. */
    void stopAll() {
        all.forEach(StreamedImage::stopStreaming);
        all.clear();
    }

    /**
     * Gives images their loaded textures. One that Mipscope could not read goes back to the engine, if that can read
     * it.
     */
    private void adopt(List<StreamedImage> images, List<StreamedTexture> textures) {
        for (int i = 0; i < images.size(); i++) {
            StreamedImage image = images.get(i);
            StreamedTexture texture = textures.get(i);
            image.texture = texture;
            if (!image.isStreaming() || (texture.width() == 0 && image.asset.leaveToEngine())) {
                free(image);
            } else if (hasPicture) {
                texture.onNewStorage(image::show);
            }
        }
    }

    private void free(StreamedImage image) {
        if (image.texture != null) {
            image.texture.close();
        }
        image.stopStreaming();
        all.remove(image);
    }

    private static List<TextureRequest> requestsOf(List<StreamedImage> images) {
        return images.stream().map(image -> image.request).toList();
    }

    private static TextureSampler samplerOf(Texture texture) {
        Texture.MinFilter min = texture.getMinFilter();
        boolean isNearest = min == Texture.MinFilter.NearestNoMipMaps || min == Texture.MinFilter.NearestNearestMipMap;
        return new TextureSampler(
                wrapOf(texture.getWrap(Texture.WrapAxis.S)),
                wrapOf(texture.getWrap(Texture.WrapAxis.T)),
                pointIf(texture.getMagFilter() == Texture.MagFilter.Nearest),
                pointIf(isNearest || min == Texture.MinFilter.NearestLinearMipMap),
                pointIf(isNearest || min == Texture.MinFilter.BilinearNearestMipMap));
    }

    private static TextureSampler.Filter pointIf(boolean isPoint) {
        return isPoint ? TextureSampler.Filter.POINT : TextureSampler.Filter.LINEAR;
    }

    private static TextureSampler.Wrap wrapOf(Texture.WrapMode mode) {
        return switch (mode) {
            case Repeat -> TextureSampler.Wrap.REPEAT;
            case MirroredRepeat -> TextureSampler.Wrap.MIRROR;
            default -> TextureSampler.Wrap.CLAMP;
        };
    }
}
