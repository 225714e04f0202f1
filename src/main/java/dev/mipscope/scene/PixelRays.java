package dev.mipscope.scene;

import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.base.Scalars;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.mesh.TextureSlot;
import dev.mipscope.scene.model.SceneObject;
import java.util.OptionalDouble;
import org.joml.Vector2d;
import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * The ray through a pixel, and the rays through its neighbours to the right and below, which give its UV derivatives.
 */
record PixelRays(Ray center, Ray right, Ray below) {
    /** Returns the rays at a point, which is given in pixels from the top left corner. */
    static PixelRays of(Vector3dc origin, Camera camera, double x, double y, int widthPixels, int heightPixels) {
        double unitsPerPixel = 2 * Math.tan(camera.fovYRadians() / 2.0) / heightPixels;
        double across = (x - widthPixels / 2.0) * unitsPerPixel;
        double up = (heightPixels / 2.0 - y) * unitsPerPixel;
        return new PixelRays(
                ray(origin, camera, across, up),
                ray(origin, camera, across + unitsPerPixel, up),
                ray(origin, camera, across, up - unitsPerPixel));
    }

    /**
     * Returns a triangle's alpha at the pixel: the product of the material's, the vertex colour's and the texture's. It
     * is empty if the texture's alpha is not known.
     */
    OptionalDouble alpha(SceneObject object, int firstIndex, Picker.Alphas alphas) {
        Vector3d weights = center.barycentrics(object, firstIndex);
        double factor =
                object.material().baseColorFactor().w() * interpolate(object, firstIndex, weights, Mesh.COLOR + 3);
        TextureSlot slot = object.material().alphaMap();
        if (slot == null) {
            return OptionalDouble.of(factor);
        }
        Vector2d uv = uv(object, firstIndex, weights, slot);
        Vector2d size = new Vector2d(slot.texture().width(), slot.texture().height());
        Vector2d stepX = uv(object, firstIndex, right.barycentrics(object, firstIndex), slot)
                .sub(uv)
                .mul(size);
        Vector2d stepY = uv(object, firstIndex, below.barycentrics(object, firstIndex), slot)
                .sub(uv)
                .mul(size);
        OptionalDouble texel = alphas.at(
                slot.texture(),
                object.material().opacity() != null,
                wrap(uv.x, slot.sampler().wrapU()),
                wrap(uv.y, slot.sampler().wrapV()),
                Math.sqrt(stepX.length() * stepY.length()));
        return texel.isPresent() ? OptionalDouble.of(factor * texel.getAsDouble()) : texel;
    }

    private static Ray ray(Vector3dc origin, Camera camera, double across, double up) {
        return new Ray(
                origin,
                new Vector3d(across, up, -1)
                        .rotateX(camera.pose().pitchRadians())
                        .rotateY(-camera.pose().yawRadians())
                        .normalize());
    }

    private static Vector2d uv(SceneObject object, int firstIndex, Vector3d weights, TextureSlot slot) {
        double u = 0;
        double v = 0;
        for (int corner = 0; corner < 3; corner++) {
            int vertex = object.mesh().indices()[firstIndex + corner];
            u += weights.get(corner) * object.mesh().uv(vertex, slot.uvSet(), 0);
            v += weights.get(corner) * object.mesh().uv(vertex, slot.uvSet(), 1);
        }
        UvTransform map = slot.transform();
        return new Vector2d(map.uu() * u + map.uv() * v + map.uOffset(), map.vu() * u + map.vv() * v + map.vOffset());
    }

    private static double interpolate(SceneObject object, int firstIndex, Vector3d weights, int offset) {
        float[] vertices = object.vertices();
        double sum = 0;
        for (int corner = 0; corner < 3; corner++) {
            int vertex = object.mesh().indices()[firstIndex + corner];
            sum += weights.get(corner) * vertices[vertex * Mesh.FLOATS_PER_VERTEX + offset];
        }
        return sum;
    }

    private static double wrap(double coordinate, TextureSampler.Wrap wrap) {
        return switch (wrap) {
            case REPEAT -> coordinate - Math.floor(coordinate);
            case MIRROR -> Math.abs(Math.IEEEremainder(coordinate, 2));
            case CLAMP -> Scalars.saturate(coordinate);
        };
    }
}
