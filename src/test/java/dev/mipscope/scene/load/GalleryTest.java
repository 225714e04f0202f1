package dev.mipscope.scene.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.mipscope.api.Bounds;
import dev.mipscope.scene.FakeMipscope;
import dev.mipscope.scene.World;
import dev.mipscope.scene.model.SceneObject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GalleryTest {
    private final FakeMipscope mipscope = new FakeMipscope();

    @TempDir
    Path folder;

    @Test
    void anImageIsAnUnlitDoubleSidedQuadOfItsAspect() throws Exception {
        mipscope.imageWidth = 400;
        mipscope.imageHeight = 100;

        World scene = mipscope.load(Files.createFile(folder.resolve("Banner.v2.JPG")));

        assertThat(scene.bounds()).isEqualTo(new Bounds(-1, -0.25f, 0, 1, 0.25f, 0));
        assertThat(scene.objects())
                .extracting(
                        SceneObject::name,
                        object -> object.material().unlit(),
                        object -> object.material().doubleSided())
                .containsExactly(tuple("Banner.v2", true, true));
        assertThat(mipscope.objects.get("Banner.v2").get(0).patches().get(0).texelFactor())
                .isEqualTo(1);
    }

    @Test
    void aFolderHangsItsImagesInRowsByName() throws Exception {
        for (String name : List.of("c.dds", "B.PNG", "a.jpeg", "notes.txt", "._a.jpeg")) {
            Files.createFile(folder.resolve(name));
        }

        assertThat(mipscope.load(folder).objects())
                .extracting(
                        SceneObject::name,
                        object -> object.bounds().minX(),
                        object -> object.bounds().maxY())
                .containsExactly(tuple("a", -1f, 1f), tuple("B", 1.25f, 1f), tuple("c", -1f, -1.25f));
        assertThat(mipscope.loadCalls).isEqualTo(1);
    }
}
