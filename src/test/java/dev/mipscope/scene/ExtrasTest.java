package dev.mipscope.scene;

import static dev.mipscope.scene.Views.assertBox;
import static dev.mipscope.scene.Views.assertDeformed;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureUse;
import dev.mipscope.scene.mesh.Boxes;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.CameraPose;
import dev.mipscope.scene.model.Fog;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.scene.model.SceneObject;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExtrasTest {
    private final FakeMipscope mipscope = new FakeMipscope();

    @TempDir
    Path folder;

    @Test
    void aLightmapHasItsOwnUvSetGroupAndTexelFactor() throws Exception {
        GltfFile file = GltfFile.quad()
                .attribute("TEXCOORD_1", 2, 0, 0, 0, 0.25f, 0.25f, 0.25f, 0.25f, 0)
                .set("{images:[{uri:'wall.png'}, {uri:'light.png'}], textures:[{source:0}, {source:1}]}")
                .set("/materials/0", extras("lightmap:{index:1, intensity:2.5}"));

        assertThat(load(file).objects().get(0).material().lightmapIntensity()).isEqualTo(2.5f);
        assertThat(mipscope.requests)
                .extracting(request -> request.group().orElse(""))
                .containsExactly("", "Lightmap");
        assertThat(mipscope.objects.get("node0"))
                .extracting(TextureUse::slot, use -> use.patches().get(0).texelFactor())
                .containsExactly(tuple("baseColor", 2f), tuple("lightmap", 8f));
    }

    @ParameterizedTest
    @CsvSource({
        "decal, DECAL, BLEND, false, ''",
        "additive, ADDITIVE, BLEND, true, ''",
        "sky, SKY, OPAQUE, true, Skybox"
    })
    void aKindDecidesBlendingLightAndGroup(
            String key, Material.Kind kind, Material.AlphaMode mode, boolean unlit, String group) throws Exception {
        World world = load(GltfFile.quad().set("/materials/0", extras(key + ":true")));

        assertThat(world.objects().get(0).material())
                .extracting(Material::kind, Material::alphaMode, Material::unlit)
                .containsExactly(kind, mode, unlit);
        assertThat(mipscope.requests.get(0).group().orElse("")).isEqualTo(group);
        assertThat(mipscope.objects).containsOnlyKeys("node0");
        assertThat(mipscope.dynamicObjects).isEmpty();
    }

    @Test
    void aTexturesOwnGroupWinsOverItsUse() throws Exception {
        load(GltfFile.quad()
                .set("/materials/0", extras("sky:true"))
                .set("/textures/0", extras("group:'Cinematic', cinematicMips:2")));

        TextureRequest request = mipscope.requests.get(0);
        assertThat(request.group()).contains("Cinematic");
        assertThat(request.cinematicMips()).isEqualTo(2);
    }

    @Test
    void theSkyIsOutsideTheBoundsGoesWithTheEyeAndIsPickedLast() throws Exception {
        World world = load(GltfFile.quad().set("""
                {materials:[{extras:{mipscope:{sky:true}}}, {alphaMode:'BLEND'}],
                 meshes:[{primitives:[{attributes:{POSITION:0}, indices:3, material:0}]},
                         {primitives:[{attributes:{POSITION:0}, indices:3, material:1}]}],
                 nodes:[{name:'sky', mesh:0, translation:[0,0,-2]}, {name:'glass', mesh:1, translation:[50,0,-9]}]}"""));

        assertBox(world.bounds(), 49, -1, -9, 51, 1, -9);
        assertThat(Picker.pick(world, Views.at(world, 50, 0, 0), 50, 50, 100, 100, Views.SOLID))
                .extracting(hit -> hit.object().name())
                .containsExactly("glass", "sky");
    }

    @Test
    void aSceneHasFogAndTours() throws Exception {
        World world = load(GltfFile.quad()
                .set("{scenes:[{nodes:[0]}]}")
                .set("/scenes/0", extras("fog:{color:[0.5,1,0], distance:150}, tour:['A', 'B'], shortTour:['C']")));

        assertThat(world.fog()).contains(new Fog(new Vector3f(0.5f, 1, 0), 150));
        assertThat(world.tour()).containsExactly("A", "B");
        assertThat(world.shortTour()).containsExactly("C");
        assertThat(world.file()).hasParentRaw(folder);
    }

    @Test
    void particlesRiseShrinkFadeAndFaceTheCameraFurthestFirst() throws Exception {
        World world = load(fire("count:2, lifeSeconds:4, radius:0, riseSpeed:2, startSize:2, endSize:0"));
        Camera above = new Camera(new CameraPose(new Vector3f(5, 50, 0), new Vector3f(5, 0, 0), 60), world.bounds());
        world.update(0, above);
        world.update(3, above);

        // Their ages are 3/4 and 1/4, so they are 6 and 2 up, with sides of 0.5 and 1.5. Up the picture is -Z.
        SceneObject fire = world.objects().get(0);
        assertDeformed(fire, 0, Mesh.POSITION, -0.75f, 2, -0.75f);
        assertDeformed(fire, 7, Mesh.POSITION, 0.25f, 6, 0.25f);
        assertDeformed(fire, 0, Mesh.COLOR, 1, 1, 1, 0.75f);
        assertThat(fire.world().m30()).isEqualTo(5);
        assertThat(fire.material().alphaMode()).isEqualTo(Material.AlphaMode.BLEND);
        assertThat(fire.isTracked()).isFalse();
        assertThat(mipscope.objects).isEmpty();
    }

    @Test
    void particlesDependOnTheTimeAloneAndStayInTheirBox() throws Exception {
        World jumped = Views.play(load(fire("count:50")), 5);
        World stepped = load(fire("count:50"));
        SceneObject fire = stepped.objects().get(0);
        float[] vertices = Objects.requireNonNull(fire.deformedVertices());
        for (int frame = 0; frame <= 40; frame++) {
            Views.update(stepped, frame / 8.0);
            for (int at = 0; at < vertices.length; at += Mesh.FLOATS_PER_VERTEX) {
                Vector3f corner = new Vector3f(vertices[at] + 5, vertices[at + 1], vertices[at + 2]);
                assertThat(Boxes.distance(fire.bounds(), corner)).isZero();
            }
        }

        assertThat(vertices).isEqualTo(jumped.objects().get(0).deformedVertices());
    }

    @Test
    void anUnknownKeyIsNotedOnceAndOtherProgramsExtrasNotAtAll() throws Exception {
        load(GltfFile.quad().set("""
                {nodes:[{mesh:0, extras:{mipscope:{emiter:1}}}, {extras:{mipscope:{emiter:2}}},
                        {extras:{other:1}}, {extras:'text'}]}"""));

        assertThat(mipscope.warnings)
                .isEqualTo(List.of(folder.resolve("model.gltf")
                        + ": the unknown key nodes[].extras.mipscope.emiter is ignored. Did you mean emitter?"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            textures  | cinematicMips:1.5              | cinematicMips must be a whole number from 0 to 15
            textures  | group:7                        | group must be a string that is not empty
            materials | sky:'yes'                      | sky must be true or false
            materials | sky:true, decal:true           | sky cannot go with decal
            materials | lightmap:0                     | lightmap must be an object
            materials | lightmap:{index:1}             | lightmap.index must be the index of a texture; the file has 1
            nodes     | emitter:{}                     | emitter.material must be the index of a material; the file has 1
            nodes     | emitter:{count:2000000000}     | emitter.count must be a whole number from 1 to 10000
            nodes     | emitter:{lifeSeconds:0}        | emitter.lifeSeconds must be a number from 0.001 to 1000000
            scenes    | fog:{color:[1,1], distance:1}  | fog.color must be three numbers from 0 to 1000
            scenes    | tour:['A', null]               | tour must be a list of strings
            scenes    | levels:[{id:'Main', uri:'a'}]  | levels[0].id is Main, which another level has
            scenes    | levels:[{id:'a', uri:'data:,'}] | levels[0].uri is a data URI, and a level must be a file
            scenes    | levels:[{id:'a', uri:'a', loadWithin:{min:[1,0,0], max:[0,0,0]}}] | levels[0].loadWithin.min must not be above max on any axis
            """)
    void aWrongValueNamesTheFileAndTheField(String list, String fields, String complaint) {
        GltfFile file = GltfFile.quad().set("{scenes:[{nodes:[0]}]}").set("/" + list + "/0", extras(fields));

        assertThatThrownBy(() -> load(file))
                .isInstanceOf(SceneException.class)
                .hasMessage(folder.resolve("model.gltf") + ": " + list + "[0].extras.mipscope." + complaint);
        assertThat(mipscope.loadCalls).isZero();
    }

    private static GltfFile fire(String fields) {
        return GltfFile.quad()
                .set("{nodes:[{translation:[5,0,0]}]}")
                .set("/nodes/0", extras("emitter:{material:0, " + fields + "}"));
    }

    private static String extras(String fields) {
        return "{extras:{mipscope:{" + fields + "}}}";
    }

    private World load(GltfFile file) throws Exception {
        return mipscope.load(file.write(folder));
    }
}
