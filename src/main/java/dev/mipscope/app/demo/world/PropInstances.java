package dev.mipscope.app.demo.world;

import dev.mipscope.app.demo.model.GltfWriter;
import dev.mipscope.app.demo.model.MaterialBuilder;
import dev.mipscope.app.demo.model.MeshBuilder;
import dev.mipscope.app.demo.model.NodeBuilder;
import dev.mipscope.app.demo.world.PlacedProp.Kind;
import dev.mipscope.base.EnumWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;

/** Adds the trees and rocks, as instances of a few meshes of each kind. Used by one thread. */
final class PropInstances {
    private static final int VARIANTS = 3;

    private record TreeMeshes(int wood, int leaves) {}

    private final GltfWriter file;
    private final Terrain terrain;
    private final List<PlacedProp> props;
    private final Random random;

    PropInstances(GltfWriter file, Terrain terrain, List<PlacedProp> props, Random random) {
        this.file = file;
        this.terrain = terrain;
        this.props = props;
        this.random = random;
    }

    void addTrees(MaterialBuilder oakBark) {
        addTrees(Kind.OAK, Tree::oak, oakBark, "oak_leaves");
        addTrees(Kind.MAPLE, Tree::oak, oakBark, "maple_leaves");
        addTrees(Kind.BIRCH, Tree::birch, file.normalMappedMaterial("birch_bark"), "birch_leaves");
        addTrees(Kind.SPRUCE, Tree::spruce, file.normalMappedMaterial("spruce_bark"), "spruce_needles");
    }

    void addBoulders(MaterialBuilder rock) {
        addRocks(Kind.BOULDER, () -> Rocks.boulder(random, 20), rock);
    }

    void addCrags(MaterialBuilder cliff) {
        addRocks(Kind.CRAG, () -> Rocks.crag(terrain.noise, random), cliff);
    }

    private void addRocks(Kind kind, Supplier<MeshBuilder> carver, MaterialBuilder material) {
        List<Integer> meshes = new ArrayList<>();
        for (int i = 0; i < VARIANTS; i++) {
            meshes.add(file.mesh(carver.get(), material));
        }
        int count = 0;
        for (PlacedProp prop : ofKind(kind)) {
            file.node(name(prop, ++count))
                    .mesh(meshes.get(count % VARIANTS))
                    .at(terrain.at(prop.spot(), (0.1 - 0.5 * terrain.slope(prop.spot())) * prop.scale()))
                    .turned(random.nextDouble(7))
                    .scaled(prop.scale());
        }
    }

    private void addTrees(Kind kind, Function<Random, Tree> grower, MaterialBuilder bark, String leafTexture) {
        MaterialBuilder leaves = file.clampedMaterial(leafTexture).masked();
        List<TreeMeshes> meshes = new ArrayList<>();
        for (int i = 0; i < VARIANTS; i++) {
            Tree tree = grower.apply(random);
            meshes.add(new TreeMeshes(file.mesh(tree.wood(), bark), file.mesh(tree.leaves(), leaves)));
        }
        int count = 0;
        for (PlacedProp prop : ofKind(kind)) {
            String name = name(prop, ++count);
            TreeMeshes variant = meshes.get(count % VARIANTS);
            NodeBuilder trunk = file.node(name)
                    .mesh(variant.wood())
                    .at(terrain.at(prop.spot(), 0))
                    .turned(random.nextDouble(7))
                    .scaled(prop.scale());
            file.child(trunk, name + "_crown").mesh(variant.leaves());
        }
    }

    private List<PlacedProp> ofKind(Kind kind) {
        return props.stream().filter(prop -> prop.kind() == kind).toList();
    }

    private static String name(PlacedProp prop, int number) {
        return String.format(Locale.ROOT, "%s_%03d", EnumWords.of(prop.kind()), number);
    }
}
