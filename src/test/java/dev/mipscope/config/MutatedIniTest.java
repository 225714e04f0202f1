package dev.mipscope.config;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.config.ini.ConfigException;
import dev.mipscope.config.layers.ConfigLoader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MutatedIniTest {
    private static final String PUNCTUATION = "[]()=,;#\"+-.!*?\\/ \n\r0e9f\0\u00FF";
    private static final String VALID = """
            [Configuration]
            MipscopeVersion=1
            BasedOn=no-such-parent.ini
            [TextureStreaming]
            PoolSize=24.5f
            +MemoryMargin=2
            r.Streaming.MipBias=1.5
            [SystemSettings]
            BasedOn=Low
            TEXTUREGROUP_Signs=(MinLODSize=1,MaxLODSize=512,MipFilter=point)
            [Low]
            MaxAnisotropy=Auto
            [Texture a*]
            LODGroup=TEXTUREGROUP_Signs
            [Object b?]
            StreamingDistanceMultiplier=2
            """;

    @Property(seed = "7", tries = 1000)
    void aMutatedFileGivesSoundValuesOrErrorsThatNameIt(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder(VALID);
        for (int edits = 1 + random.nextInt(6); edits > 0; edits--) {
            int start = random.nextInt(text.length());
            int end = Math.min(text.length(), start + random.nextInt(8));
            text.replace(start, end, String.valueOf(PUNCTUATION.charAt(random.nextInt(PUNCTUATION.length()))));
        }
        Path file = Files.createTempFile("mutated", ".ini");
        try {
            Files.writeString(file, text, StandardCharsets.ISO_8859_1);
            Config config = ConfigLoader.forViewer()
                    .iniFiles(List.of(file))
                    .load(warning -> {})
                    .current();
            assertThat(config.poolSizeBytes()).isBetween(0L, 1L << 40);
            assertThat(config.groups()).allMatch(group -> group.minLodSize() <= group.maxLodSize());
            assertThat(config.object("b1#2").streamingDistanceMultiplier()).isBetween(0.0, 1000.0);
        } catch (ConfigException e) {
            assertThat(e.getMessage().lines())
                    .allMatch(line -> line.startsWith(file + ":") || line.contains("is a folder"));
        } finally {
            Files.delete(file);
        }
    }
}
