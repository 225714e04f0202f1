package dev.mipscope.app.inspector;

import dev.mipscope.base.Scalars;
import dev.mipscope.overlay.paint.PixelBox;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.policy.TextureSpec;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** What the texture viewer shows: one of several textures, a mip, channels, and a part at some zoom. */
final class TextureViewerState {
    private static final double LEAST_ZOOM = 1.0 / 128;
    static final double MOST_ZOOM = 256;

    /**
     * The textures that the user can step through. They are kept by name, so that they outlast a reload of the scene.
     */
    final List<String> names;

    ManagedTexture texture;
    Channels channels = Channels.RGB;
    boolean showsSource;

    /** Whether painting blocks until every picture is ready, as a screenshot needs. */
    boolean waitsForPictures;

    private OptionalInt chosenMip = OptionalInt.empty();

    /**
     * The zoom, in pixels per texel of mip 0, so that a change of mip keeps the picture's size. It is empty while the
     * texture is fitted to the pane.
     */
    private OptionalDouble chosenZoom = OptionalDouble.empty();

    private double centerU = 0.5;
    private double centerV = 0.5;

    TextureViewerState(List<ManagedTexture> textures, ManagedTexture first) {
        this.names = textures.stream().map(ManagedTexture::name).toList();
        this.texture = first;
    }

    boolean isNormalMap() {
        return texture.spec().look() == TextureSpec.Look.NORMAL;
    }

    /** Returns the mip that was chosen or, until one is, the largest that is resident. */
    int mip() {
        int count = texture.chain().mipCount();
        return Math.min(count - 1, chosenMip.orElse(texture.residentMips() == 0 ? 0 : count - texture.residentMips()));
    }

    void chooseMip(int mip) {
        chosenMip = OptionalInt.of(Scalars.clamp(mip, 0, texture.chain().mipCount() - 1));
    }

    void followResidentMip() {
        chosenMip = OptionalInt.empty();
    }

    OptionalDouble chosenZoom() {
        return chosenZoom;
    }

    double zoom(PixelBox pane) {
        return chosenZoom.orElse(
                Math.min((double) pane.width() / texture.width(), (double) pane.height() / texture.height()));
    }

    void fit() {
        chosenZoom = OptionalDouble.empty();
        centerOn(0.5, 0.5);
    }

    void setZoom(double zoom) {
        chosenZoom = OptionalDouble.of(Scalars.clamp(zoom, LEAST_ZOOM, MOST_ZOOM));
    }

    void centerOn(double u, double v) {
        centerU = Scalars.saturate(u);
        centerV = Scalars.saturate(v);
    }

    /** Zooms by a factor, and keeps the texel that is at a pixel of the pane in its place as far as the edges allow. */
    void zoomAbout(double factor, PixelBox pane, int x, int y) {
        PixelBox before = whole(pane);
        double u = (double) (x - before.x()) / before.width();
        double v = (double) (y - before.y()) / before.height();
        setZoom(zoom(pane) * factor);
        PixelBox after = whole(pane);
        centerOn(
                u - (x - pane.x() - pane.width() / 2.0) / after.width(),
                v - (y - pane.y() - pane.height() / 2.0) / after.height());
    }

    void pan(PixelBox pane, int rightPixels, int downPixels) {
        PixelBox whole = whole(pane);
        centerOn(
                (pane.x() + pane.width() / 2.0 - whole.x() - rightPixels) / whole.width(),
                (pane.y() + pane.height() / 2.0 - whole.y() - downPixels) / whole.height());
    }

    /** Returns the box of the whole texture, which may reach beyond the pane. */
    PixelBox whole(PixelBox pane) {
        double zoom = zoom(pane);
        int width = (int) Math.max(1, Math.round(texture.width() * zoom));
        int height = (int) Math.max(1, Math.round(texture.height() * zoom));
        return new PixelBox(
                pane.x() + offset(pane.width(), width, centerU),
                pane.y() + offset(pane.height(), height, centerV),
                width,
                height);
    }

    /**
     * Returns where the picture starts along one axis of the pane. One that fits is centred, and a larger one leaves no
     * gap at the edges.
     */
    private static int offset(int panePixels, int picturePixels, double center) {
        int spare = panePixels - picturePixels;
        return spare >= 0
                ? spare / 2
                : (int) Scalars.clamp(Math.round(panePixels / 2.0 - center * picturePixels), spare, 0);
    }
}
