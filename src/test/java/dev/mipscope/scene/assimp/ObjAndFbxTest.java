package dev.mipscope.scene.assimp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.MeshMaterial.UvTransform;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.api.TextureSampler;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.FakeMipscope;
import dev.mipscope.scene.World;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.SceneException;
import dev.mipscope.testing.PublicData;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Most tests convert in this process, which is quicker; those that use {@code mipscope.load} go the whole way. */
class ObjAndFbxTest {
    private static final String OBJ = """
            mtllib wall.mtl
            o wall
            v 0 0 0
            v 2 0 0
            v 2 1 0
            v 0 1 0
            vt 0 0
            vt 1 0
            vt 1 1
            vt 0 1
            usemtl brick
            f 1/1 2/2 3/3 4/4
            """;

    /** Z is up and the unit is the metre. The quad stands 2 wide and 1 high, 5 along X. */
    private static final String FBX = """
            ; FBX 7.4.0 project file
            FBXHeaderExtension: { FBXVersion: 7400
            }
            GlobalSettings: { Properties70: {
                P: "UpAxis", "int", "Integer", "",2
                P: "FrontAxis", "int", "Integer", "",1
                P: "FrontAxisSign", "int", "Integer", "",-1
                P: "UnitScaleFactor", "double", "Number", "",100
            } }
            Objects: {
                Geometry: 1, "Geometry::", "Mesh" {
                    Vertices: *12 { a: 0,0,0,2,0,0,2,0,1,0,0,1 }
                    PolygonVertexIndex: *4 { a: 0,1,2,-4 }
                    LayerElementUV: 0 {
                        MappingInformationType: "ByPolygonVertex"
                        ReferenceInformationType: "Direct"
                        UV: *8 { a: 0,0,1,0,1,1,0,1 }
                    }
                    LayerElementMaterial: 0 {
                        MappingInformationType: "AllSame"
                        ReferenceInformationType: "IndexToDirect"
                        Materials: *1 { a: 0 }
                    }
                    Layer: 0 { LayerElement: {
                        Type: "LayerElementUV"
                        TypedIndex: 0
                    } LayerElement: {
                        Type: "LayerElementMaterial"
                        TypedIndex: 0
                    } }
                }
                Model: 2, "Model::壁", "Mesh" { Properties70: {
                    P: "Lcl Translation", "Lcl Translation", "", "A",5,0,0
                } }
                Material: 3, "Material::brick", "" { ShadingModel: "lambert"
                }
                Texture: 4, "Texture::map", "" {
                    RelativeFilename: "..\\Art\\MAPS\\brick.png"
                    ModelUVScaling: 2,4
                }
            }
            Connections: {
                C: "OO",2,0
                C: "OO",1,2
                C: "OO",3,2
                C: "OP",4,3, "DiffuseColor"
            }
            """;

    private final FakeMipscope mipscope = new FakeMipscope();

    @TempDir
    Path folder;

    @Test
    void anObjMapKeepsItsOwnOffsetAndScale() throws Exception {
        touch("brick.png");
        World world = mipscope.load(
                obj("map_Kd -o 0.5 0.25 0 -s 2.0 4.0 1.0 brick.png\r\nnewmtl other\nmap_Kd -s 9 9 1 brick.png"));

        // With v running downwards, v' = 1 - (4 (1 - v) + 0.25).
        assertThat(world.objects().get(0).material().baseColor().transform())
                .isEqualTo(new UvTransform(2, 0, 0.5f, 0, 4, -3.25f));
    }

