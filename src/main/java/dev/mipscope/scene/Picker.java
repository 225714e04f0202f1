package dev.mipscope.scene;

import dev.mipscope.api.StreamedTexture;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.model.SceneObject;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.joml.Vector3d;

/** Finds the objects at a pixel from geometry in system memory, so it needs no GPU. Lines and points are never hit. */
public final class Picker {
    /** A decal counts as nearer by this share of its distance, so that it comes before the surface that it lies on. */
    private static final double DECAL_BIAS = 0.001;

    /** An object on the ray, at a distance from the eye in the scene's units. */
    public record Hit(SceneObject object, float distance) {}

    /** Looks up the alpha of textures. */
    public interface Alphas {
        /**
         * Returns a texture's alpha at a UV from 0 to 1, or empty if it is not known.
         *
         * @param inRed whether the texture is an opacity map, which keeps its alpha in red
         * @param texelsPerPixel how many texels of mip 0 the pixel spans along a side
         */
        OptionalDouble at(StreamedTexture texture, boolean inRed, double u, double v, double texelsPerPixel);
    }

    private enum Opacity {
        NONE,
        /** The surface is see-through, or its alpha mask is not known. */
        PARTIAL,
        FULL
    }

    private Picker() {}

    /**
     * Returns the objects that show at a point of the picture, nearest first, up to and including the first that hides
     * the rest; the sky comes last. The ray passes through the holes of an alpha mask. The point counts pixels from the
     * top left corner, so the first pixel's centre is (0.5, 0.5).
     */
    public static List<Hit> pick(
            World world, Camera camera, double x, double y, int widthPixels, int heightPixels, Alphas alphas) {
        PixelRays fromEye = PixelRays.of(new Vector3d(camera.eye()), camera, x, y, widthPixels, heightPixels);
        PixelRays fromSkyCenter = PixelRays.of(new Vector3d(), camera, x, y, widthPixels, heightPixels);
        List<Hit> hits = new ArrayList<>();
        Set<SceneObject> occluders = new HashSet<>();
        for (SceneObject object : world.objects()) {
            PixelRays rays = object.isSky() ? fromSkyCenter : fromEye;
            Ray.Intersection intersection = rays.center()
                    .nearer(
                            object,
                            each -> opacityAt(object, each, rays, alphas) != Opacity.NONE,
                            Ray.Intersection.NONE);
            if (intersection.isHit()) {
                hits.add(new Hit(object, (float) intersection.distance()));
                if (opacityAt(object, intersection, rays, alphas) == Opacity.FULL) {
                    occluders.add(object);
                }
            }
        }
        hits.sort(Comparator.comparing((Hit hit) -> hit.object().isSky()).thenComparingDouble(Picker::depth));
        for (int i = 0; i < hits.size(); i++) {
            if (occluders.contains(hits.get(i).object())) {
                return List.copyOf(hits.subList(0, i + 1));
            }
        }
        return List.copyOf(hits);
    }

    private static Opacity opacityAt(SceneObject object, Ray.Intersection intersection, PixelRays rays, Alphas alphas) {
        Material material = object.material();
        if (!intersection.isFront() && !material.doubleSided()) {
            return Opacity.NONE;
        }
        Opacity whereSolid = material.isSeeThrough() ? Opacity.PARTIAL : Opacity.FULL;
        if (material.alphaMode() == Material.AlphaMode.OPAQUE) {
            return whereSolid;
        }
        OptionalDouble alpha = rays.alpha(object, intersection.firstIndex(), alphas);
        if (alpha.isEmpty()) {
            return Opacity.PARTIAL;
        }
        if (material.alphaMode() == Material.AlphaMode.MASK) {
            return alpha.getAsDouble() < material.alphaCutoff() ? Opacity.NONE : whereSolid;
        }
        return alpha.getAsDouble() > 0 ? Opacity.PARTIAL : Opacity.NONE;
    }

    private static double depth(Hit hit) {
        return hit.distance() * (hit.object().material().kind() == Material.Kind.DECAL ? 1 - DECAL_BIAS : 1);
    }
}
