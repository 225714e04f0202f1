package dev.mipscope.scene;

import static dev.mipscope.scene.Views.assertBox;
import static dev.mipscope.scene.Views.update;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.scene.level.Level;
import dev.mipscope.scene.load.SceneLoader;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.SceneObject;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class LevelsTest {
    private final FakeMipscope mipscope = new FakeMipscope();
    private final List<String> events = new ArrayList<>();
    private Path folder;
    private Path cave;

    @BeforeEach
    void writeCave(@TempDir Path temporary) throws Exception {
        folder = temporary;
        cave = GltfFile.quad()
                .set("/nodes/0", "{name:'rock', translation:[0,0,-100]}")
                .writeGlb(folder.resolve("the cave.glb"));
    }

    @Test
    void aLevelLandsInTheNextUpdateAndTheCameraReachesIt() throws Exception {
        World world = open(GltfFile.quad(), true);
        Camera camera = Views.at(world, 0, 0, 0);
        float near = camera.nearPlane();
        float speed = camera.moveSpeed();
        long revision = world.revision();

        Level level = world.loadLevel("cave", cave, true);
        assertThat(level.state()).isEqualTo(Level.State.LOADING);
        world.update(0, camera);

        assertThat(events).containsExactly("cave SHOWN");
        assertThat(world.objects()).extracting(SceneObject::name).containsExactly("node0", "rock");
        assertThat(world.revision()).isNotEqualTo(revision);
        assertBox(world.bounds(), -1, -1, -100, 1, 1, 0);
        assertThat(camera.moveSpeed()).isGreaterThan(speed);
        assertThat(camera.nearPlane()).isEqualTo(near);
        assertThat(world.contents("CAVE").objects())
                .extracting(object -> object.name())
                .containsExactly("rock");
    }

    @Test
    void aHiddenLevelIsNotDrawnPickedOrWanted() throws Exception {
        World world = open(GltfFile.quad(), true);
        world.loadLevel("cave", cave, false);
        update(world, 0);
        world.hideLevel("main");

        assertThat(world.objects()).isEmpty();
        assertThat(Picker.pick(world, Views.at(world, 0, 0, 5), 5, 5, 10, 10, Views.SOLID))
                .isEmpty();
        assertThat(mipscope.levelVisibility).containsEntry("cave", false).containsEntry("main", false);

        world.showLevel("cave");
        assertThat(world.objects()).extracting(SceneObject::name).containsExactly("rock");
        assertThat(mipscope.levelVisibility).containsEntry("cave", true);
    }

    @Test
    void unloadingAndClosingFreeEverything() throws Exception {
        World world = open(GltfFile.quad(), true);
        world.loadLevel("cave", cave, true);
        update(world, 0);

        world.unloadLevel("cave");
        assertThat(mipscope.objects).containsOnlyKeys("node0");
        assertThat(mipscope.openTextures).isOne();
        assertThat(world.levelIds()).containsExactly("main");

        world.close();
        assertThat(mipscope.objects).isEmpty();
        assertThat(mipscope.openTextures).isZero();
    }

    @Test
    void aBackgroundLoadAppearsOnceItsTexturesDoAndWarnsOnTheFrameThread() throws Exception {
        World world = open(GltfFile.quad(), false);
        Path odd = GltfFile.quad().set("{extensionsUsed:['EXT_odd']}").writeGlb(folder.resolve("odd.glb"));
        Level level = world.loadLevel("odd", odd, true);

        updateUntil(world, () -> !mipscope.backgroundLoads.isEmpty());
        assertThat(level.state()).isEqualTo(Level.State.LOADING);
        assertThat(mipscope.warnings).singleElement().asString().contains("EXT_odd");
        mipscope.backgroundLoads.get(0).run();
        update(world, 0);

        assertThat(level.state()).isEqualTo(Level.State.SHOWN);
        assertThat(level.objectCount()).isOne();
    }

    @Test
    void texturesThatArriveAfterAnUnloadAreFreed() throws Exception {
        World world = open(GltfFile.quad(), false);
        world.loadLevel("cave", cave, true);
        updateUntil(world, () -> !mipscope.backgroundLoads.isEmpty());

        world.unloadLevel("cave");
        mipscope.backgroundLoads.get(0).run();
        update(world, 0);

        assertThat(events).containsExactly("cave UNLOADED");
        assertThat(mipscope.openTextures).isOne();
        assertThat(world.objects()).hasSize(1);
    }

    @Test
    void aBrokenFileFailsItsLevelAndFreesTheId() throws Exception {
        World world = open(GltfFile.quad(), false);
        Path broken = Files.writeString(folder.resolve("broken.gltf"), "{");
        Level level = world.loadLevel("cave", broken, true);

        updateUntil(world, () -> !events.isEmpty());

        assertThat(events).containsExactly("cave FAILED");
        assertThat(level.failure().orElseThrow()).hasMessageStartingWith(broken + ": not valid JSON");
        assertThat(world.levelIds()).containsExactly("main");
    }

    @Test
    void aBoxLoadsOnEntryAndUnloadsOnlyPastItsSlack() throws Exception {
        World world = open(withVolume(), true);

        walk(world, 9.9f);
        assertThat(events).isEmpty();
        // The box reaches from 10 to 30, so the slack is 2.
        walk(world, 10, 8.1f, 10, 31.9f);
        assertThat(events).containsExactly("cave SHOWN");
        walk(world, 32.1f, 31, 30);
        assertThat(events).containsExactly("cave SHOWN", "cave UNLOADED", "cave SHOWN");
    }

    @Test
    void aBoxDoesNotFightCommands() throws Exception {
        World world = open(withVolume(), true);
        Level early = world.loadLevel("cave", cave, false);
        walk(world, 0, 0);
        assertThat(early.state()).isEqualTo(Level.State.HIDDEN);

        walk(world, 20);
        assertThat(early.state()).isEqualTo(Level.State.SHOWN);
        assertThat(world.loadLevel("cave", cave, true)).isSameAs(early);

        world.unloadLevel("cave");
        walk(world, 21, 22, 50);
        world.unloadLevel("cave");
        assertThat(events).containsExactly("cave HIDDEN", "cave UNLOADED");
    }

    @Test
    void aWrongIdOrFileSaysWhatIsValidAndChangesNothing() throws Exception {
        World world = open(withVolume(), true);

        assertThatThrownBy(() -> world.showLevel("cvae"))
                .hasMessage("No level has the id cvae. Did you mean cave? Valid ids: main, cave.");
        assertThatThrownBy(() -> world.showLevel("cave")).hasMessageContaining("not loaded");
        assertThatThrownBy(() -> world.unloadLevel("MAIN")).hasMessageContaining("hidden, but not unloaded");
        assertThatThrownBy(() -> world.loadLevel("main", cave, true)).hasMessageContaining("taken by a level");
        assertThatThrownBy(() -> world.loadLevel("cave", folder, true)).hasMessageContaining("taken by a level");
        assertThatThrownBy(() -> world.loadLevel("x", folder.resolve("x.glb"), true))
                .hasMessageContaining("no such file");
        update(world, 0);
        assertThat(world.levels()).extracting(Level::state).containsExactly(Level.State.SHOWN, Level.State.UNLOADED);
    }

    @Test
    void aReplacedScenesGeometryIsGarbageBeforeTheNextOneLoads() throws Exception {
        World world = open(GltfFile.quad(), true);
        WeakReference<Mesh> mesh = new WeakReference<>(world.objects().get(0).mesh());

        world.replace(cave, SceneLoader.read(cave, warning -> {}), () -> {
            System.gc();
            assertThat(mesh.refersTo(null))
                    .as("whether the old mesh was collected")
                    .isTrue();
        });

        assertThat(world.objects()).extracting(SceneObject::name).containsExactly("rock");
    }

    private static GltfFile withVolume() {
        return GltfFile.quad().set("""
                {scenes:[{nodes:[0], extras:{mipscope:{levels:[
                    {id:'cave', uri:'the%20cave.glb', loadWithin:{min:[10,-1,-1], max:[30,1,1]}}]}}}]}""");
    }

    private World open(GltfFile file, boolean synchronous) throws Exception {
        Path path = file.write(folder);
        World world = synchronous ? mipscope.load(path) : mipscope.loadWithBackgroundLevels(path);
        world.addLevelListener(level -> events.add(level.id() + " " + level.state()));
        return world;
    }

    private static void walk(World world, float... xs) {
        for (float x : xs) {
            world.update(0, Views.at(world, x, 0, 0));
        }
    }

    private static void updateUntil(World world, BooleanSupplier done) throws InterruptedException {
        while (!done.getAsBoolean()) {
            Thread.sleep(1);
            update(world, 0);
        }
    }
}
