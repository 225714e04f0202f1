package dev.mipscope.diagnostics.explain;

import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.PlacedObject;
import dev.mipscope.streaming.measure.CountedTexture;
import dev.mipscope.streaming.measure.DemandScale;
import dev.mipscope.streaming.measure.PixelCount;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;

/**
 * Gathers materials from the objects' uses of textures. Two materials with the same name but different textures are
 * kept apart.
 */
final class MaterialUses {
    /** One material, and how many objects have it. Each is equal only to itself. */
    static final class MaterialUse {
        private final Identity identity;
        private final Map<String, ManagedTexture> slots = new LinkedHashMap<>();
        private int objects;

        private MaterialUse(Identity identity) {
            this.identity = identity;
        }

        Map<String, ManagedTexture> slots() {
            return slots;
        }

        /** Returns the first slot that holds a texture, or an empty string if none is known. */
        String slotOf(ManagedTexture texture) {
            return slots.entrySet().stream()
                    .filter(slot -> slot.getValue().equals(texture))
                    .map(Map.Entry::getKey)
                    .findFirst()
                    .orElse("");
        }

        String name() {
            return identity.name();
        }

        Set<ManagedTexture> textures() {
            return identity.textures();
        }

        int objects() {
            return objects;
        }
    }

    private record Identity(String name, Set<ManagedTexture> textures) {}

    private final Map<Identity, MaterialUse> materials = new LinkedHashMap<>();

    /** Each object's materials. A pixel count names an object by its {@link DemandScale}. */
    private final Map<DemandScale, List<MaterialUse>> ofObject = new HashMap<>();

    private final Map<CountedTexture, List<MaterialUse>> ofTexture = new HashMap<>();

    MaterialUses(Collection<PlacedObject> objects) {
        for (PlacedObject object : objects) {
            Map<String, Set<ManagedTexture>> byName = new LinkedHashMap<>();
            for (PlacedObject.Use use : object.uses()) {
                byName.computeIfAbsent(use.material(), name -> new LinkedHashSet<>())
                        .add(use.texture());
            }
            byName.forEach((name, textures) -> {
                MaterialUse material = materials.computeIfAbsent(new Identity(name, textures), MaterialUse::new);
                if (material.objects++ == 0) {
                    object.uses().stream()
                            .filter(use -> use.material().equals(name))
                            .forEach(use -> material.slots.putIfAbsent(use.slot(), use.texture()));
                }
                ofObject.computeIfAbsent(object, unused -> new ArrayList<>(1)).add(material);
            });
        }
        for (MaterialUse material : materials.values()) {
            material.textures()
                    .forEach(texture -> ofTexture
                            .computeIfAbsent(texture, unused -> new ArrayList<>(1))
                            .add(material));
        }
    }

    List<MaterialUse> all() {
        return List.copyOf(materials.values());
    }

    /**
     * Returns how many pixels show each material. A host's count may name no objects. A pixel then counts for a
     * material if it reads all of that material's textures.
     */
    ToLongFunction<MaterialUse> pixelsIn(PixelCount count) {
        PixelTotals totals = new PixelTotals();
        count.accept(totals);
        Map<MaterialUse, Long> pixels = totals.byObject.isEmpty() ? totals.byTextures : totals.byObject;
        return material -> pixels.getOrDefault(material, 0L);
    }

    /**
     * Sums pixels both by object and by the textures that they read, since it is only known at the end whether the
     * count names objects.
     */
    private final class PixelTotals implements PixelCount.Visitor {
        final Map<MaterialUse, Long> byObject = new HashMap<>();
        final Map<MaterialUse, Long> byTextures = new HashMap<>();
        private final Set<MaterialUse> shown = new HashSet<>();
        private final Set<CountedTexture> read = new HashSet<>();

        @Override
        public void read(CountedTexture texture, DemandScale scale, int lod) {
            read.add(texture);
            for (MaterialUse material : ofObject.getOrDefault(scale, List.of())) {
                if (texture instanceof ManagedTexture managed
                        && material.textures().contains(managed)) {
                    shown.add(material);
                }
            }
        }

        @Override
        public void add(int pixels) {
            shown.forEach(material -> byObject.merge(material, (long) pixels, Long::sum));
            if (byObject.isEmpty()) {
                read.stream()
                        .flatMap(texture -> ofTexture.getOrDefault(texture, List.of()).stream())
                        .distinct()
                        .filter(material -> read.containsAll(material.textures()))
                        .forEach(material -> byTextures.merge(material, (long) pixels, Long::sum));
            }
            shown.clear();
            read.clear();
        }
    }
}
