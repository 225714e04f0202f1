package dev.mipscope.jme;

import com.jme3.export.JmeExporter;
import com.jme3.texture.Image;
import com.jme3.texture.image.ColorSpace;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An image that is decoded only when something asks for its size or its texels, as the renderer does to upload it. */
class LazyImage extends Image {
    final ImageAsset asset;

    /** How often the asset had been edited when this image was last uploaded. */
    private int uploadedEdits;

    LazyImage(ImageAsset asset) {
        this.asset = asset;
        // The engine's loaders give sRGB, and a material then changes that where it must.
        colorSpace = ColorSpace.sRGB;
    }

    @Override
    public boolean hasMipmaps() {
        return asset.hasMipmaps();
    }

    /** A game calls this after it has written to the texels. */
    @Override
    public void setUpdateNeeded() {
        super.setUpdateNeeded();
        asset.edited();
    }

    @Override
    public boolean isUpdateNeeded() {
        return updateNeeded || uploadedEdits != asset.edits();
    }

    @Override
    public void clearUpdateNeeded() {
        updateNeeded = false;
        uploadedEdits = asset.edits();
    }

    /** The renderer calls this when it deletes the texture, which is no edit. */
    @Override
    public void resetObject() {
        id = INVALID_ID;
        updateNeeded = true;
        mipsWereGenerated = false;
        lastTextureState.reset();
    }

    @Override
    public Image clone() {
        Image copy = asset.decoded().clone();
        copy.setColorSpace(colorSpace);
        return copy;
    }

    @Override
    public void write(JmeExporter exporter) throws IOException {
        clone().write(exporter);
    }

    /** Compares the assets. The engine's own method compares texels, which would decode them. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LazyImage lazy && lazy.asset.equals(asset);
    }

    @Override
    public int hashCode() {
        return asset.hashCode();
    }

    @Override
    public String toString() {
        return "Image[" + asset + "]";
    }

    @Override
    public Format getFormat() {
        return asset.decoded().getFormat();
    }

    @Override
    public int getWidth() {
        return asset.decoded().getWidth();
    }

    @Override
    public int getHeight() {
        return asset.decoded().getHeight();
    }

    @Override
    public int getDepth() {
        return asset.decoded().getDepth();
    }

    @Override
    public boolean isNPOT() {
        return asset.decoded().isNPOT();
    }

    @Override
    public int[] getMipMapSizes() {
        return asset.decoded().getMipMapSizes();
    }

    @Override
    public List<ByteBuffer> getData() {
        return asset.decoded().getData();
    }

    @Override
    public ByteBuffer getData(int index) {
        return asset.decoded().getData(index);
    }

    @Override
    public void setFormat(Format newFormat) {
        asset.decoded().setFormat(newFormat);
        setUpdateNeeded();
    }

    @Override
    public void setWidth(int texels) {
        asset.decoded().setWidth(texels);
        setUpdateNeeded();
    }

    @Override
    public void setHeight(int texels) {
        asset.decoded().setHeight(texels);
        setUpdateNeeded();
    }

    @Override
    public void setDepth(int texels) {
        asset.decoded().setDepth(texels);
        setUpdateNeeded();
    }

    @Override
    public void setMipMapSizes(int[] sizes) {
        asset.decoded().setMipMapSizes(sizes);
        setUpdateNeeded();
    }

    @Override
    @SuppressWarnings("NonApiType") // The engine's method has this type.
    public void setData(ArrayList<ByteBuffer> layers) {
        asset.decoded().setData(layers);
        setUpdateNeeded();
    }

    @Override
    public void setData(ByteBuffer texels) {
        asset.decoded().setData(texels);
        setUpdateNeeded();
    }

    @Override
    public void setData(int index, ByteBuffer texels) {
        asset.decoded().setData(index, texels);
        setUpdateNeeded();
    }

    @Override
    public void addData(ByteBuffer texels) {
        asset.decoded().addData(texels);
        setUpdateNeeded();
    }
}
