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

/** A host's handle to an object that is both placed for the estimate and drawn for counts of pixels. */
final class MeshHandle extends ObjectHandle implements MeshObject {
    private final MeshInstance instance;
    private final long firstUpdate;
    private final float[] boxAndScale = new float[ObjectPatches.PATCH_FLOATS];

    MeshHandle(Engine engine, LevelHandle level, String name, MeshShape shape, MeshMaterial material) {
        super(engine, level, name, usesOf(shape, material), false);
        firstUpdate = engine.updateCount();
        instance = engine.scene.add(shape, bind(material), open());
    }

    @Override
    public void setTransform(float[] matrix) {
        open();
        if (instance.setTransform(Arguments.matrices("matrix", matrix, 1))) {
            placedObjects().transform(open(), matrix);
            moved();
        }
    }

    @Override
    public void setJoints(float[] matrices) {
        open();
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
        placedObjects().cover(open(), covering(engine, usesOf(instance.shape, material)));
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

    private void moved() {
        if (engine.updateCount() > firstUpdate) {
            placedObjects().makeDynamic(open());
        }
        placeSkin();
    }

    /** A skin's patches would not follow its joints, so the estimate gets one box round the pose. */
    private void placeSkin() {
        if (instance.shape.isSkinned()) {
            instance.writeBoxAndScale(boxAndScale);
            placedObjects().place(open(), boxAndScale);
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

    /** A transform that takes every UV to one point reads no detail, and asks for no mips. */
    private static List<Patch> tiled(List<Patch> patches, double tiling) {
        return tiling == 1
                ? patches
                : patches.stream()
                        .map(patch -> new Patch(
                                patch.bounds(), tiling == 0 ? 0 : Affine.finite(patch.texelFactor() / tiling)))
                        .toList();
    }
}