    @Test
    void anObjOpensWithItsTextureUpright() throws Exception {
        Path image = touch("brick.png");
        World world = mipscope.load(obj("Kd 0 0 0\nmap_Kd brick.png"));

        assertThat(mipscope.requests).extracting(TextureRequest::file).containsExactly(image);
        assertThat(mipscope.warnings).isEmpty();
        assertThat(world.objects()).singleElement().satisfies(wall -> {
            assertThat(wall.name()).isEqualTo("wall");
            assertThat(wall.material().baseColorFactor()).isEqualTo(new Vector4f(1));
            assertThat(wall.mesh().indices()).hasSize(6);
            float[] vertices = wall.mesh().vertices();
            for (int at = 0; at < vertices.length; at += Mesh.FLOATS_PER_VERTEX) {
                assertThat(vertices[at + Mesh.UV0]).isEqualTo(vertices[at + Mesh.POSITION] / 2);
                assertThat(vertices[at + Mesh.UV0 + 1]).isEqualTo(1 - vertices[at + Mesh.POSITION + 1]);
            }
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            .\\Maps\\OLD BRICK.tga                | maps/old brick.TGA
            C:\\Users\\me\\Job\\maps\\brick.png   | maps/brick.png
            "D:\\Art\\brick.png"                  | brick.png
            \\\\share.invalid\\art\\brick.png     | Textures/brick.png
            -bm 1 -clamp off 100%25.png           | 100%25.png
            """)
    void aTexturePathFromWindowsFindsItsFile(String written, String onDisk) throws Exception {
        Path image = touch(onDisk);

        assertThat(Files.isSameFile(
                        convert(obj("map_Kd " + written)).requests().get(0).file(), image))
                .isTrue();
    }

    @ParameterizedTest
    @CsvSource({"UTF-8, \uFEFF, 煉瓦", "UTF-16LE, \uFEFF, кирпич", "UTF-8, '', لبنة", "windows-1252, '', Mauer Größe"})
    void textSavedAnotherWayKeepsItsNames(String charset, String mark, String name) throws Exception {
        Path file = folder.resolve("wall.obj");
        Files.writeString(file, mark + OBJ.replace("brick", name).replace("\n", "\r\n"), Charset.forName(charset));
        Files.writeString(
                folder.resolve("WALL.MTL"), mark + "newmtl " + name + "\r\nKd 1 0 0.5\r\n", Charset.forName(charset));

        Material material = material(file);

        assertThat(material.name()).isEqualTo(name);
        assertThat(material.baseColorFactor()).isEqualTo(new Vector4f(1, 0, 0.5f, 1));
    }

    @ParameterizedTest
    @CsvSource({"windows-1251, кирпич.png", "windows-31j, 表面.png"})
    void aTextureNamedInAWindowsCodePageIsFound(String charset, String name) throws Exception {
        assumeTrue("UTF-8".equals(System.getProperty("sun.jnu.encoding")), "file names are not UTF-8 here");
        Path image = touch(name);
        Path file = obj("");
        Files.writeString(folder.resolve("wall.mtl"), "newmtl brick\nmap_Kd " + name + "\n", Charset.forName(charset));

        assertThat(convert(file).requests()).extracting(TextureRequest::file).containsExactly(image);
    }

    @Test
    void everyMapFindsItsSlot() throws Exception {
        ModelDraft draft = convert(obj("""
                map_Kd leaf.png
                map_Ka leaf.png
                map_d leaf.png
                map_Bump leaf_ddn.png
                bump north_wall_height.png
                MAP_KS shine.png
                map_Ke glow.png
                map_Pr rough.png
                disp -mm 0 1 rough.png
                map_aat on
                """));

        assertThat(draft.requests())
                .extracting(TextureRequest::name, TextureRequest::kind)
                .containsExactly(
                        tuple("leaf", TextureKind.MASKED_COLOR),
                        tuple("leaf_ddn", TextureKind.NORMAL),
                        tuple("glow", TextureKind.COLOR),
                        tuple("shine", TextureKind.COLOR),
                        tuple("north_wall_height", TextureKind.DATA),
                        tuple("rough", TextureKind.DATA));
        assertThat(slots(mipscope.finish(draft).placements().get(0).material()))
                .containsExactly(
                        "baseColor=leaf",
                        "normal=leaf_ddn",
                        "emissive=glow",
                        "ambient=leaf",
                        "height=north_wall_height",
                        "specular=shine",
                        "roughness=rough",
                        "displacement=rough");
        assertThat(draft.files()).containsExactly(folder.resolve("wall.obj"), folder.resolve("wall.mtl"));
        assertThat(mipscope.warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            brick.png # diffuse                    | brick.png
            brick.png#diffuse                      | brick.png
            brick.png\t# was old.png -s 2 2 1      | brick.png
            Map #3.png                             | Map #3.png
            Map #3.png # from Max                  | Map #3.png
            brick.png -bm 0.5                      | brick.png
            -s 1 -t 0 0 -imfchan l -cc on 01 a.png | 01 a.png
            -o 0 0 512.png                         | 512.png
            """)
    void aMapsPathIsToldFromItsOptionsAndItsComment(String written, String onDisk) throws Exception {
        Path image = touch(onDisk);

        Material material = material(obj("map_Kd " + written));

        assertThat(mipscope.requests).extracting(TextureRequest::file).containsExactly(image);
        assertThat(material.baseColor().transform()).isEqualTo(UvTransform.NONE);
    }

    @Test
    void aLineMayContinueAndAnOptionMayLeaveNumbersOut() throws Exception {
        Material material = material(obj("Kd 0,5 # grey\nTr 0.25\nmap_Ks -s 3 -clamp on \\\r\n  shine.png"));

        assertThat(material.baseColorFactor()).isEqualTo(new Vector4f(0.5f, 0.5f, 0.5f, 0.75f));
        assertThat(material.otherMaps()).singleElement().satisfies(slot -> {
            assertThat(slot.texture().name()).isEqualTo("shine");
            assertThat(slot.transform()).isEqualTo(new UvTransform(3, 0, 0, 0, 1, 0));
            assertThat(slot.sampler().wrapV()).isEqualTo(TextureSampler.Wrap.CLAMP);
        });
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wall.mtl # materials | brick # red   | brick
            other.mtl wall.mtl   | brick         | Brick # the red one
            wall.mtl             | Material #2   | Material #2
            """)
    void commentsAndSeveralLibrariesLoseNoMaterial(String libraries, String used, String declared) throws Exception {
        Files.writeString(folder.resolve("other.mtl"), "newmtl other\nKd 0 1 0\n");
        Files.writeString(
                folder.resolve("wall.mtl"), "newmtl Material #1\nKd 0 0 1\nnewmtl " + declared + "\nKd 1 0 0\n");
        String text = OBJ.replace("wall.mtl", libraries)
                .replace("brick", used)
                .replace("4/4", "4/4 # a quad")
                .replace("v 2 0 0", "v 2 0 0 # a corner");

        assertThat(material(Files.writeString(folder.resolve("wall.obj"), text)).baseColorFactor())
                .isEqualTo(new Vector4f(1, 0, 0, 1));
        assertThat(mipscope.warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "3dsMax|main|baseColorMap, baseColor",
        "3dsMax|Parameters|base_color_map, baseColor",
        "Maya|TEX_color_map, baseColor",
        "Maya|baseColor, baseColor",
        "3dsMax|main|emissionMap, emissive",
        "3dsMax|main|norm_map, normal",
        "NormalMap, normal",
        "Bump, height",
        "TransparentColor, opacity",
        "SpecularColor, specularColor",
        "3dsMax|extension|clearcoatRoughnessMap, clearcoatRoughness",
        "Maya|TEX_ao_map, occlusion"
    })
    void eachToolsNameForAnFbxMapFindsItsSlot(String property, String slot) throws Exception {
        assertThat(slots(fbx(FBX.replace("DiffuseColor", property)))).containsExactly(slot + "=brick");
    }

    /**
     * The texture's scale is 2 by 4. The last column is where three corners of the UV square fall in the image: (0, 0),
     * (1, 0) and (0, 1), with v running upwards as in the file. Maya writes the second row's offset for a turn of 45
     * degrees about the centre, which therefore stays at (0.5, 0.5).
     */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FBX SDK | Rotation 0,0,90                                            | 0 0, 0 2, -4 0
            FBX SDK | Rotation 0,0,45; Scaling 1,1,1; Translation 0.5,-0.2071,0  | 0.5 -0.2071, 1.2071 0.5, -0.2071 0.5
            FBX SDK | Rotation 0,0,-90; TextureRotationPivot 1,0,0               | 1 1, 1 -1, 5 1
            FBX SDK | Rotation 0,0,90; TextureScalingPivot 0.5,0.5,0             | 1.5 -0.5, 1.5 1.5, -2.5 -0.5
            FBX SDK | Rotation 180,0,90                                          | 0 0, 0 2, 4 0
            FBX SDK | Scaling -2,4,1                                             | 0 0, -2 0, 0 4
            FBX SDK | UVSwap 1; Translation 0.25,0,0                             | 0 0.25, 0 2.25, 4 0.25
            Blender | Rotation 0,0,1.5707963                                     | 0 0, 0 2, -4 0
            """)
    void anFbxMapIsScaledThenTurnedThenMoved(String creator, String properties, String corners) throws Exception {
        String lines = properties.replaceAll("(\\w+) ([^;]+)(; )?", "P: \"$1\", \"Vector\", \"\", \"A\",$2\n");
        String text = FBX.replace("FBXVersion: 7400", "FBXVersion: 7400\nCreator: \"" + creator + " 4.2\"")
                .replace("ModelUVScaling: 2,4", "ModelUVScaling: 2,4\nProperties70: {\n" + lines + "}");

        UvTransform map = fbx(text).baseColor().transform();

        String[] expected = corners.split(",? ", -1);
        float[][] uvs = {{0, 0}, {1, 0}, {0, 1}};
        for (int corner = 0; corner < uvs.length; corner++) {
            float u = uvs[corner][0];
            float downwards = 1 - uvs[corner][1];
            assertThat(map.uu() * u + map.uv() * downwards + map.uOffset())
                    .isCloseTo(Float.parseFloat(expected[2 * corner]), within(1e-3f));
            assertThat(1 - (map.vu() * u + map.vv() * downwards + map.vOffset()))
                    .isCloseTo(Float.parseFloat(expected[2 * corner + 1]), within(1e-3f));
        }
    }

    @Test
    void nestedLayeredAndEmbeddedFbxMapsAreFoundAndSwitchedOffOnesAreNot() throws Exception {
        String objects = """
                Texture: 20, "Texture::tweak", "" { FileName: ""
                }
                Texture: 21, "Texture::osl", "" { Properties70: {
                    P: "3dsMax|OSLBitmap2|Filename", "KString", "", "", "C:\\maps\\rough.png"
                } }
                LayeredTexture: 22, "LayeredTexture::layers", "" { BlendModes: 1
                }
                Texture: 23, "Texture::dirt", "" { FileName: "dirt.png"
                }
                Video: 24, "Video::dirt", "Clip" { RelativeFilename: "dirt.png"
                    Content: , "AQID",
                    "BA=="
                }
                Texture: 25, "Texture::normal bump", "" { FileName: ""
                }
                Texture: 26, "Texture::bumps", "" { FileName: "bumps.png"
                }
                """;
        String links = """
                C: "OP",20,3, "3dsMax|Parameters|roughness_map"
                C: "OP",21,20, "3dsMax|ColorTweak|Input_map"
                C: "OP",22,3, "DiffuseColor"
                C: "OO",4,22
                C: "OO",23,22
                C: "OO",24,23
                C: "OP",25,3, "3dsMax|Parameters|bump_map"
                C: "OP",26,25, "3dsMax|parameters|normal_map"
                C: "OP",26,3, "3dsMax|Parameters|coat_map"
                """;
        Material material = fbx(
                FBX.replace("Objects: {\n", "Objects: {\n" + objects)
                        .replace("C: \"OP\",4,3, \"DiffuseColor\"", links)
                        .replace(
                                "\"lambert\"",
                                "\"unknown\"\nProperties70: {\nP: \"3dsMax|Parameters|coat_map_on\", \"Bool\", \"\", \"A\",0\n}"));

        assertThat(slots(material))
                .containsExactly("baseColor=brick", "normal=bumps", "roughness=rough", "baseColor2=dirt");
        assertThat(mipscope.requests)
                .filteredOn(request -> request.name().equals("dirt"))
                .singleElement()
                .satisfies(dirt -> assertThat(dirt.bytes().orElseThrow()).containsExactly(1, 2, 3, 4));
    }

    @Test
    void aHiddenFbxNodeIsLeftOutEvenIfAnotherHasItsName() throws Exception {
        String twin = """
                Model: 30, "Model::壁", "Mesh" { Properties70: {
                    P: "Visibility", "Visibility", "", "A",0
                } }
                """;
        Path file = Files.writeString(
                folder.resolve("wall.fbx"),
                FBX.replace("Objects: {\n", "Objects: {\n" + twin)
                        .replace(
                                "Connections: {\n",
                                "Connections: {\nC: \"OO\",30,0\nC: \"OO\",1,30\nC: \"OO\",3,30\n"));

        assertThat(mipscope.finish(convert(file)).placements())
                .singleElement()
                .satisfies(wall -> assertThat(wall.world().m30()).isEqualTo(5));
    }

    @ParameterizedTest
    @ValueSource(strings = {"max_gltf_material_7700_binary.fbx", "max_texture_mapping_7700_binary.fbx"})
    void theColourMapOfARealMaxMaterialShows(String name) throws Exception {
        assertThat(slots(material(PublicData.resolve("fbx-ufbx/" + name).toAbsolutePath())))
                .contains(
                        "baseColor=checkerboard_diffuse",
                        "normal=checkerboard_normal",
                        "emissive=checkerboard_emissive",
                        "metallic=checkerboard_metallic");
    }

    @Test
    void aMutatedMaterialFileOrTextFbxIsReadAsFarAsItCanBe() {
        Random random = new Random(1);
        String library = "newmtl a #1\nKd 1 0,5 1e3\nmap_Kd -s 2 2 -clamp on a b.png # c\nbump -bm 1 \\\n x_n.png\n";
        String alphabet = "{}\":;,*#-\\ \n1e.é";
        int maps = 0;
        for (int i = 0; i < 400; i++) {
            StringBuilder text = new StringBuilder(i % 2 == 0 ? library : FBX);
            for (int edits = 0; edits < 3; edits++) {
                text.setCharAt(random.nextInt(text.length()), alphabet.charAt(random.nextInt(alphabet.length())));
            }
            ByteBuffer bytes = StandardCharsets.UTF_8.encode(text.toString());
            MtlLibrary materials = new MtlLibrary();
            materials.read(bytes.duplicate(), path -> false);
            maps += materials.material("a #1").maps.size()
                    + (int) new FbxGraph(bytes).all("Texture").count();
        }
        assertThat(maps).isPositive();
    }

    @Test
    void dissolveBlendsAndShininessSmooths() throws Exception {
        Material material = material(obj("Kd 1 1 1\nd 0.25\nNs 30"));

        assertThat(material.alphaMode()).isEqualTo(Material.AlphaMode.BLEND);
        assertThat(material.baseColorFactor().w()).isEqualTo(0.25f);
        assertThat(material.roughnessFactor()).isCloseTo(0.5f, within(1e-6f));
    }

    @Test
    void aMaterialFileThatIsMissingOrIsNoFileGivesOneWarning() throws Exception {
        Files.createDirectory(folder.resolve("wall.mtl"));

        assertThat(material(Files.writeString(folder.resolve("wall.obj"), OBJ)).baseColor())
                .isNull();
        assertThat(mipscope.warnings).singleElement().asString().contains("material file wall.mtl is missing");
    }

    @Test
    void aMaterialThatNoFileDeclaresIsNamed() throws Exception {
        Path file = obj("");
        Files.writeString(folder.resolve("wall.mtl"), "newmtl stone\n");

        material(file);

        assertThat(mipscope.warnings).singleElement().asString().contains("lack brick, which is drawn plain");
    }

    @Test
    void aPathWithNoFileAndPaddingAtTheEndSwallowNothing() throws Exception {
        Path image = touch("brick.png");

        material(obj("map_Ks \\\nmap_Kd brick.png\0\0"));

        assertThat(mipscope.requests).extracting(TextureRequest::file).containsExactly(image);
    }

    @Test
    void anEmptyMaterialFileGivesOneWarning() throws Exception {
        Files.createFile(folder.resolve("wall.mtl"));

        material(Files.writeString(folder.resolve("wall.obj"), OBJ));

        assertThat(mipscope.warnings).singleElement().asString().contains("wall.mtl is missing or empty");
    }

    @Test
    void anFbxIsTurnedUprightAndKeepsItsUnit() throws Exception {
        Path image = touch("maps/Brick.png");
        Model.Placement wall = placement(Files.writeString(folder.resolve("wall.FBX"), FBX));

        assertThat(wall.name()).isEqualTo("壁");
        assertThat(wall.world().transformPosition(new Vector3f(2, 0, 1)).distance(7, 1, 0))
                .isLessThan(1e-5f);
        assertThat(Files.isSameFile(mipscope.requests.get(0).file(), image)).isTrue();
        // The image repeats 4 times upwards from its bottom edge, where v is 1 in glTF's terms.
        assertThat(wall.material().baseColor().transform()).isEqualTo(new UvTransform(2, 0, 0, 0, 4, -3));
    }

    /** The bone holds the upper two corners, and rises by 4 in 2 s. A second is 46,186,158,000 ticks. */
    @Test
    void anFbxBoneBendsItsSkinInTime() throws Exception {
        String rig = """
                Model: 5, "Model::bone", "LimbNode" { Version: 232
                }
                Deformer: 6, "Deformer::", "Skin" { Version: 101
                }
                Deformer: 7, "SubDeformer::", "Cluster" {
                    Indexes: *2 { a: 2,3 }
                    Weights: *2 { a: 1,1 }
                    Transform: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,5,0,0,1 }
                    TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 }
                }
                AnimationStack: 8, "AnimStack::rise", "" { Version: 1
                }
                AnimationLayer: 9, "AnimLayer::", "" { Version: 1
                }
                AnimationCurveNode: 10, "AnimCurveNode::T", "" { Version: 1
                }
                AnimationCurve: 11, "AnimCurve::", "" {
                    KeyTime: *2 { a: 0,92372316000 }
                    KeyValueFloat: *2 { a: 0,4 }
                }
                """;
        String links = """
                C: "OO",5,0
                C: "OO",6,1
                C: "OO",7,6
                C: "OO",5,7
                C: "OO",9,8
                C: "OO",10,9
                C: "OP",10,5, "Lcl Translation"
                C: "OP",11,10, "d|Z"
                """;
        World world = mipscope.load(Files.writeString(
                folder.resolve("wall.fbx"),
                FBX.replace("Objects: {\n", "Objects: {\n" + rig)
                        .replace("Connections: {\n", "Connections: {\n" + links)));
        Camera camera = new Camera(world.startPose(), world.bounds());

        world.update(0, camera);
        world.update(1, camera);

        Bounds box = world.objects().get(0).bounds();
        assertThat(new float[] {box.minX(), box.maxX(), box.minY(), box.maxY(), box.minZ(), box.maxZ()})
                .containsExactly(new float[] {5, 7, 0, 3, 0, 0}, within(1e-4f));
    }

    @Test
    void aFaultThatAssimpFindsComesBackFromItsProcess() throws Exception {
        Path file = Files.writeString(folder.resolve("wall.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");

        assertThatThrownBy(() -> mipscope.load(file))
                .isInstanceOf(SceneException.class)
                .hasMessageStartingWith(file + ": ")
                .hasMessageContaining("index out of range");
    }

    @Test
    void anFbxWhoseNodesFormACycleIsRefusedAndTheProgramLives() throws Exception {
        Path file = Files.writeString(
                folder.resolve("wall.fbx"), FBX.replace("C: \"OO\",1,2", "C: \"OO\",1,2\nC: \"OO\",2,2"));

        assertThatThrownBy(() -> mipscope.load(file))
                .isInstanceOf(SceneException.class)
                .hasMessageContaining("cycle");
    }

    @ParameterizedTest
    @CsvSource({
        "7400, 62, 2, ''",
        "6100, 62, 2, 'it is FBX version 6100'",
        "7400, 9999, 2, 'needs 9999 bytes, but the file has only 75'",
        "7400, 50, 2, 'the record at byte 27 is damaged'",
        "7400, 62, 90000, 'the record at byte 27 is damaged'",
        "7400, 62, 2000000000, 'an array of 8000000000 bytes, past the limit'"
    })
    void aBinaryFbxIsCheckedBeforeAssimpSeesIt(int version, int recordEnd, int elements, String cause) {
        ByteBuffer file = ByteBuffer.allocate(75).order(ByteOrder.LITTLE_ENDIAN);
        file.put("Kaydara FBX Binary  \0\u001a\0".getBytes(StandardCharsets.US_ASCII))
                .putInt(version);
        file.putInt(recordEnd).putInt(1).putInt(21).put((byte) 1).put((byte) 'a');
        file.put((byte) 'i').putInt(elements).putInt(1).putInt(8).clear();

        if (cause.isEmpty()) {
            FbxBinaryReader.read(file);
        } else {
            assertThatThrownBy(() -> FbxBinaryReader.read(file)).hasMessageContaining(cause);
        }
    }

    private static List<String> slots(Material material) {
        return material.slots().stream()
                .map(slot -> slot.name() + "=" + slot.texture().name())
                .toList();
    }

    private Material fbx(String text) throws Exception {
        return material(Files.writeString(folder.resolve("wall.fbx"), text));
    }

    private Path obj(String material) throws IOException {
        Files.writeString(folder.resolve("wall.mtl"), "newmtl brick\n" + material + "\n");
        return Files.writeString(folder.resolve("wall.obj"), OBJ);
    }

    private Path touch(String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.createFile(folder.resolve(name));
    }

    private ModelDraft convert(Path file) throws SceneException {
        return SceneConverter.convert(file).draft(file, mipscope.warnings::add);
    }

    private Model.Placement placement(Path file) throws SceneException {
        return mipscope.finish(convert(file)).placements().get(0);
    }

    private Material material(Path file) throws SceneException {
        return placement(file).material();
    }
}
