package dev.mipscope.gdx;

import com.badlogic.gdx.graphics.g3d.ModelCache;
import com.badlogic.gdx.graphics.g3d.Renderable;
import com.badlogic.gdx.graphics.g3d.RenderableProvider;
import com.badlogic.gdx.graphics.g3d.particles.ParticleSystem;
import com.badlogic.gdx.graphics.g3d.particles.batches.ParticleBatch;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.FlushablePool;
import dev.mipscope.api.Mipscope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Keeps Mipscope's objects equal to a game's renderables. libGDX has no scene graph and tells nobody of changes, so each frame
 * compares what every provider gives with what it gave before.
 */
final class FollowedScene {
    /** A model cache that is rebuilt in every frame is copied only this often. */
    private static final int PASSES_BETWEEN_COPIES = 16;

    /**
     * The radius that marks a model cache's part as copied. Any negative radius means "not calculated".
     * Nothing else shows a rebuild, since the cache writes the new vertices into the same meshes.
     */
    private static final float COPIED = -2;

    /** The radius that libGDX gives the parts of a model cache when it rebuilds them. */
    private static final float REBUILT = -1;

    private static final class Followed {
        /** The provider's parts, in the order in which it gives them. */
        final List<FollowedPart> parts = new ArrayList<>();

        long seenInPass;
        long nextCopyPass;
    }

    private final Mipscope mipscope;
    private final MeshCopies copies = new MeshCopies();
    private final IdentityHashMap<RenderableProvider, Followed> providers = new IdentityHashMap<>();
    private final Array<Renderable> renderables = new Array<>();
    private final FlushablePool<Renderable> pool = new FlushablePool<>() {
        @Override
        protected Renderable newObject() {
            return new Renderable();
        }
    };
    private long pass;

    FollowedScene(Mipscope mipscope) {
        this.mipscope = mipscope;
    }

    void follow(Iterable<? extends RenderableProvider> world) {
        pass++;
        for (RenderableProvider provider : world) {
            // The meshes of particles are rewritten in every frame. Their textures count as untracked when they are
            // bound.
            if (!(provider instanceof ParticleSystem || provider instanceof ParticleBatch<?>)) {
                Followed followed = providers.computeIfAbsent(provider, unused -> new Followed());
                followed.seenInPass = pass;
                follow(provider, followed);
            }
        }
        providers.values().removeIf(followed -> {
            boolean isGone = followed.seenInPass != pass;
            if (isGone) {
                followed.parts.forEach(FollowedPart::close);
            }
            return isGone;
        });
    }

    /** Makes the next pass copy every model cache that has been rebuilt. */
    void copyCachesInNextPass() {
        pass += PASSES_BETWEEN_COPIES;
    }

    private void follow(RenderableProvider provider, Followed followed) {
        renderables.clear();
        provider.getRenderables(renderables, pool);
        boolean isRebuiltCache = provider instanceof ModelCache
                && !renderables.isEmpty()
                && renderables.first().meshPart.radius == REBUILT;
        if (!isRebuiltCache) {
            followRenderables(followed.parts);
        } else if (pass >= followed.nextCopyPass) {
            followed.nextCopyPass = pass + PASSES_BETWEEN_COPIES;
            followed.parts.forEach(FollowedPart::close);
            followed.parts.clear();
            renderables.first().meshPart.radius = COPIED;
            followRenderables(followed.parts);
        }
        renderables.clear();
        pool.flush();
    }

    private void followRenderables(List<FollowedPart> parts) {
        int count = 0;
        for (Renderable renderable : renderables) {
            if (renderable.material != null
                    && MeshCopies.hasTriangles(renderable.meshPart)
                    && movePartTo(count, parts, renderable)) {
                parts.get(count++).follow(renderable);
            }
        }
        while (parts.size() > count) {
            parts.remove(parts.size() - 1).close();
        }
    }

    /**
     * Moves a renderable's part to a place in the list, or adds it there. The part may lie later if an earlier one has
     * been switched off or on. Returns false if the renderable's model has been unloaded, since its mesh's memory has
     * been freed and must not be read.
     */
    private boolean movePartTo(int place, List<FollowedPart> parts, Renderable renderable) {
        int found = place;
        while (found < parts.size() && !parts.get(found).range.isOf(renderable.meshPart)) {
            found++;
        }
        if (found == parts.size()) {
            if (StockMaterials.hasDisposedTexture(renderable.material)) {
                return false;
            }
            parts.add(new FollowedPart(mipscope, copies, renderable));
        }
        Collections.swap(parts, place, found);
        return true;
    }

    /** Closes the objects that use a texture. If it was only cooked again, the objects come back in the next frame. */
    void dropUsersOf(StreamingTexture texture) {
        if (texture.users > 0) {
            providers
                    .values()
                    .forEach(followed -> followed.parts.removeIf(part -> {
                        boolean uses = part.uses(texture);
                        if (uses) {
                            part.close();
                        }
                        return uses;
                    }));
        }
    }
}
