package dev.mipscope.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mipscope.scene.model.SceneException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadScenesTest {
    private final FakeMipscope mipscope = new FakeMipscope();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ""           | {asset:{version:'1.0'}, nodes:{a:{}}}  | it is glTF 1.0
            /asset       | {minVersion:'2.1'}                     | it is glTF 2.1
            ""           | {asset:{}}                             | no asset.version
            ""           | {extensionsRequired:['ACME_fur']}      | requires ACME_fur
            /nodes/0     | {children:[0]}                         | cycle: node 0 > node 0
            ""           | {nodes:[{mesh:0}, {children:[0,2]}, {name:'arm', children:[1]}]} | cycle: node 1 > node 2 (arm) > node 1
            ""           | {nodes:[{children:[1]}, {children:[2]}, {children:[1]}]} | cycle
            /nodes/0     | {children:[null]}                      | nodes[0].children[0]
            /nodes/0     | {mesh:4}                               | mesh 4 is out of range: the file has 1
            /nodes/0     | {mesh:'cube'}                          | nodes[0].mesh has a value of the wrong type
            /nodes/0     | {scale:[1,2]}                          | node 0's scale has 2 numbers, not 3
            /nodes/0     | {scale:[0,5,1,1]}                      | 4 numbers, not 3; if it has a decimal comma
            /nodes/0     | {scale:[1e30,1,1]}                     | coordinate limit
            ""           | {nodes:[]}                             | nothing to draw
            /accessors/0 | {count:3}                              | index 3 in accessor 3 is out of range
            /accessors/0 | {count:5}                              | accessor 0 needs 60 bytes, but bufferView 0 has only 48
            /accessors/0 | {count:2000000000, bufferView:null}    | past the limit of 16777216
            /accessors/3 | {count:2000000000, bufferView:null}    | past the limit of 50331648
            /accessors/0 | {count:9000000000}                     | accessors[0].count is past the limit
            /accessors/1 | {count:2}                              | accessor 1 has 2 elements, but NORMAL needs 4
            /accessors/0 | {type:'VEC2'}                          | does not suit POSITION
            /accessors/0 | {byteOffset:-4}                        | byteOffset is negative
            /textures/0  | {source:9}                             | image 9 is out of range
            /materials/0 | {alphaMode:'GLASS'}                    | alphaMode is GLASS
            ""           | {buffers:[{uri:'gone.bin', byteLength:152}]} | gone.bin is missing
            ""           | {buffers:[{uri:'model.bin', byteLength:999}]} | model.bin has only 152
            ""           | {buffers:[{uri:'http://models.invalid/a.bin', byteLength:152}]} | only local files
            """)
    void aFaultyModelIsRefusedWithItsCause(String pointer, String fields, String cause) throws Exception {
        assertRefused(GltfFile.quad().set(pointer, fields).write(folder), cause);
    }

    @ParameterizedTest
    @CsvSource({
        "a.gltf, '{~  \"asset\": ?}', 'not valid JSON at line 2, column 12'",
        "a.gltf, '{\"asset\": {', ends too early",
        "a.gltf, '{\"alphaCutoff\": 0,5}', 'column 19: a number has a decimal comma'",
        "a.glb, '', is empty",
        "a.Blend, BLENDER, does not read .blend files"
    })
    void aFileThatIsNotGltfIsRefused(String name, String text, String cause) throws Exception {
        assertRefused(Files.writeString(folder.resolve(name), text.replace('~', '\n')), cause);
    }

    @Test
    void textInACodePageIsRefusedWithTheRemedy() throws Exception {
        assertRefused(
                Files.writeString(folder.resolve("a.gltf"), "{\"name\": \"Größe\"}", StandardCharsets.ISO_8859_1),
                "save it as UTF-8");
    }

    @Test
    void nodesPastTheDepthLimitAreRefused() throws Exception {
        String chain = IntStream.rangeClosed(1, 100_000)
                .mapToObj(child -> "{children:[" + child + "]},")
                .collect(Collectors.joining());

        assertRefused(
                GltfFile.quad().set("{nodes:[" + chain + "{mesh:0}]}").write(folder),
                "node 100000 lies deeper than the limit");
    }

    @Test
    void aMissingSceneIsNamed() {
        assertRefused(folder.resolve("gone.gltf"), "no such file");
    }

    @Test
    void aFolderWithoutImagesPointsToItsModel() throws Exception {
        assertRefused(
                folder,
                "GIF or TIFF); to open a model, name its file, such as "
                        + GltfFile.quad().write(folder));
    }

    @Test
    void anUnreadableLoneImageIsRefused() throws Exception {
        mipscope.imageWidth = 0;

        assertRefused(Files.createFile(folder.resolve("a.png")), "cannot be read");
    }

    @Test
    void aPositionThatIsNotANumberIsRefused() throws Exception {
        assertRefused(
                GltfFile.of(0, 0, 0, 1, Float.NaN, 0, 0, 1, 0).write(folder), "accessor 0 gives the coordinate NaN");
    }

    @Test
    void aGlbThatIsCutShortIsRefused() throws Exception {
        Path glb = GltfFile.quad().writeGlb(folder.resolve("a.glb"));
        Files.write(glb, Arrays.copyOf(Files.readAllBytes(glb), 100));

        assertRefused(glb, "the file has only 100");
    }

    @Test
    void aByteOrderMarkEmptyListsAndOddExtrasAreHarmless() throws Exception {
        Path gltf = GltfFile.quad()
                .set("{animations:[], extensionsUsed:[], extras:{a:null, b:[null]}, mystery:1}")
                .set("/nodes/0", "{children:[]}")
                .write(folder);
        Files.writeString(gltf, "\uFEFF" + Files.readString(gltf).replace("\n", "\r\n"));

        assertThat(mipscope.load(gltf).objects()).hasSize(1);
    }

    @Test
    void anyNumberMayBeWrongAndTheFileStillLoadsOrIsRefusedCleanly() throws Exception {
        Path gltf = GltfFile.quad()
                .set("{cameras:[{perspective:{yfov:1}}], skins:[{joints:[0]}], scene:0, scenes:[{nodes:[0,1]}]}")
                .set("{nodes:[{mesh:0, camera:0, scale:[1,1,1], rotation:[0,0,0,1]}, {mesh:0, skin:0}]}")
                .write(folder);
        String text = Files.readString(gltf);
        int refused = 0;
        for (MatchResult number :
                Pattern.compile("(?<= )\\d+").matcher(text).results().toList()) {
            for (String wrong : List.of("-1", "0", "7", "2147483647", "1e39", "1e-39", "null", "[]", "\"x\"")) {
                Files.writeString(gltf, text.substring(0, number.start()) + wrong + text.substring(number.end()));
                FakeMipscope fresh = new FakeMipscope();
                try {
                    assertThat(fresh.load(gltf).objects()).isNotEmpty();
                } catch (SceneException e) {
                    assertThat(fresh.loadCalls).isZero();
                    refused++;
                }
            }
        }
        assertThat(refused).isPositive();
    }

    private void assertRefused(Path path, String cause) {
        assertThatThrownBy(() -> mipscope.load(path))
                .isInstanceOf(SceneException.class)
                .hasMessageStartingWith(path + ": ")
                .hasMessageContaining(cause);
        assertThat(mipscope.openTextures).isZero();
        assertThat(mipscope.objects).isEmpty();
    }
}
