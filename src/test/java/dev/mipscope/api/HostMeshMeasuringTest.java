package dev.mipscope.api;

import static dev.mipscope.api.Cameras.at;
import static dev.mipscope.api.Cameras.square;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.mipscope.api.MeshMaterial.Slot;
import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.testing.TestImages;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Meshes that Mipscope draws itself. A square whose scale equals its distance fills the 256 x 256 picture, and so reads mip 2
 * of a texture of 1024, which takes 9 mips.
 */
class HostMeshMeasuringTest {
    private static final int ALL = 256 * 256;

    @TempDir
    Path folder;

    private GlHost host;

    @BeforeEach
    void open() throws MipscopeException {
        host = new GlHost(folder);
        host.mipscope.setView(Cameras.perspective(0));
    }

    @AfterEach
    void close() {
        host.close();
    }

    @Test
    void aMeshHidesWhatLiesBehindItEvenWithoutTextures() throws IOException {
        add("wall", square(), paint("brick"), at(0, -4, 4));
        add("board", square(), new MeshMaterial("plain", List.of()), at(-1, -1, 1));

        assertThat(count("brick")).containsExactly(ALL / 2, 9);
        assertThat(host.type("InvestigateTexture -at 200 10")).contains("At 200 10: wall");
        assertThat(host.type("InvestigateTexture -at 10 200")).doesNotContain("wall");
        assertThat(host.type("InvestigateTexture -at 256 0")).contains("outside the picture of 256x256");
    }

    @Test
    void aMaskShowsWhatLiesBehindItsHolesAndABlendWhatLiesBehindAllOfIt() throws IOException {
        Path image = TestImages.png(folder.resolve("leaf.png"), 256, 256, (x, y) -> y < 64 ? 0xff00ff00 : 0);
        MeshMaterial leaf = material(load(TextureRequest.ofFile("leaf", TextureKind.MASKED_COLOR, image)));
        add("wall", square(), paint("brick"), at(0, -4, 4));
        MeshObject bush = add("bush", square(), leaf.masked(0.5f), at(0, -1, 1));

        assertThat(count("leaf")).containsExactly(ALL / 4, 9);
        assertThat(count("brick")).containsExactly(3 * ALL / 4, 9);
        assertThat(host.type("InvestigateTexture -at 100 10")).contains(": bush, with");

        bush.setMaterial(leaf.blended(0.5f));
        assertThat(count("brick")).containsExactly(ALL, 9);
        assertThat(host.type("InvestigateTexture -at 100 10")).contains(": bush, wall, with");
    }

    @Test
    void backFacesAreCulledUnlessTheMaterialIsTwoSidedAndMirroringKeepsTheFront() throws IOException {
        MeshMaterial brick = paint("brick");
        MeshObject wall = add("wall", square(), brick, new float[] {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1});
        assertThat(count("brick")[0]).isEqualTo(ALL);
        wall.setTransform(new float[] {-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, -1, 1});
        assertThat(count("brick")[0]).isZero();
        wall.setMaterial(brick.twoSided());
        assertThat(count("brick")[0]).isEqualTo(ALL);
    }

    @Test
    void aSkinIsCountedAndEstimatedInItsPose() throws IOException {
        MeshMaterial cloth = paint("cloth");
        MeshObject flag = add("flag", Cameras.skinnedSquare(), cloth, at(0, -64, 1));
        assertThat(count("cloth")[0]).isEqualTo(4 * 4);
        assertThat(cloth.slots().get(0).texture().wantedMips()).isEqualTo(7);

        float[] joints = new float[32];
        System.arraycopy(at(0, 62, 2), 0, joints, 16, 16);
        flag.setJoints(joints);
        assertThat(count("cloth")).containsExactly(ALL, 9);
        host.mipscope.set("UseMeasuredDemand", "false");
        host.settle();
        assertThat(cloth.slots().get(0).texture().wantedMips()).isEqualTo(9);
        assertThatThrownBy(() -> flag.setJoints(new float[16])).hasMessageContaining("needs 32");
    }

    @Test
    void eachSlotIsReadAtItsOwnUvsEvenBeyondSix() throws IOException {
        List<Slot> slots = new ArrayList<>(IntStream.range(0, 7)
                .mapToObj(i -> new Slot("layer", texture("layer" + i)))
                .toList());
        slots.add(new Slot("detail", texture("detail"), 0, new UvTransform(0.5f, 0, 0, 0, 0.5f, 0)));
        slots.add(new Slot("light", texture("light"), 1, UvTransform.NONE));
        TriangleMesh mesh = square().withSecondUvs(new float[] {0, 0, 0.25f, 0, 0.25f, 0.25f, 0, 0.25f});
        add("ground", mesh, new MeshMaterial("ground", slots), at(0, -1, 1));

        assertThat(count("layer6")).containsExactly(ALL, 9);
        assertThat(count("detail")).containsExactly(ALL, 10);
        assertThat(count("light")).containsExactly(ALL, 11);
    }

