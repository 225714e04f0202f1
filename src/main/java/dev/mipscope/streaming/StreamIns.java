package dev.mipscope.streaming;

import dev.mipscope.api.StreamResult;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.FadeClock;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.streaming.plan.PlannerThread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Streams ahead for some objects or a place, over many frames, and reports once how that ended. */
public final class StreamIns {
    /**
     * What to stream in. With neither objects nor a location, it is what the present views want.
     *
     * @param seconds how long the objects are prestreamed, the location viewed and the groups cinematic; also the time limit
     */
    public record Request(
            double seconds, List<PlacedObject> objects, Optional<Viewpoint> location, List<String> cinematicGroups) {}

    /** How a request ended. {@code shortTextures} counts the textures that still lack mips which it wants. */
    public record Report(StreamResult outcome, double seconds, int shortTextures) {}

    private record Watch(
            Set<ManagedTexture> prestreamed,
            Optional<String> view,
            boolean everything,
            long firstPlan,
            double startSeconds,
            double untilSeconds,
            CompletableFuture<Report> report) {}

    /** A request whose mips have all come, and which is reported once they have faded in. */
    private record Arrival(StreamResult outcome, int lacking, List<FadeClock.Fade> fades) {}

    private final Clock clock;
    private final PlannerThread planner;
    private final TextureInventory inventory;
    private final Views views;
    private final List<Watch> watches = new ArrayList<>();
    private final IdentityHashMap<Watch, Arrival> arrivals = new IdentityHashMap<>();

    StreamIns(Clock clock, PlannerThread planner, TextureInventory inventory, Views views) {
        this.clock = clock;
        this.planner = planner;
        this.inventory = inventory;
        this.views = views;
    }

    /** Starts a request. The future completes on the frame thread. */
    public CompletableFuture<Report> start(Request request) {
        // First, as it alone can refuse.
        Optional<String> view = request.location().map(at -> views.add(at, 1, request.seconds()));
        Set<ManagedTexture> textures = new LinkedHashSet<>();
        request.objects().forEach(object -> object.uses().forEach(use -> textures.add(use.texture())));
        textures.forEach(texture -> inventory.forces().prestream(texture, request.seconds()));
        request.cinematicGroups().forEach(group -> inventory.forces().allowCinematicMips(group, request.seconds()));
        planner.invalidate();
        Watch watch = new Watch(
                textures,
                view,
                view.isEmpty() && request.objects().isEmpty(),
                planner.nextSerial(),
                clock.seconds(),
                clock.seconds() + request.seconds(),
                new CompletableFuture<>());
        watches.add(watch);
        return watch.report();
    }

    /** Ends the requests that a new plan shows to be done. Every transfer that ends causes a new plan. */
    void planned(Plan plan) {
        for (Watch watch : List.copyOf(watches)) {
            if (!arrivals.containsKey(watch) && watch.firstPlan() <= plan.serial() && count(watch, plan, true) == 0) {
                int lacking = count(watch, plan, false);
                StreamResult outcome = lacking == 0 ? StreamResult.ALL_LOADED : StreamResult.ALL_THAT_FITS;
                List<FadeClock.Fade> fades =
                        texturesOf(watch).stream().map(texture -> texture.fade).toList();
                arrivals.put(watch, new Arrival(outcome, lacking, fades));
            }
        }
        endFadedIn();
    }

    /** Ends the requests whose mips have come and faded in, so that a cut which follows shows no blur. */
    void endFadedIn() {
        if (arrivals.isEmpty()) {
            return;
        }
        for (Watch watch : List.copyOf(watches)) {
            Arrival arrival = arrivals.get(watch);
            if (arrival != null
                    && (Timers.isOver(watch.untilSeconds(), clock.seconds())
                            || arrival.fades().stream().allMatch(fade -> inventory.fades.minLod(fade) == 0))) {
                end(watch, arrival.outcome(), arrival.lacking());
            }
        }
    }

    /** Ends the requests whose time is up, before their demand is withdrawn and they would seem done. */
    void beginFrame(Plan plan, double seconds) {
        endFadedIn();
        for (int i = 0; i < watches.size(); i++) {
            Watch watch = watches.get(i);
            if (Timers.isOver(watch.untilSeconds(), seconds)) {
                end(watch, StreamResult.TIMED_OUT, count(watch, plan, false));
                i--;
            }
        }
    }

    /** Ends every request as out of time, since the next scene's textures cannot answer it. */
    void timeOutAll(Plan plan) {
        List.copyOf(watches).forEach(watch -> end(watch, StreamResult.TIMED_OUT, count(watch, plan, false)));
    }

    void close() {
        List.copyOf(watches).forEach(watch -> watch.report().cancel(false));
    }

    private void end(Watch watch, StreamResult outcome, int lacking) {
        watches.remove(watch);
        arrivals.remove(watch);
        watch.report().complete(new Report(outcome, clock.seconds() - watch.startSeconds(), lacking));
    }

    /** Counts the textures that lack mips which a request wants; with {@code onlyComing}, those that will get more. */
    private int count(Watch watch, Plan plan, boolean onlyComing) {
        int count = 0;
        for (ManagedTexture texture : texturesOf(watch)) {
            if (inventory.holds(texture) && texture.residency.firstPlan() <= plan.serial()) {
                int resident = texture.residentMips();
                boolean coming = plan.targetMips(texture.id) > resident && texture.fault == null;
                count += resident < neededMips(watch, plan, texture) && (coming || !onlyComing) ? 1 : 0;
            }
        }
        return count;
    }

    private Collection<ManagedTexture> texturesOf(Watch watch) {
        return watch.everything() || watch.view().isPresent()
                ? inventory.textures().all()
                : watch.prestreamed();
    }

    private static int neededMips(Watch watch, Plan plan, ManagedTexture texture) {
        if (watch.everything() || watch.prestreamed().contains(texture)) {
            return texture.wantedMips;
        }
        return plan.views(texture.id).stream()
                .filter(estimate ->
                        watch.view().equals(Optional.of(estimate.view().name())) && estimate.neededTexels() > 0)
                .mapToInt(estimate -> estimate.wantedMips())
                .findAny()
                .orElse(0);
    }
}
