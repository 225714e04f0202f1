package dev.mipscope.texture.cook;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.api.TextureKind;
import dev.mipscope.base.WholeFiles;
import dev.mipscope.texture.BlockDecoder;
import dev.mipscope.texture.CookFixture;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import dev.mipscope.texture.TextureFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class DdsFilesTest extends CookFixture {
    @Test
    void aWrittenFileStreamsInPlaceWithItsColoursAndAllMips() throws IOException {
        int[] texels = new int[8 * 4];
        Arrays.setAll(texels, i -> i % 8 < 4 ? 0xFFFF0000 : 0xFF0000FF);

        MipChainSource source = written(texels, TextureKind.COLOR);

        assertThat(source.chain()).isEqualTo(new MipChain(TextureFormat.BC1, 8, 4, 4));
        assertThat(BlockDecoder.decode(source, 0)).containsExactly(texels);
        assertThat(folder.resolve("cache")).doesNotExist();
    }

    @Test
    void theRoleChoosesTheFormat() throws IOException {
        int[] texels = new int[8 * 4];
        Arrays.fill(texels, 0x408080FF);

        assertThat(written(texels, TextureKind.NORMAL).chain().format()).isEqualTo(TextureFormat.BC5);
        assertThat(written(texels, TextureKind.SCALAR).chain().format()).isEqualTo(TextureFormat.BC4);
        assertThat(BlockDecoder.decode(written(texels, TextureKind.BLENDED_COLOR), 0)[0] >>> 24)
                .isEqualTo(0x40);
    }

    private MipChainSource written(int[] texels, TextureKind kind) throws IOException {
        Path file = folder.resolve(kind + ".dds");
        WholeFiles.write(file, out -> DdsFiles.write(8, 4, texels, kind, out));
        return open(file, kind);
    }
}