    @Test
    void aStretchedSlotBeyondTheSixthIsReadAtItsMinorAxis() throws IOException {
        List<Slot> slots = new ArrayList<>(IntStream.range(0, 6)
                .mapToObj(i -> new Slot("layer", texture("layer" + i)))
                .toList());
        slots.add(new Slot("grain", texture("grain"), 0, new UvTransform(0.5f, 0, 0, 0, 2, 0)));
        add("plank", square(), new MeshMaterial("plank", slots), at(0, -1, 1));

        // A pixel covers 2 x 8 texels, so an anisotropic filter reads mip 1, and any other reads mip 3.
        host.mipscope.set("MaxAnisotropy", "8");
        assertThat(count("grain")).containsExactly(ALL, 10);
        host.mipscope.set("MaxAnisotropy", "1");
        assertThat(count("grain")).containsExactly(ALL, 8);
        assertThat(count("layer5")).containsExactly(ALL, 9);
    }

    @Test
    void anOrthographicViewNeedsTheSameMipsAtAnyDistance() throws IOException {
        MeshMaterial near = paint("near");
        MeshMaterial far = paint("far");
        add("left", square(), near, at(-1, -1, 1));
        add("right", square(), far, at(1, -90, 1));
        host.mipscope.setView(Cameras.orthographic(2));

        assertThat(count("near")).containsExactly(ALL / 4, 8);
        assertThat(count("far")).containsExactly(ALL / 4, 8);
        host.mipscope.set("UseMeasuredDemand", "false");
        host.settle();
        assertThat(List.of(near, far))
                .extracting(each -> each.slots().get(0).texture().wantedMips())
                .containsExactly(8, 8);

        Path trace = folder.resolve("flat.trace");
        assertThat(host.type("Record \"" + trace + "\"; StreamAllResources; StopRecording"))
                .doesNotContain("Error");
        List<CommandResult> replay = new ArrayList<>();
        host.mipscope.execute("Replay \"" + trace + "\"", replay::add);
        host.runUntil(() -> {}, () -> !replay.isEmpty());
        assertThat(replay.get(0).ok()).as(replay.get(0).text()).isTrue();
    }

    @Test
    void framesAreSampledWithNoCommandAndSurviveAReset() {
        add("wall", square(), paint("brick"), at(0, -1, 1));
        host.runUntil(() -> {}, () -> host.mipscope.stats().sharpPercent().orElse(0) == 100);

        host.type("LoseDevice");
        host.mipscope.setView(Cameras.perspective(1));
        assertThat(host.type("Measure")).contains("of 32768");
    }

    @Test
    void whatOnlyAPredictedCameraSeesIsWanted() {
        // The estimate asks for nothing, and the wall keeps just outside the view.
        host.mipscope.set("LightmapStreamingFactor", "0.01");
        MeshMaterial light = paint("light");
        StreamedTexture texture = light.slots().get(0).texture();
        texture.set("LODGroup", "Lightmap");
        MeshObject wall = add("wall", square(), light, at(2.05f, -1, 1));
        host.settle();
        assertThat(texture.wantedMips()).isEqualTo(7);

        long startNanos = System.nanoTime();
        host.runUntil(
                () -> {
                    float x = (System.nanoTime() - startNanos) / 1e9f;
                    host.mipscope.setView(Cameras.perspective(x));
                    wall.setTransform(at(x + 2.05f, -1, 1));
                },
                () -> texture.wantedMips() >= 9);
        assertThat(host.type("Measure")).doesNotContain("by 1 visible");
    }

    @Test
    void instancesShareOneMeshWhichGoesWithTheLastOfThem() {
        TriangleMesh mesh = square();
        MeshMaterial brick = paint("brick");
        MeshObject first = add("first", mesh, brick, at(-1, -2, 1));
        MeshObject second = add("second", mesh, brick, at(1, -2, 1));
        add("sky", square(), brick, at(0, 9, 1));
        host.settle();
        assertThat(host.type("ListResources")).contains("first").doesNotContain("second", "sky");

        first.close();
        assertThat(host.type("Measure")).contains("of 16384");
        second.close();
        host.settle();
        host.runUntil(() -> {}, () -> !host.type("ListResources").contains("first"));
    }

    private MeshObject add(String name, TriangleMesh mesh, MeshMaterial material, float[] transform) {
        MeshObject object = host.mipscope.addMesh(name, mesh, material);
        object.setTransform(transform);
        return object;
    }

    private MeshMaterial paint(String name) {
        return material(texture(name));
    }

    private static MeshMaterial material(StreamedTexture texture) {
        return new MeshMaterial("paint", List.of(new Slot("color", texture)));
    }

    private StreamedTexture texture(String name) {
        Path file = TestImages.dds(folder.resolve(name + ".dds"), TextureFormat.BC1, 1024, 1024, new int[11]);
        return load(TextureRequest.ofFile(name, TextureKind.COLOR, file));
    }

    private StreamedTexture load(TextureRequest request) {
        return host.mipscope.loadTextures(List.of(request)).get(0);
    }

    /** Returns the pixels that read a texture once streaming has settled, and the mips that they need. */
    private int[] count(String name) throws IOException {
        host.settle();
        List<CommandResult> results = new ArrayList<>();
        host.mipscope.execute("Measure", results::add);
        host.mipscope.update();
        for (JsonNode texture :
                new ObjectMapper().readTree(results.get(0).json()).get("textures")) {
            if (texture.get("name").asText().equals(name)) {
                return new int[] {
                    texture.get("pixels").asInt(), texture.get("measuredMips").asInt()
                };
            }
        }
        return new int[2];
    }
}
