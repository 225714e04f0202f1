package dev.mipscope.streaming.policy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MipRangeTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(textBlock = """
            # case,                             width, height, bias, min, max,  ceiling, floor, streamed, tail, allowed, cap
            no limits,                          1024,  1024,   0,    1,   4096, 15,      7,     -1,       7,    11,      NONE
            a bias drops levels,                1024,  1024,   2,    1,   4096, 15,      7,     -1,       7,    9,       LOD_BIAS
            a negative bias adds nothing,       1024,  1024,   -9,   1,   512,  15,      7,     -1,       7,    10,      MAX_LOD_SIZE
            MinLODSize undoes a bias,           1024,  1024,   4,    256, 4096, 15,      7,     -1,       7,    9,       LOD_BIAS
            MinLODSize adds no mips,            128,   128,    1,    256, 4096, 15,      7,     -1,       7,    8,       NONE
            the tighter of two is named,        2048,  2048,   1,    1,   256,  15,      7,     -1,       7,    9,       MAX_LOD_SIZE
            the longer side counts,             2048,  64,     0,    1,   512,  15,      7,     -1,       7,    10,      MAX_LOD_SIZE
            an odd size stays under the limit,  1000,  600,    0,    1,   512,  15,      7,     -1,       7,    9,       MAX_LOD_SIZE
            the global ceiling,                 4096,  4096,   0,    1,   4096, 10,      7,     -1,       7,    10,      MAX_TEXTURE_MIP_COUNT
            a ceiling beats the floor,          1024,  1024,   6,    1,   4096, 15,      7,     -1,       5,    5,       LOD_BIAS
            one mip always remains,             1024,  1024,   99,   1,   4096, 15,      7,     -1,       1,    1,       LOD_BIAS
            only the top two stream,            1024,  1024,   0,    1,   4096, 15,      7,     2,        9,    11,      NONE
            a small texture is all tail,        16,    16,     0,    1,   4096, 15,      7,     -1,       5,    5,       NONE
            """)
    void followsTheSettings(
            String name,
            int width,
            int height,
            int bias,
            int minSize,
            int maxSize,
            int ceiling,
            int floor,
            int streamed,
            int tail,
            int allowed,
            Limit cap) {
        MipRange range = MipRange.of(
                MipChain.full(TextureFormat.BC1, width, height),
                new MipRange.Bounds(bias, minSize, maxSize, ceiling, floor, streamed));
        assertThat(range).as(name).isEqualTo(new MipRange(tail, allowed, cap));
    }
}
