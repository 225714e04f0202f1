package dev.mipscope.app;

import dev.mipscope.testing.AppRun;
import dev.mipscope.testing.TestImages;
import dev.mipscope.testing.TestScenes;
import dev.mipscope.testing.TestScenes.Quad;
import dev.mipscope.testing.WorkingFolder;
import dev.mipscope.texture.TextureFormat;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import javax.imageio.ImageIO;

/** A working folder, and scenes whose textures have a different colour in each mip. */
public abstract class AppFixture {
    static final long MB = 1 << 20;
    static final int RED = 0xFFFF0000;
    static final int GREEN = 0xFF00FF00;
    static final int BLUE = 0xFF0000FF;
    static final int YELLOW = 0xFFFFFF00;
    static final int CYAN = 0xFF00FFFF;
    static final int WHITE = 0xFFFFFFFF;

    @WorkingFolder
    public Path folder;

    /** Writes {@code name.dds} in BC1 with a full chain: red, green, blue, yellow, cyan, and then white. */
    public String rainbow(String name, int side) {
        int[] levels = new int[Integer.numberOfTrailingZeros(side) + 1];
        Arrays.fill(levels, WHITE);
        System.arraycopy(new int[] {RED, GREEN, BLUE, YELLOW, CYAN}, 0, levels, 0, 5);
        TestImages.dds(folder.resolve(name + ".dds"), TextureFormat.BC1, side, side, levels);
        return name + ".dds";
    }

    /** An unlit square of side 1 at the origin, named wall, whose 1024 x 1024 texture is named brick. */
    public Path wall() {
        return scene(Quad.unlit("wall", 0, 0, 0, 1, rainbow("brick", 1024)));
    }

    /** Unlit squares of side 1, 10 apart along X: panel0 with the 1024 x 1024 texture poster0, and so on. */
    Path row(int count) {
        Quad[] quads = new Quad[count];
        Arrays.setAll(quads, i -> Quad.unlit("panel" + i, 10f * i, 0, 0, 1, rainbow("poster" + i, 1024)));
        return scene(quads);
    }

    public Path scene(Quad... quads) {
        return TestScenes.write(folder.resolve("scene.gltf"), quads);
    }

    public AppRun simulated(Path scene) {
        return AppRun.simulated(folder, scene);
    }

    public BufferedImage picture(String name) throws IOException {
        return ImageIO.read(folder.resolve(name).toFile());
    }

    static int centre(BufferedImage picture) {
        return picture.getRGB(picture.getWidth() / 2, picture.getHeight() / 2);
    }
}
