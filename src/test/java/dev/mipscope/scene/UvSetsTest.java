package dev.mipscope.scene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UvSetsTest {
    @TempDir
    Path folder;

    /** Set n runs from 0 to n + 1 on a quad of side 2. */
    @ParameterizedTest
    @CsvSource({"0, 1", "1, 0", "2, 0", "1, 3", "3, 2", "2, 2"})
    void eachTextureIsLoadedAndMappedByItsOwnUvSet(int colorSet, int emissiveSet) throws Exception {
        GltfFile file = GltfFile.quad()
                .set("{images:[{uri:'wall.png'}, {uri:'glow.png'}], textures:[{source:0}, {source:1}]}")
                .set("/materials/0/pbrMetallicRoughness/baseColorTexture", "{texCoord:" + colorSet + "}")
                .set("/materials/0", "{emissiveTexture:{index:1, texCoord:" + emissiveSet + "}}");
        for (int set = 1; set <= 3; set++) {
            float end = set + 1f;
            file.attribute("TEXCOORD_" + set, 2, 0, 0, 0, end, end, end, end, 0);
        }
        FakeMipscope mipscope = new FakeMipscope();

        mipscope.load(file.write(folder));

        assertThat(mipscope.warnings).isEmpty();
        assertThat(mipscope.objects.get("node0"))
                .extracting(
                        use -> use.texture().name(), use -> use.patches().get(0).texelFactor())
                .containsExactly(tuple("wall", 2f / (colorSet + 1)), tuple("glow", 2f / (emissiveSet + 1)));
    }
}
