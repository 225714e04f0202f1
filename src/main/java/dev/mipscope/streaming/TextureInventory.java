package dev.mipscope.streaming;

import dev.mipscope.base.NameTable;
import dev.mipscope.config.Config;
import dev.mipscope.config.SettingScope;
import dev.mipscope.config.Settings;
import dev.mipscope.gpu.Gpu;
import dev.mipscope.gpu.device.OutOfDeviceMemoryException;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.FadeClock;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.plan.PlannerThread;
import dev.mipscope.streaming.policy.Placeholders;
import dev.mipscope.streaming.policy.SamplerChoice;
import dev.mipscope.streaming.policy.TexturePolicy;
import dev.mipscope.streaming.policy.TextureSpec;
import dev.mipscope.streaming.policy.UnreadableSource;
import dev.mipscope.streaming.status.TextureChange;
import dev.mipscope.streaming.transfer.Residency;
import dev.mipscope.streaming.transfer.TransferEvent;
import dev.mipscope.streaming.transfer.TransferScheduler;
import dev.mipscope.texture.MipChain;
import dev.mipscope.texture.MipChainSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;

/** The textures of a {@link Streamer}. It writes every change in them to the planner's journal. */
public final class TextureInventory {
    final FadeClock fades = new FadeClock();
    final DrawnTextures drawn;
    final TextureFaults faults;
    public final TransferScheduler transfers;

    private final NameTable<ManagedTexture> textures = new NameTable<>();
    private final List<BiConsumer<ManagedTexture, TextureChange>> observers = new ArrayList<>();
    private final Gpu gpu;
    private final Clock clock;
    private final PlannerThread planner;
    private final Placeholders placeholders;
    private final PlacedObjects objects;
    private final ForceTimers forces;
    private Config config;
    private Runnable forgotten = () -> {};

    TextureInventory(Gpu gpu, Clock clock, PlannerThread planner, Config config, StreamingLog log)
            throws OutOfDeviceMemoryException {
        this.gpu = gpu;
        this.clock = clock;
        this.planner = planner;
        this.config = config;
        this.placeholders = new Placeholders(gpu);
        this.drawn = new DrawnTextures(planner);
        this.faults = new TextureFaults(log::warning, this::publishState);
        this.transfers = new TransferScheduler(
                gpu, clock, this::storageChanged, moves -> log.defragmented(moves.blocks(), moves.bytes()));
        this.objects = new PlacedObjects(clock, planner, config, this::updatePolicy);
        this.forces = new ForceTimers(clock, textures, this::updatePolicy);
    }

    public NameTable<ManagedTexture> textures() {
        return textures;
    }

    public PlacedObjects objects() {
        return objects;
    }

    public ForceTimers forces() {
        return forces;
    }

    /** Returns the anisotropy that the estimate and pixel counts assume in groups that ask for it. 1 is off. */
    public int anisotropy() {
        return TexturePolicy.maxAnisotropy(config);
    }

    /** Adds a listener that is called after each change in a texture's state. */
    public void observe(BiConsumer<ManagedTexture, TextureChange> observer) {
        observers.add(observer);
    }

    /** Adds a texture that comes from no file. */
    public ManagedTexture addTexture(TextureSpec spec) {
        return addTexture(spec, spec.name());
    }

    /**
     * Adds a texture, which shows a placeholder until its tail has been loaded.
     *
     * @param owner a key that the textures of one file share, so that they get their former names when it loads again
     */
    public ManagedTexture addTexture(TextureSpec spec, Object owner) {
        ManagedTexture texture = textures.add(spec.name(), owner, (id, name) -> {
            TexturePolicy policy = policyOf(config, name, spec, new ForceTimers.State());
            Residency residency = new Residency(
                    id,
                    name,
                    spec.source(),
                    planner.nextSerial(),
                    gpu.descriptors().shaderResources(),
                    placeholders.of(spec, /* failed= */ false));
            return new ManagedTexture(id, name, spec, residency, policy, new SamplerChoice(gpu, policy), fades);
        });
        drawn.add(texture.id);
        transfers.add(texture.residency);
        transfers.reshape(texture.residency, texture.policy.rules().chain(), planner.nextSerial());
        planner.record(new JournalEntry.TextureSet(texture.id, texture.policy.rules()));
        if (spec.source() instanceof UnreadableSource unreadable) {
            faults.readFailed(texture, unreadable.message());
        }
        return texture;
    }

    /**
     * Replaces a texture's source with another of the same image. Does nothing if the two have the same size and
     * format.
     */
    public void reformat(ManagedTexture texture, MipChainSource source) {
        if (!source.chain().equals(texture.spec.source().chain())) {
            replaceSource(texture, source);
        }
    }

    /** Replaces a texture's source and drops all its mips, so that old and new texels never mix. */
    public void replaceSource(ManagedTexture texture, MipChainSource source) {
        TextureSpec old = texture.spec;
        MipChain oldChain = texture.chain();
        texture.spec = new TextureSpec(old.name(), source, old.defaultGroup(), old.defaultCinematicMips(), old.look());
        texture.residency.setSource(source);
        faults.clear(texture);
        updatePolicy(texture);
        if (texture.chain().equals(oldChain)) {
            transfers.reshape(texture.residency, oldChain, texture.residency.firstPlan());
        }
    }

