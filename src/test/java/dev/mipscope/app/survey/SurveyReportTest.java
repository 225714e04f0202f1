package dev.mipscope.app.survey;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.Transcript;
import dev.mipscope.testing.WorkingFolder;
import dev.mipscope.texture.TextureFormat;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.joml.Vector3f;
import org.junit.jupiter.api.Test;

/**
 * The report on a survey, and ApplyCuts. The one view has a wall and a sign, which both need 512 x 512: 177,520 bytes
 * each in BC1. Each mip of the sign has its own colour, so a crop tells which of them it was drawn from.
 */
class SurveyReportTest {
    private static final int RED = 0xFFFF0000;
    private static final int GREEN = 0xFF00FF00;
    private static final String SIGN = "14118779221266351425";
    private static final String INI = """
            [TextureStreaming]
            MemoryMargin=0
            [Profile Roomy]
            Resolution=1920x1080
            PoolSize=1
            [Profile <Tight>]
            Resolution=1920x1080
            PoolSize=0.25
            """;

    @WorkingFolder
    Path folder;

    /** The picture is 4 units high, the wall 3 and the sign 2, so the sign is 540 pixels high at 1080p. */
    private AppRun app() throws IOException {
        TestImages.dds(
                folder.resolve(SIGN + ".dds"),
                TextureFormat.BC1,
                512,
                512,
                RED,
                GREEN,
                GREEN,
                GREEN,
                GREEN,
                GREEN,
                GREEN,
                GREEN,
                GREEN,
                GREEN);
        Path scene = new PanelScene(folder)
                .image("brick", 512)
                .panel("plaster", "brick", new Vector3f(-1.6f, 0, 0), new Vector3f(3, 0, 0), new Vector3f(0, 3, 0))
                .panel("<b>shop sign</b>", SIGN, new Vector3f(2, 0, 0), new Vector3f(2, 0, 0), new Vector3f(0, 2, 0))
                .write("street");
        Files.writeString(folder.resolve("flight.txt"), "Camera 0 0 8 0 0 0 28.0725");
        return AppRun.in(folder)
                .args(scene, "--device", "offscreen", "--fixed-step", "--json", "--size", "1024x576")
                .args("--camera", "0 0 8 0 0 0 28.0725", "--ini", Files.writeString(folder.resolve("game.ini"), INI))
                .exec("Survey out.json -flight flight.txt");
    }

    /** Returns the colours that fill over a tenth of the picture with a description, each channel rounded to 0 or 255. */
    private static Set<Integer> mainColorsOf(String page, String description) throws IOException {
        Matcher picture = Pattern.compile("base64,([^\"]+)\"[^>]*alt=\"[^\"]*" + description)
                .matcher(page);
        assertThat(picture.find()).as(description).isTrue();
        BufferedImage image =
                ImageIO.read(new ByteArrayInputStream(Base64.getDecoder().decode(picture.group(1))));
        int[] pixels = image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
        Map<Integer, Long> counts = IntStream.of(pixels)
                .mapToObj(argb -> (argb >>> 7 & 0x01010101) * 255)
                .collect(Collectors.groupingBy(color -> color, HashMap::new, Collectors.counting()));
        counts.values().removeIf(count -> count <= pixels.length / 10);
        return counts.keySet();
    }

