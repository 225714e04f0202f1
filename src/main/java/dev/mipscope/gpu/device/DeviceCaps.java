package dev.mipscope.gpu.device;

import dev.mipscope.gpu.resource.SamplerDesc;
import java.util.Set;

/**
 * What a device can do, probed once.
 *
 * @param description the renderer and version, for messages
 * @param drawsPixels false when storage is only simulated
 * @param software whether it rasterises on the CPU, or not at all
 * @param maxAnisotropy 1 without anisotropic filtering
 * @param maxSamples 1 without multisampling
 * @param constantAlignmentBytes what the offset of a block of constants must be a multiple of
 * @param reportsLoss whether the driver will say when the context has been lost
 * @param features what it uses beyond OpenGL 3.3
 */
public record DeviceCaps(
        String description,
        boolean drawsPixels,
        boolean software,
        int maxTextureSide,
        int maxAnisotropy,
        int maxSamples,
        int constantAlignmentBytes,
        boolean reportsLoss,
        Set<DeviceFeature> features) {

    public DeviceCaps {
        features = Set.copyOf(features);
    }

    public boolean has(DeviceFeature feature) {
        return features.contains(feature);
    }

    /** Returns the anisotropy that this device really applies for a sampler, which may be less than the sampler's. */
    public int drawnAnisotropy(SamplerDesc sampler) {
        return sampler.anisotropyIsOptional() && software ? 1 : Math.min(sampler.anisotropy(), maxAnisotropy);
    }
}
