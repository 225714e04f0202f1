package dev.mipscope.streaming;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mipscope.streaming.status.StreamingStats;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.TextureFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Grows, shrinks, cancels, faults and deletions at random. The rig fails any allocation that passes the pool. */
class ChurnPropertiesTest {
    private record Item(ManagedTexture texture, PlacedObject object) {}

    @Property(seed = "99", tries = 60, shrinking = ShrinkingMode.OFF)
    void theBooksEqualARecountAtEveryStepAndStreamingSettles(@ForAll long seed) {
        Random random = new Random(seed);
        List<Item> items = new ArrayList<>();
        try (Rig rig = new Rig("PoolSize=6", "MemoryMargin=" + random.nextInt(2), "MaxUploadPerFrame=1")) {
            for (int step = 0; step < 300; step++) {
                disturb(rig, items, random);
                rig.frames(random.nextInt(4));
                StreamingStats stats = rig.streamer.status().stats();
                assertThat(stats.poolUsedBytes()).isEqualTo(rig.device.textureBytes());
                assertThat(stats.inFlightBytes()).isNotNegative();
            }

            items.forEach(item -> Rig.source(item.texture).broken = false);
            rig.device.largestTextureBytes = Long.MAX_VALUE;
            rig.streamer.inventory().retryFaults();
            rig.streamer.controls().setPaused(false);
            // Past every timer.
            rig.frames(11 * 60);
            rig.settle();
            StreamingStats settled = rig.stats();
            assertThat(settled.pendingRequests()).isZero();
            assertThat(settled.inFlightBytes()).isZero();
            assertThat(settled.poolUsedBytes())
                    .isLessThanOrEqualTo(settled.budget().poolBytes());
            for (Item item : items) {
                TextureStatus status = rig.status(item.texture);
                assertThat(status.residentMips()).isEqualTo(status.decision().targetMips());
                assertThat(item.texture.wantedMips())
                        .isEqualTo(status.decision().wantedMips());
            }
            rig.frames(400);
            assertThat(rig.stats()).isEqualTo(settled);

            while (!items.isEmpty()) {
                remove(rig, items, 0);
            }
            rig.settle();
            assertThat(rig.stats().poolUsedBytes()).isZero();
            assertThat(rig.stats().streamedOutBytes()).isEqualTo(rig.stats().streamedInBytes());
        }
    }

    private static void disturb(Rig rig, List<Item> items, Random random) {
        int choice = items.isEmpty() ? 0 : random.nextInt(25);
        int index = random.nextInt(Math.max(1, items.size()));
        switch (choice) {
            case 0, 1 -> {
                TextureFormat format =
                        List.of(TextureFormat.values()).get(random.nextInt(TextureFormat.values().length));
                MipChain chain = MipChain.full(format, 1 + random.nextInt(1500), 1 + random.nextInt(1500));
                ManagedTexture texture = rig.texture("t", chain);
                items.add(new Item(texture, rig.place("o", texture, random.nextInt(50), 1 + random.nextInt(20))));
            }
            case 2 -> remove(rig, items, index);
            case 3 -> rig.set("PoolSize", Integer.toString(1 + random.nextInt(12)));
            case 4 -> rig.set("MinTextureResidentMipCount", Integer.toString(1 + random.nextInt(10)));
            case 5 -> rig.set("SimulatedDiskMBps", random.nextBoolean() ? "0" : "10");
            case 6 ->
                rig.setTexture(items.get(index).texture, "NeverStream", random.nextInt(3) == 0 ? "True" : "False");
            case 7 -> rig.setTexture(items.get(index).texture, "LODBias", Integer.toString(random.nextInt(6)));
            case 8 ->
                rig.setTexture(
                        items.get(index).texture,
                        "LODGroup",
                        List.of("UI", "Skybox", "World").get(random.nextInt(3)));
            case 9 -> Rig.source(items.get(index).texture).broken = random.nextInt(3) == 0;
            case 10 ->
                rig.device.largestTextureBytes = random.nextInt(4) == 0 ? random.nextInt(200_000) : Long.MAX_VALUE;
            case 11 -> rig.inSight.add(items.get(index).texture);
            case 12 -> rig.inSight.remove(items.get(index).texture);
            case 13 -> {
                if (random.nextInt(4) == 0) {
                    rig.settle();
                }
            }
            case 14 -> rig.set("ContiguousPool", random.nextInt(3) == 0 ? "False" : "True");
            case 15 -> rig.streamer.controls().setPaused(random.nextInt(4) == 0);
            case 16 -> rig.streamer.controls().cancelAll();
            case 17 -> rig.streamer.controls().streamOut(random.nextInt(2_000_000));
            case 18 -> rig.forces().force(items.get(index).texture, random.nextInt(3), random.nextBoolean());
            case 19 -> rig.objects().setShown(items.get(index).object, random.nextBoolean());
            case 20 -> rig.inEffects.add(items.get(index).texture);
            case 21 ->
                rig.setTexture(items.get(index).texture, "NumCinematicMipLevels", Integer.toString(random.nextInt(3)));
            default -> rig.moveTo(random.nextInt(50));
        }
    }

    private static void remove(Rig rig, List<Item> items, int index) {
        Item item = items.remove(index);
        rig.inSight.remove(item.texture);
        rig.inEffects.remove(item.texture);
        rig.objects().remove(item.object);
        rig.streamer.inventory().removeTexture(item.texture);
    }
}
