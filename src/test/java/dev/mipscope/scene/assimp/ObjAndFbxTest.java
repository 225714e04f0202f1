package dev.mipscope.scene.assimp;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.mipscope.api.Bounds;
import dev.mipscope.api.TextureKind;
import dev.mipscope.api.TextureRequest;
import dev.mipscope.scene.Camera;
import dev.mipscope.scene.FakeMipscope;
import dev.mipscope.scene.World;
import dev.mipscope.scene.mesh.Material;
import dev.mipscope.scene.mesh.Mesh;
import dev.mipscope.scene.mesh.UvTransform;
import dev.mipscope.scene.model.Model;
import dev.mipscope.scene.model.ModelDraft;
import dev.mipscope.scene.model.SceneException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Vector3f;
import org.joml.Vector4f;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    void mapsFindTheirSlotsAndThoseWithNoneAreNamed() throws Exception {
        ModelDraft draft = convert(
                obj("map_Kd leaf.png\nmap_d leaf.png\nmap_Bump leaf_ddn.png\nmap_Ks shine.png\nmap_Ke glow.png"));

        assertThat(draft.requests()).extracting(TextureRequest::name).containsExactly("leaf", "leaf_ddn", "glow");
        assertThat(draft.requests())
                .extracting(TextureRequest::kind)
                .containsExactly(TextureKind.MASKED_COLOR, TextureKind.NORMAL, TextureKind.COLOR);
        assertThat(draft.files()).containsExactly(folder.resolve("wall.obj"), folder.resolve("wall.mtl"));
        assertThat(mipscope.warnings).singleElement().asString().contains("drawn without shine.png");
    }

    @Test
    void aHeightMapIsNotTakenForANormalMap() throws Exception {
        assertThat(convert(obj("map_Bump north_wall_height.png")).requests()).isEmpty();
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
            FbxValidator.check(file);
        } else {
            assertThatThrownBy(() -> FbxValidator.check(file)).hasMessageContaining(cause);
        }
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
        return Converter.convert(file).draft(file, mipscope.warnings::add);
    }

    private Model.Placement placement(Path file) throws SceneException {
        return mipscope.finish(convert(file)).placements().get(0);
    }

    private Material material(Path file) throws SceneException {
        return placement(file).material();
    }
}
