package dev.mipscope.texture.cook;

import dev.mipscope.api.Compression;
import dev.mipscope.api.TextureKind;
import dev.mipscope.base.Units;
import dev.mipscope.config.Config;
import dev.mipscope.config.Settings;
import dev.mipscope.texture.Layers;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.TextureFormat;
import dev.mipscope.texture.cache.CacheEntry;
import dev.mipscope.texture.cache.TextureCache;
import dev.mipscope.texture.image.Image;
import dev.mipscope.texture.image.ImageBytes;
import dev.mipscope.texture.texel.ImageException;
import dev.mipscope.texture.texel.TexelCorrections;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Turns images into mip chains that can be streamed, through a cache on disk. It keeps no thread or file between calls,
 * and any thread may call it.
 */
public final class TextureCooker {
    /** What looking a request up in the cache gives: a final outcome, or an image that must be cooked. */
    private sealed interface Lookup {}

    private record Resolved(CookOutcome outcome) implements Lookup {}

    /**
     * An image that the cache may lack. If the recipe makes only its missing mips, {@code inPlace} has the levels that
     * stream directly from its file.
     */
    private record Uncooked(
            CookRequest request, Image image, CacheEntry entry, CookRecipe recipe, Optional<MipChainSource> inPlace)
            implements Lookup {}

    private final TextureCache cache;
    private final AtomicBoolean hasTrimmed = new AtomicBoolean();

    private volatile boolean cacheFailed;
    private volatile boolean shadersDecodeSrgb;

    public TextureCooker(TextureCache cache) {
        this.cache = cache;
    }

    /**
     * Declares that the shaders decode sRGB themselves for BC4 and BC5, which have no sRGB form, so that colour images
     * in those formats stay as they are. Otherwise such an image is cooked to a format of the same size that has an
     * sRGB form.
     */
    public void leaveSrgbToShaders() {
        shadersDecodeSrgb = true;
    }

    /** Returns whether any cooked texture could not be written to the cache. */
    public boolean cacheFailed() {
        return cacheFailed;
    }

    /**
     * Opens every image, cooking on all cores those that the cache lacks, and blocks until all are done. Requests with
     * the same bytes and use are cooked once.
     *
     * @return an outcome for each request, in order
     * @throws java.util.concurrent.CancellationException when the calling thread is interrupted
     */
    public List<CookOutcome> openAll(List<CookRequest> requests, Config config, CookProgress progress) {
        Compression compression = config.get(Settings.COMPRESSION);
        List<Lookup> lookups = ParallelMap.map(
                requests, request -> lookUp(request, request.compression().orElse(compression)), done -> {});
        CookOutcome[] outcomes = new CookOutcome[requests.size()];
        Map<CacheEntry, Map<Integer, Uncooked>> jobs = new LinkedHashMap<>();
        for (int index = 0; index < outcomes.length; index++) {
            if (lookups.get(index) instanceof Uncooked uncooked) {
                jobs.computeIfAbsent(uncooked.entry(), entry -> new LinkedHashMap<>())
                        .put(index, uncooked);
            } else if (lookups.get(index) instanceof Resolved resolved) {
                outcomes[index] = resolved.outcome();
            }
        }
        if (!jobs.isEmpty()) {
            progress.update(0, jobs.size());
        }
        for (Map<Integer, CookOutcome> cooked :
                ParallelMap.map(List.copyOf(jobs.values()), this::cook, done -> progress.update(done, jobs.size()))) {
            cooked.forEach((index, outcome) -> outcomes[index] = outcome);
        }
        if (!hasTrimmed.getAndSet(true) || !jobs.isEmpty()) {
            trim(config);
        }
        return List.of(outcomes);
    }