    @Test
    void aPlatformThatIsTooSmallGetsTheCutThatShowsLeastWithPicturesOfIt() throws IOException {
        JsonNode report = app().exec("Report page.html").succeed().answer("Report");

        // A quarter of a megabyte holds one of the two at 512, and the other at 256. The sign has the fewer pixels.
        assertThat(report.get("verdict").asText()).startsWith("street does not fit <Tight>");
        assertThat(report.at("/profiles/0/fitsUncut").asBoolean()).isTrue();
        assertThat(report.at("/profiles/0/cuts")).isEmpty();
        JsonNode tight = report.at("/profiles/1");
        assertThat(tight.get("fitsUncut").asBoolean()).isFalse();
        assertThat(tight.get("fits").asBoolean()).isTrue();
        assertThat(tight.get("ini").asText()).isEqualTo("[Texture " + SIGN + "]\nMaxLODSize=256\n");
        String page = Files.readString(folder.resolve("page.html"));
        // AssertJ's containsSubsequence takes ten seconds on a page of this length.
        assertThat(page)
                .containsPattern(
                        "(?s)<h1>.*?Fits with 1 cut.*?id=\"map\".*?id=\"places\".*?id=\"findings\".*?id=\"cuts\"")
                .contains("&lt;b&gt;shop sign&lt;/b&gt; · baseColor", "&lt;Tight&gt;", "MemoryMargin=0")
                .doesNotContain("<b>shop", "<Tight>", "<script", "http:", "https:", folder.toString());
        assertThat(mainColorsOf(page, "before the cuts")).contains(RED).doesNotContain(GREEN);
        assertThat(mainColorsOf(page, "after the cuts")).contains(GREEN).doesNotContain(RED);
    }

    @Test
    void aCropThatTheRunningPoolCannotHoldIsLeftOutWithoutAWarning() throws IOException {
        Transcript run = app().exec("Set PoolSize 0.1", "Report page.html").succeed();

        assertThat(run.answer("Report").at("/profiles/1/cuts")).hasSize(1);
        assertThat(folder.resolve("page.html")).content().contains("Every cut").doesNotContain("before the cuts");
        assertThat(run.out() + run.err()).doesNotContain("forced textures");
    }

    @Test
    void cutsAreTriedAndTakenBackWithoutATraceOfThem() throws IOException {
        String[] measure = {"StreamAllResources", "Measure"};
        Transcript run = app().exec(
                        "SetTexture " + SIGN + " MaxLODSize 1024", "SaveConfig before.ini", "Report page.html")
                .exec(measure)
                .exec("ApplyCuts", "ApplyCuts")
                .exec(measure)
                .exec("ApplyCuts OFF")
                .exec(measure)
                .exec("Profile Roomy", "ApplyCuts", "Profile off", "SaveConfig after.ini")
                .succeed();

        // The sign has 4 of every 13 textured pixels.
        assertThat(run.answers("Measure"))
                .map(answer -> Math.round(answer.get("sourceSharpPercent").asDouble()))
                .containsExactly(100L, 69L, 100L);
        assertThat(run.answers("ApplyCuts"))
                .map(answer -> answer.get("applied").asBoolean())
                .containsExactly(true, true, false, false);
        assertThat(folder.resolve("after.ini")).hasSameTextualContentAs(folder.resolve("before.ini"));
    }

    @Test
    void aReportTakesTheNewerOfSurveyAndTraceAndJudgesANamedBudget() throws IOException {
        Transcript run = app().exec("ApplyCuts", "Record a.trace", "StopRecording", "Report a.html")
                .exec("Report b.html -survey -budget 0.001", "ApplyCuts -profile Roomy")
                .exec("Survey out.json -flight flight.txt", "Report c.html -budget 1")
                .run();

        assertThat(run.answers("Report"))
                .map(answer -> answer.get("verdict").asText())
                .satisfiesExactly(
                        verdict -> assertThat(verdict).isEqualTo("A pool of 64 MB is enough"),
                        verdict -> assertThat(verdict).contains("does not fit 2 of 2"),
                        verdict -> assertThat(verdict).isEqualTo("street fits every platform"));
        assertThat(run.answers("Report").get(1).at("/profiles/0/fits").asBoolean())
                .isFalse();
        assertThat(run.answers("ApplyCuts"))
                .map(answer -> answer.get("error").asText())
                .containsExactly(
                        "There is no report to take cuts from. Report FILE writes one.",
                        "The last report has no cuts for Roomy.");
    }
}
