package dev.mipscope.streaming;

import dev.mipscope.api.StreamResult;
import dev.mipscope.streaming.clock.Clock;
import dev.mipscope.streaming.clock.FadeClock;
import dev.mipscope.streaming.clock.Timers;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.Plan;
import dev.mipscope.streaming.plan.Plan.ViewEstimate;
import dev.mipscope.streaming.plan.PlannerThread;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs requests to load the mips for some objects, or for a place, before they are seen. Each takes many frames, and
 * reports how it ended.
 */
public final class StreamIns {
    /**
     * What to stream in. With neither objects nor a location, it is what the present views want.
     *
     * @param seconds how long the objects are prestreamed, the location viewed and the groups cinematic; also the time
     *     limit
     */
    public record Request(
            double seconds, List<PlacedObject> objects, Optional<Viewpoint> location, List<String> cinematicGroups) {}

    /** How a request ended. {@code shortTextures} counts the textures that still lack mips which the request wants. */
    public record Report(StreamResult outcome, double seconds, int shortTextures) {}

    /** A request that has not been reported yet. */
    private final class OpenRequest {
        final Set<ManagedTexture> prestreamed;

        /** The name of the extra view at the request's location, if it has one. */
        final Optional<String> view;

        /** Whether the request is for all that the present views want. */
        final boolean isForEverything;

        final long firstPlan = planner.nextSerial();
        final double startSeconds = clock.seconds();
        final double untilSeconds;
        final CompletableFuture<Report> report = new CompletableFuture<>();

        /** The request's state when its last mips arrived, or null while some are still to come. */
        @Nullable
        Arrival arrival;

        OpenRequest(Request request, Set<ManagedTexture> prestreamed, Optional<String> view) {
            this.prestreamed = prestreamed;
            this.view = view;
            isForEverything = view.isEmpty() && request.objects().isEmpty();
            untilSeconds = startSeconds + request.seconds();
        }

        Collection<ManagedTexture> textures() {
            return isForEverything || view.isPresent() ? inventory.textures().all() : prestreamed;
        }

        /** Returns the textures that lack mips which this request wants. */
        Stream<ManagedTexture> shortTextures(Plan plan) {
            return textures().stream()
                    .filter(texture -> inventory.holds(texture) && texture.residency.isKnownTo(plan))
                    .filter(texture -> texture.residentMips() < wantedMips(plan, texture));
        }

        private int wantedMips(Plan plan, ManagedTexture texture) {
            if (isForEverything || prestreamed.contains(texture)) {
                return texture.wantedMips;
            }
            for (ViewEstimate estimate : plan.views(texture.id)) {
                if (view.equals(Optional.of(estimate.view().name())) && estimate.neededTexels() > 0) {
                    return estimate.wantedMips();
                }
            }
            return 0;
        }
    }

    /** The state of a request when its last mips came. It is reported once they have faded in. */
    private record Arrival(int shortTextures, List<FadeClock.Fade> fades) {}

    private final Clock clock;
    private final PlannerThread planner;
    private final TextureInventory inventory;
    private final Views views;
    private final List<OpenRequest> pending = new ArrayList<>();

    StreamIns(Clock clock, PlannerThread planner, TextureInventory inventory, Views views) {
        this.clock = clock;
        this.planner = planner;
        this.inventory = inventory;
        this.views = views;
    }

    /** Starts a request. The future completes on the frame thread. */
    public CompletableFuture<Report> start(Request request) {
        // The view is added first, because that is the only step that can fail.
        Optional<String> view = request.location().map(at -> views.add(at, /* viewBoost= */ 1, request.seconds()));
        Set<ManagedTexture> textures = new LinkedHashSet<>();
        request.objects().forEach(object -> object.uses().forEach(use -> textures.add(use.texture())));
        textures.forEach(texture -> inventory.forces().prestream(texture, request.seconds()));
        request.cinematicGroups().forEach(group -> inventory.forces().allowCinematicMips(group, request.seconds()));
        planner.invalidate();
        OpenRequest started = new OpenRequest(request, textures, view);
        pending.add(started);
        return started.report;
    }

    /** Ends the requests that a new plan shows to be done. Every transfer that ends causes a new plan. */
    void planned(Plan plan) {
        for (OpenRequest request : pending) {
            if (request.arrival == null
                    && request.firstPlan <= plan.serial()
                    && request.shortTextures(plan).noneMatch(texture -> willGrow(texture, plan))) {
                request.arrival = new Arrival(
                        (int) request.shortTextures(plan).count(),
                        request.textures().stream().map(texture -> texture.fade).toList());
            }
        }
        endFadedIn();
    }

    /** Ends the requests whose mips have come and faded in, so that a camera cut which follows shows no blur. */
    void endFadedIn() {
        for (int i = 0; i < pending.size(); i++) {
            OpenRequest request = pending.get(i);
            Arrival arrival = request.arrival;
            if (arrival != null && (Timers.isOver(request.untilSeconds, clock.seconds()) || hasFadedIn(arrival))) {
                int lacking = arrival.shortTextures();
                end(request, lacking == 0 ? StreamResult.ALL_LOADED : StreamResult.ALL_THAT_FITS, lacking);
                i--;
            }
        }
    }

    /** Ends the requests whose time is up, before their demand is withdrawn and they would seem done. */
    void beginFrame(Plan plan, double seconds) {
        endFadedIn();
        for (int i = 0; i < pending.size(); i++) {
            if (Timers.isOver(pending.get(i).untilSeconds, seconds)) {
                timeOut(pending.get(i), plan);
                i--;
            }
        }
    }

    /**
     * Ends every request as out of time, when the scene is emptied, since the next scene's textures cannot satisfy it.
     */
    void timeOutAll(Plan plan) {
        List.copyOf(pending).forEach(request -> timeOut(request, plan));
    }

    void close() {
        List.copyOf(pending).forEach(request -> request.report.cancel(false));
    }

    private void timeOut(OpenRequest request, Plan plan) {
        end(request, StreamResult.TIMED_OUT, (int) request.shortTextures(plan).count());
    }

    private void end(OpenRequest request, StreamResult outcome, int shortTextures) {
        pending.remove(request);
        request.report.complete(new Report(outcome, clock.seconds() - request.startSeconds, shortTextures));
    }

    private boolean hasFadedIn(Arrival arrival) {
        return arrival.fades().stream().allMatch(fade -> inventory.fades.minLod(fade) == 0);
    }

    private static boolean willGrow(ManagedTexture texture, Plan plan) {
        return plan.targetMips(texture.id) > texture.residentMips() && texture.fault == null;
    }
}