    public void removeTexture(ManagedTexture texture) {
        if (!texture.users.isEmpty()) {
            throw new IllegalStateException("texture=" + texture.name() + " is still used by object="
                    + texture.users.iterator().next().name());
        }
        textures.remove(texture.id);
        forces.remove(texture);
        transfers.remove(texture.residency);
        forget(texture);
        notifyObservers(texture, new TextureChange.Removed());
    }

    public void markDrawn(ManagedTexture texture) {
        drawn.mark(texture.id, texture.untrackedUses > 0);
    }

    /** Marks a texture as drawn by something whose place the streamer does not know. */
    public void markDrawnUntracked(ManagedTexture texture) {
        drawn.mark(texture.id, /* untracked= */ true);
    }

    /** Discards this frame's marks after a camera cut. The host then marks what the new view shows. */
    public void restartDrawn() {
        drawn.restart();
    }

    /** Lets textures whose reads failed try again. */
    public void retryFaults() {
        textures.all().forEach(faults::clear);
    }

    /**
     * Sets the listener that runs when the planner forgets a texture, because it was removed or its mip chain changed.
     */
    void whenForgotten(Runnable listener) {
        forgotten = listener;
    }

    /** Returns false once the texture has been removed. */
    boolean holds(ManagedTexture texture) {
        return texture.equals(textures.get(texture.id));
    }

    void beginFrame(double seconds) {
        fades.setNow(seconds);
        faults.retryDue(seconds);
        forces.beginFrame(seconds);
        objects.beginFrame(seconds);
    }

    void configure(Config newConfig) {
        Collection<ManagedTexture> affected = newConfig
                .namesRetypedSince(config, SettingScope.TEXTURE)
                .map(textures::allNamed)
                .orElseGet(textures::all);
        config = newConfig;
        fades.setDuration(config.get(Settings.MIP_FADE_IN_TIME));
        affected.forEach(this::updatePolicy);
        objects.configure(config);
    }

    void notifyObservers(ManagedTexture texture, TextureChange change) {
        observers.forEach(observer -> observer.accept(texture, change));
    }

    void close() {
        observers.clear();
        List.copyOf(objects.table().all()).forEach(objects::remove);
        List.copyOf(textures.all()).forEach(this::removeTexture);
        transfers.close();
        placeholders.close();
    }

    TexturePolicy policyOf(Config settings, String name, TextureSpec spec, ForceTimers.State state) {
        return TexturePolicy.of(
                settings, name, spec, state.force(), group -> state.cinematic || forces.isCinematic(group));
    }

    /** Returns the policy that a texture would have under other settings. */
    public TexturePolicy policyUnder(Config settings, ManagedTexture texture) {
        return policyOf(settings, texture.name(), texture.spec, texture.forces);
    }

    /** Works out a texture's policy again, after a change in the settings or in what forces it. */
    private void updatePolicy(ManagedTexture texture) {
        TexturePolicy old = texture.policy;
        texture.policy = policyOf(config, texture.name(), texture.spec, texture.forces);
        if (texture.policy.equals(old)) {
            return;
        }
        texture.samplerChoice = new SamplerChoice(gpu, texture.policy);
        if (!texture.policy.rules().chain().equals(old.rules().chain())) {
            // The planner must treat a texture with another chain as a new one.
            transfers.reshape(texture.residency, texture.policy.rules().chain(), planner.nextSerial());
            forget(texture);
        }
        planner.record(new JournalEntry.TextureSet(texture.id, texture.policy.rules()));
        if (texture.fault != null) {
            publishState(texture);
        }
        if (!texture.policy.hasSameRange(old)) {
            notifyObservers(texture, new TextureChange.Reconfigured());
        }
    }

    /** Makes the planner drop all that it knows of a texture. */
    private void forget(ManagedTexture texture) {
        drawn.forget(texture.id);
        planner.record(new JournalEntry.TextureRemoved(texture.id));
        forgotten.run();
    }

    private void storageChanged(int id, TransferEvent event, int mipsBefore, String detail) {
        ManagedTexture texture = textures.get(id);
        if (texture == null) {
            return;
        }
        if (event == TransferEvent.READ_FAILED) {
            faults.readFailed(texture, detail);
        } else if (event == TransferEvent.ALLOCATION_FAILED) {
            faults.allocationFailed(texture, detail, clock.seconds());
        } else if (event != TransferEvent.LOAD_STARTED) {
            publishState(texture);
        }
        int gained = texture.residentMips() - mipsBefore;
        if (gained != 0) {
            texture.fade = mipsBefore == 0 ? FadeClock.Fade.NONE : fades.resized(texture.fade, gained);
        }
        notifyObservers(texture, new TextureChange.Moved(event, mipsBefore, detail));
    }

    /** Applies a texture's fault to its storage and placeholder, and tells the planner what the texture holds. */
    private void publishState(ManagedTexture texture) {
        if (!holds(texture)) {
            return;
        }
        Residency residency = texture.residency;
        residency.setFrozen(texture.fault != null);
        residency.setPlaceholder(placeholders.of(texture.spec, texture.fault != null || texture.starved));
        planner.record(new JournalEntry.Held(
                texture.id, residency.tailMips(), residency.residentMips(), residency.isFrozen()));
    }
}
