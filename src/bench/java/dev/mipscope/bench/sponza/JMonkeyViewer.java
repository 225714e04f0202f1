package dev.mipscope.bench.sponza;

import static org.lwjgl.opengl.GL11.GL_TEXTURE_ALPHA_SIZE;
import static org.lwjgl.opengl.GL11.GL_TEXTURE_BLUE_SIZE;
import static org.lwjgl.opengl.GL11.GL_TEXTURE_GREEN_SIZE;
import static org.lwjgl.opengl.GL11.GL_TEXTURE_HEIGHT;
import static org.lwjgl.opengl.GL11.GL_TEXTURE_RED_SIZE;
import static org.lwjgl.opengl.GL11.GL_TEXTURE_WIDTH;
import static org.lwjgl.opengl.GL11.glFinish;
import static org.lwjgl.opengl.GL45.glGetTextureLevelParameteri;

import com.jme3.app.SimpleApplication;
import com.jme3.app.state.AppState;
import com.jme3.asset.plugins.FileLocator;
import com.jme3.light.AmbientLight;
import com.jme3.light.DirectionalLight;
import com.jme3.material.MatParamTexture;
import com.jme3.math.ColorRGBA;
import com.jme3.math.Vector3f;
import com.jme3.scene.Geometry;
import com.jme3.system.AppSettings;
import com.jme3.util.NativeObject;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The rival: the least program that shows a glTF file in jMonkeyEngine, with no audio, statistics or shadows. Its
 * arguments are the file, the width, the height and some views, each as six numbers in one word. It shows each view for
 * a frame. It runs on the engine's own class path, so it may use nothing of Mipscope.
 */
public final class JMonkeyViewer extends SimpleApplication {
    /** Printed when the first frame is on the screen. */
    static final String SHOWN = "shown";
    /** Printed after the last frame, before the size of the scene's textures on the GPU. */
    static final String TEXTURE_BYTES = "textureBytes ";

    private static final int[] CHANNELS = {
        GL_TEXTURE_RED_SIZE, GL_TEXTURE_GREEN_SIZE, GL_TEXTURE_BLUE_SIZE, GL_TEXTURE_ALPHA_SIZE
    };

    private final Path file;
    private final List<String> views;
    private int frame;

    private JMonkeyViewer(Path file, List<String> views) {
        super(new AppState[0]);
        this.file = file;
        this.views = views;
    }

    public static void main(String[] args) {
        AppSettings settings = new AppSettings(true);
        settings.setResolution(Integer.parseInt(args[1]), Integer.parseInt(args[2]));
        settings.setAudioRenderer(null);
        JMonkeyViewer viewer =
                new JMonkeyViewer(Path.of(args[0]), Arrays.asList(args).subList(3, args.length));
        viewer.setSettings(settings);
        viewer.setShowSettings(false);
        viewer.setPauseOnLostFocus(false);
        viewer.start();
    }

    @Override
    public void simpleInitApp() {
        assetManager.registerLocator(file.getParent().toString(), FileLocator.class);
        rootNode.attachChild(assetManager.loadModel(file.getFileName().toString()));
        rootNode.addLight(new DirectionalLight(new Vector3f(-0.3f, -1, -0.2f).normalizeLocal()));
        rootNode.addLight(new AmbientLight(ColorRGBA.Gray));
        cam.setFrustumPerspective(60, (float) cam.getWidth() / cam.getHeight(), 0.05f, 200);
    }

    @Override
    public void simpleUpdate(float seconds) {
        if (frame == 1) {
            glFinish();
            System.out.println(SHOWN);
        }
        if (frame < views.size()) {
            String[] numbers = views.get(frame).split(" ", -1);
            cam.setLocation(point(numbers, 0));
            cam.lookAt(point(numbers, 3), Vector3f.UNIT_Y);
        } else if (frame == views.size()) {
            System.out.println(TEXTURE_BYTES + textureBytes());
            stop();
        }
        frame++;
    }

    /** The default opens a dialog and waits. */
    @Override
    public void handleError(String message, Throwable cause) {
        System.err.println(message + ": " + cause);
        System.exit(1);
    }

    private static Vector3f point(String[] numbers, int first) {
        return new Vector3f(
                Float.parseFloat(numbers[first]),
                Float.parseFloat(numbers[first + 1]),
                Float.parseFloat(numbers[first + 2]));
    }

    /** The engine uploads an image when it first draws it and then keeps it, so the end of a flight is its peak. */
    private long textureBytes() {
        Set<Integer> names = new HashSet<>();
        rootNode.depthFirstTraversal(spatial -> {
            if (spatial instanceof Geometry geometry) {
                for (var parameter : geometry.getMaterial().getParams()) {
                    if (parameter instanceof MatParamTexture texture && texture.getTextureValue() != null) {
                        names.add(texture.getTextureValue().getImage().getId());
                    }
                }
            }
        });
        names.remove(NativeObject.INVALID_ID);
        return names.stream().mapToLong(JMonkeyViewer::sizeBytes).sum();
    }

    /** Adds up the levels as OpenGL reports them, which leaves out any padding of three channels to four. */
    private static long sizeBytes(int name) {
        long bits = 0;
        for (int level = 0; ; level++) {
            long texels = (long) glGetTextureLevelParameteri(name, level, GL_TEXTURE_WIDTH)
                    * glGetTextureLevelParameteri(name, level, GL_TEXTURE_HEIGHT);
            if (texels == 0) {
                return bits / Byte.SIZE;
            }
            for (int channel : CHANNELS) {
                bits += texels * glGetTextureLevelParameteri(name, level, channel);
            }
        }
    }
}
