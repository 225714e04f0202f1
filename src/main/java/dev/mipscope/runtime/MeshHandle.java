package dev.mipscope.runtime;

import dev.mipscope.api.MeshMaterial;
import dev.mipscope.api.MeshObject;
import dev.mipscope.api.Patch;
import dev.mipscope.api.TextureUse;
import dev.mipscope.base.Affine;
import dev.mipscope.feedback.mesh.BoundSlots;
import dev.mipscope.feedback.mesh.MeshInstance;
import dev.mipscope.feedback.mesh.MeshShape;
import dev.mipscope.streaming.journal.ObjectPatches;
import java.util.List;

/**
 * A host's handle to an object that was given by its triangles. The mesh is split into patches, whose distances give
 * the estimate of the mips it needs, and it is also drawn to count pixels.
 */
final class MeshHandle extends ObjectHandle implements MeshObject {
    private final MeshInstance instance;
    private final long updateCountWhenAdded;
    private final float[] boxAndScale = new float[ObjectPatches.PATCH_FLOATS];

    MeshHandle(Engine engine, LevelHandle level, String name, MeshShape shape, MeshMaterial material) {
        super(engine, level, name, usesOf(shape, material), false);
        updateCountWhenAdded = engine.updateCount();
        instance = engine.scene.add(shape, bind(material), requireOpen());
    }

    @Override
    public void setTransform(float[] matrix) {
        requireOpen();
        if (instance.setTransform(Arguments.matrices("matrix", matrix, 1))) {
            placedObjects().transform(requireOpen(), matrix);
            moved();
        }
    }

    @Override
    public void setJoints(float[] matrices) {
        requireOpen();
        if (!instance.shape.isSkinned()) {
            throw new IllegalStateException("object=" + name() + " has no skin");
        }
        int count = Math.max(instance.shape.jointCount(), matrices.length / Affine.FLOATS);
        if (instance.setJoints(Arguments.matrices("matrices", matrices, count))) {
            moved();
        }
    }

    @Override
    public void setMaterial(MeshMaterial material) {
        placedObjects().cover(requireOpen(), covering(engine, usesOf(instance.shape, material)));
        instance.setSlots(bind(material));
        placeSkin();
    }

    @Override
    void setShown(boolean shown) {
        super.setShown(shown);
        instance.setShown(shown);
    }

    @Override
    void remove() {
        // The mesh's buffers are freed behind a fence, so this needs no context.
        super.remove();
        engine.scene.remove(instance);
    }

    /** Makes the object dynamic, unless it is only being put in its place before its first update. */
    private void moved() {
        if (engine.updateCount() > updateCountWhenAdded) {
            placedObjects().makeDynamic(requireOpen());
        }
        placeSkin();
    }

    /** Gives the streamer one box around a skinned mesh's pose, because its patches would not follow the joints. */
    private void placeSkin() {
        if (instance.shape.isSkinned()) {
            instance.writeBoxAndScale(boxAndScale);
            placedObjects().place(requireOpen(), boxAndScale);
        }
    }

    private BoundSlots bind(MeshMaterial material) {
        return new BoundSlots(
                material,
                material.slots().stream()
                        .map(slot -> StreamedTextureHandle.bind(engine, slot))
                        .toList());
    }

    private static List<TextureUse> usesOf(MeshShape shape, MeshMaterial material) {
        return material.slots().stream()
                .map(slot -> new TextureUse(
                        slot.texture(),
                        material.name(),
                        slot.name(),
                        tiled(shape.patches(slot.uvSet()), BoundSlots.tiling(slot.transform()))))
                .toList();
    }

    /**
     * Divides the patches' texel factors (world units per UV unit) by a UV transform's tiling. A tiling of 0 takes
     * every UV to one point, and gives the factor 0, which asks for no mips.
     */
    private static List<Patch> tiled(List<Patch> patches, double tiling) {
        return tiling == 1
                ? patches
                : patches.stream()
                        .map(patch -> new Patch(
                                patch.bounds(), tiling == 0 ? 0 : Affine.finite(patch.texelFactor() / tiling)))
                        .toList();
    }
}
