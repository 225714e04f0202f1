package dev.mipscope.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.Transcript;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** AuditTextures on images whose waste is known, since the test has put it there. */
class AuditTest extends AppFixture {
    /** BC1 chains: 8 bytes for each block of 4 x 4, and for each of the two levels under that. */
    private static final long BC1_256 = 8 * (5461 + 2);

    private static final long BC1_64 = 8 * (341 + 2);

    private static BufferedImage noise(int side, int seed) {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
        image.setRGB(
                0,
                0,
                side,
                side,
                new Random(seed)
                        .ints((long) side * side, 0, 256)
                        .map(grey -> grey * 0x010101)
                        .toArray(),
                0,
                side);
        return image;
    }

    private static BufferedImage scaledTo256(BufferedImage small, String filter) {
        BufferedImage large = new BufferedImage(256, 256, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = large.createGraphics();
        graphics.setRenderingHint(
                RenderingHints.KEY_INTERPOLATION,
                switch (filter) {
                    case "nearest" -> RenderingHints.VALUE_INTERPOLATION_NEAREST_NEIGHBOR;
                    case "bilinear" -> RenderingHints.VALUE_INTERPOLATION_BILINEAR;
                    default -> RenderingHints.VALUE_INTERPOLATION_BICUBIC;
                });
        graphics.drawImage(small, 0, 0, 256, 256, null);
        return large;
    }

    private String save(String name, BufferedImage image) {
        TestImages.png(folder.resolve(name + ".png"), image.getWidth(), image.getHeight(), image::getRGB);
        return name + ".png";
    }

    private JsonNode audit(List<String> images, String... commands) {
        Quad[] quads = IntStream.range(0, images.size())
                .mapToObj(i -> Quad.unlit("quad" + i, i, 0, 0, 1, images.get(i)))
                .toArray(Quad[]::new);
        return simulated(scene(quads))
                .exec(commands)
                .exec("AuditTextures")
                .succeed()
                .answer("AuditTextures");
    }

    /** Returns each finding as its kind, its textures and its saving. */
    private static List<String> findings(JsonNode answer) {
        return answer.get("findings")
                .valueStream()
                .map(finding -> finding.get("kind").asText() + " "
                        + finding.get("textures").toString().replace("\"", "") + " " + finding.get("savesBytes"))
                .toList();
    }

    @Test
    void copiesAndFlatColoursAreFoundAndHonestImagesAreNot() {
        BufferedImage dotted = new BufferedImage(256, 256, BufferedImage.TYPE_INT_RGB);
        dotted.setRGB(250, 250, 0xFFFFFF);

        JsonNode answer = audit(List.of(
                save("a", noise(256, 1)),
                save("b", noise(256, 2)),
                save("copy", noise(256, 1)),
                save("copy2", noise(256, 1)),
                save("dotted", dotted),
                save("flat", new BufferedImage(256, 256, BufferedImage.TYPE_INT_RGB)),
                "missing.png"));

        assertThat(findings(answer))
                .containsExactly("Duplicate [a,copy,copy2] " + 2 * BC1_256, "Flat [flat] " + (BC1_256 - 3 * 8));
        assertThat(answer.get("unread").toString()).isEqualTo("[\"missing\"]");
    }

    @ParameterizedTest
    @CsvSource({"nearest, 64", "nearest, 128", "bilinear, 64", "bilinear, 128", "bicubic, 64"})
    void anImageThatWasScaledUpIsGivenItsTrueSize(String filter, int side) {
        JsonNode answer = audit(List.of(save("big", scaledTo256(noise(side, 3), filter))));

        assertThat(findings(answer)).singleElement().asString().startsWith("Upscaled [big]");
        assertThat(answer.findValue("advice").asText()).endsWith("SetTexture big MaxLODSize " + side + ".");
    }

    @Test
    void aScaledImageWithOneSharpPatchIsKept() {
        BufferedImage atlas = scaledTo256(noise(64, 3), "bilinear");
        atlas.getGraphics().drawImage(noise(32, 4), 224, 224, null);

        assertThat(findings(audit(List.of(save("atlas", atlas))))).isEmpty();
    }

    /** RGBA8 takes 4 bytes for each of (4^9 - 1) / 3 texels. */
    @Test
    void settingsThatWasteRoomAreNamedWithTheirCures() {
        List<String> images = List.of(save("a", noise(256, 1)));

        assertThat(findings(audit(images, "SetTexture a NeverStream True")))
                .containsExactly("NotStreaming [a] " + (BC1_256 - BC1_64));
        assertThat(findings(audit(images, "Set Compression none", "StreamAllResources")))
                .containsExactly("Uncompressed [a] " + (4 * 87_381 - BC1_256));
    }

    /**
     * The texture has 9 mips. Its two largest take 32768 and 8192 bytes, and the third takes 2048. When the tail's size
     * is itself the cause, the saving is that of the default 7 mips.
     */
    @ParameterizedTest
    @CsvSource({
        "True, MinTextureResidentMipCount 8, 32768",
        "True, MinTextureResidentMipCount 6, 43008",
        "True, TEXTUREGROUP_World.NumStreamedMips 1, 32768",
        "False, MinTextureResidentMipCount 9, 40960"
    })
    void whatStreamingWouldSaveLeavesOutTheTailThatTheSettingsKeep(String neverStream, String setting, long saving) {
        List<String> images = List.of(save("a", noise(256, 1)));

        assertThat(findings(audit(images, "SetTexture a NeverStream " + neverStream, "Set " + setting)))
                .containsExactly("NotStreaming [a] " + saving);
    }

    /**
     * At 720 rows and 90 degrees, a length of 1 covers 360 pixels from 1 away. The wall's 32 texels cover 1440, and the
     * badge's 256 cover 45, so it needs its mip of 64.
     */
    @Test
    void aSurveyShowsWhatIsTooLargeTooSmallAndNeverSeen() throws Exception {
        Files.writeString(folder.resolve("flight.txt"), "Camera 0 0 1 0 0 0 90\nWait 1\n");
        Transcript run = AppRun.offscreen(
                        folder,
                        scene(
                                Quad.unlit("wall", 0, 0, -0.01f, 4, save("coarse", noise(32, 1))),
                                Quad.unlit("badge", 0, 0, 0, 0.125f, save("fine", noise(256, 2))),
                                Quad.unlit("behind", 0, 0, -2, 1, save("hidden", noise(256, 3)))),
                        64,
                        36)
                .args("--ini", Files.writeString(folder.resolve("p.ini"), "[Profile HD]\nResolution=1280x720\n"))
                .exec("Survey survey.json -flight flight.txt", "AuditTextures")
                .succeed();

        assertThat(findings(run.answer("AuditTextures")))
                .containsExactly(
                        "NeverSeen [hidden] " + BC1_256,
                        "Oversized [fine] " + (BC1_256 - BC1_64),
                        "Undersized [coarse] 0");
    }
}
