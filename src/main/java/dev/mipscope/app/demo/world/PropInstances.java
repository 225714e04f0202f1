package dev.mipscope.app.demo.world;

import dev.mipscope.app.demo.model.GltfWriter;
import dev.mipscope.app.demo.model.MaterialBuilder;
import dev.mipscope.app.demo.model.MeshBuilder;
import dev.mipscope.app.demo.world.PlacedProp.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;

/** Adds the trees and rocks, as instances of a few meshes of each kind. Used by one thread. */
final class PropInstances {
    private static final int VARIANTS = 3;

    private final GltfWriter file;
    private final Terrain terrain;
    private final List<PlacedProp> standing;
    private final Random random;

    PropInstances(GltfWriter file, Terrain terrain, List<PlacedProp> standing, Random random) {
        this.file = file;
        this.terrain = terrain;
        this.standing = standing;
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
        for (PlacedProp thing : ofKind(kind)) {
            file.node(name(thing, ++count))
                    .mesh(meshes.get(count % VARIANTS))
                    .at(terrain.at(thing.spot(), (0.1 - 0.5 * terrain.slope(thing.spot())) * thing.scale()))
                    .turned(random.nextDouble(7))
                    .scaled(thing.scale());
        }
    }

    private void addTrees(Kind kind, Function<Random, Tree> grower, MaterialBuilder bark, String leafTexture) {
        MaterialBuilder leaves = file.clampedMaterial(leafTexture).masked();
        List<int[]> meshes = new ArrayList<>();
        for (int i = 0; i < VARIANTS; i++) {
            Tree tree = grower.apply(random);
            meshes.add(new int[] {file.mesh(tree.wood(), bark), file.mesh(tree.leaves(), leaves)});
        }
        int count = 0;
        for (PlacedProp thing : ofKind(kind)) {
            String name = name(thing, ++count);
            int[] variant = meshes.get(count % VARIANTS);
            file.child(
                            file.node(name)
                                    .mesh(variant[0])
                                    .at(terrain.at(thing.spot(), 0))
                                    .turned(random.nextDouble(7))
                                    .scaled(thing.scale()),
                            name + "_crown")
                    .mesh(variant[1]);
        }
    }

    private List<PlacedProp> ofKind(Kind kind) {
        return standing.stream().filter(thing -> thing.kind() == kind).toList();
    }

    private static String name(PlacedProp thing, int number) {
        return String.format(Locale.ROOT, "%s_%03d", thing.kind().name().toLowerCase(Locale.ROOT), number);
    }
}