    private Lookup lookUp(CookRequest request, Compression compression) {
        try {
            ImageBytes bytes = ImageBytes.open(ArchivedImage.wrapIfArchived(request.source()));
            Image image = readAsRequested(bytes, request);
            // The last levels of several layers do not lie together, so a layered image that lacks mips is cooked
            // whole.
            boolean isCookedWhole = image.lacksMips() && !image.chain().layers().equals(Layers.FLAT);
            Optional<MipChainSource> inPlace = isCookedWhole
                    ? Optional.empty()
                    : bytes.inPlace(image, request.isSrgb(image.chain().format()));
            if (inPlace.isPresent() && !image.lacksMips()) {
                return new Resolved(
                        new CookOutcome.Ready(inPlace.get(), false, variant(image, ""), warnings(request, image)));
            }
            CookRecipe recipe = CookRecipe.of(image, request, compression);
            if (inPlace.isPresent()) {
                recipe = recipe.forMissingMips(bytes);
                bytes = image.lastLevelBytes(bytes);
            }
            CacheEntry entry = cache.entry(bytes, (request.flipped() ? "flipped_" : "") + recipe.name());
            Uncooked uncooked = new Uncooked(request, image, entry, recipe, inPlace);
            Optional<CookedChain> cached = CookedChain.find(recipe, entry);
            return cached.isPresent()
                    ? new Resolved(ready(uncooked, cached.get(), /* freshlyCooked= */ false))
                    : uncooked;
        } catch (ImageException | RuntimeException e) {
            return new Resolved(failed(request, e));
        } catch (LinkageError e) {
            return new Resolved(failed(request, new ImageException(DecoderLinkErrors.cause(e))));
        }
    }

    /** Reads an image's header, and adds the conversions that the request needs. */
    private Image readAsRequested(ImageBytes bytes, CookRequest request) throws ImageException {
        Image image = Image.read(bytes, request.kind());
        if (request.flipped()) {
            image = image.corrected(TexelCorrections.FLIP);
        }
        if (request.kind() == TextureKind.OPACITY) {
            image = image.asOpacity();
        }
        TextureFormat format = image.chain().format();
        return request.isSrgb(format) && !format.hasSrgbForm() && !shadersDecodeSrgb ? image.decompressed() : image;
    }

    /** Cooks once for requests that share a cache entry. Both maps are keyed by a request's index. */
    private Map<Integer, CookOutcome> cook(Map<Integer, Uncooked> job) {
        Uncooked first = job.values().iterator().next();
        Map<Integer, CookOutcome> outcomes = new HashMap<>();
        try {
            CookedChain cooked = CookedChain.cook(first.recipe(), first.entry());
            if (cooked.cacheFault().isPresent()) {
                cacheFailed = true;
            }
            job.forEach((index, each) -> outcomes.put(index, ready(each, cooked, /* freshlyCooked= */ true)));
        } catch (ImageException | RuntimeException e) {
            job.forEach((index, each) -> outcomes.put(index, failed(each.request(), e)));
        }
        return outcomes;
    }

    private CookOutcome ready(Uncooked job, CookedChain cooked, boolean freshlyCooked) {
        List<String> warnings = new ArrayList<>(warnings(job.request(), job.image()));
        cooked.cacheFault()
                .ifPresent(cause -> warnings.add("The cache folder " + cache.folder() + " cannot be written: " + cause
                        + ". Cooked textures stay in memory, and the next run will cook them again."));
        // A result without alpha is the same for every use, so a wall and a decal can share it.
        boolean dependsOnUse = cooked.metadata().hasAlpha() || job.recipe().kind() == TextureKind.OPACITY;
        String variant = variant(job.image(), dependsOnUse ? job.recipe().use() : "");
        MipChainSource made = new CookedMipSource(cooked, job.request());
        MipChainSource source = job.inPlace()
                .<MipChainSource>map(own -> new CompletedMipSource(own, made))
                .orElse(made);
        return new CookOutcome.Ready(source, freshlyCooked, variant, warnings);
    }

    /**
     * Returns a key that is equal for the requests of one image that give the same texels. One request may take the
     * file's texels as they are, while another needs them converted.
     *
     * @param alphaUse the kind and cutoff if the texels depend on them, and otherwise ""
     */
    private static String variant(Image image, String alphaUse) {
        return (image.levelOffsetsBytes().isEmpty() ? "converted " : "own ") + alphaUse;
    }

    private void trim(Config config) {
        try {
            cache.trim(Units.toBytes(config.get(Settings.MAX_CACHE_SIZE)));
        } catch (IOException e) {
            // A read-only cache is someone else's to trim.
        }
    }

    private static List<String> warnings(CookRequest request, Image image) {
        return image.remarks().stream()
                .map(remark -> request.source().describe() + ": " + remark + ".")
                .toList();
    }

    /** Describes a failure. An internal error also fails only this texture, not the scene. */
    private static CookOutcome failed(CookRequest request, Exception fault) {
        String cause = fault instanceof ImageException || fault instanceof UncheckedIOException
                ? fault.getMessage()
                : "an internal error (" + fault + ")";
        return new CookOutcome.Failed(request.source().describe() + ": " + cause + ".");
    }
}
