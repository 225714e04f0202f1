package dev.mipscope.streaming.replay;

import dev.mipscope.base.Vec3;
import dev.mipscope.streaming.journal.JournalEntry;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.trace.Itinerary;
import dev.mipscope.streaming.trace.TraceEntry;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Itinerary} of a trace from its entries.
 *
 * <p>The itinerary has a view wherever the recording began, a {@link TraceEntry.Stop} was made, streaming settled, or
 * the camera stood still. A trace of version 1 has no stops, so its exact counts and {@code Camera} commands stand in
 * for them. Motion is a change of view in two frames or more with no standing between them; a change in one frame alone
 * is a cut.
 */
public final class ItineraryBuilder implements Consumer<TraceEntry> {
    private static final Pattern CUT_COMMAND = Pattern.compile("(?i)\\s*Camera\\s");

    /**
     * What identifies a view: the host's camera command, the line of sight and the eye, as far as the trace has them.
     */
    private record Place(
            String camera, @Nullable Vec3 forward, @Nullable Viewpoint eye) {}

    /** The time from one change of view to the next. */
    private static final class Stay {
        Place place;
        boolean reachedByCut;

        /** When the stay began. It is NaN until an entry with a time has followed the change of view. */
        double startSeconds = Double.NaN;

        int frames;

        /** Whether the latest measurement is of this view. */
        boolean counted;

        boolean visited;

        /** Whether the latest measurement was of this view at the latest visit. */
        boolean countedAtVisit;

        Stay(Place place) {
            this.place = place;
        }
    }

    /**
     * A visit whose view has no number yet. {@code entry} is -1 if the camera left before streaming could settle there.
     */
    private record PendingVisit(long entry, Stay stay, boolean counted, boolean isStop) {}

    private final List<PendingVisit> pendingVisits = new ArrayList<>();
    private final List<Itinerary.Leg> legs = new ArrayList<>();
    private Stay stay = new Stay(new Place("", null, null));
    private long entryNumber = -1;
    private double firstSeconds = Double.NaN;
    private double seconds;
    private double visitSeconds;
    private boolean hasStops;
    private boolean afterCutCommand;
    private boolean afterExactCount;
    private boolean changedSinceVisit = true;
    private boolean movedSinceFrame;

    /** The last frame's time. It is NaN after a cut or a stop, so that no motion starts from that frame. */
    private double frameSeconds = Double.NaN;

    private double legStartSeconds;
    private double legEndSeconds;

    /** The frames of the present leg in which the view changed. */
    private int legMoves;

    @Override
    public void accept(TraceEntry entry) {
        entryNumber++;
        if (entry instanceof TraceEntry.Frame frame) {
            reach(frame.seconds());
            frame();
        } else if (entry instanceof TraceEntry.Stop stop) {
            hasStops = true;
            stay.counted |= stop.counted();
            reach(stop.seconds());
            visit(/* isStop= */ true);
        } else if (entry instanceof TraceEntry.Settling settling) {
            reach(settling.seconds());
            visit(/* isStop= */ true);
        } else if (entry instanceof TraceEntry.Planned planned) {
            reach(planned.seconds());
        } else if (entry instanceof TraceEntry.Camera camera) {
            moveTo(
                    new Place(camera.command(), stay.place.forward(), stay.place.eye()),
                    stay.place.camera().isEmpty());
        } else if (entry instanceof TraceEntry.Facing facing) {
            moveTo(new Place(stay.place.camera(), facing.forward(), stay.place.eye()), stay.place.forward() == null);
        } else if (entry instanceof TraceEntry.Views views && !views.views().isEmpty()) {
            // If the host writes a Camera or Facing entry, this entry comes just after it and describes the same view.
            // A boost does not make another view.
            changedSinceVisit = true;
            Viewpoint eye = views.views().get(0).with(Viewpoint.MAIN, 1);
            moveTo(new Place(stay.place.camera(), stay.place.forward(), eye), Double.isNaN(stay.startSeconds));
        } else if (entry instanceof TraceEntry.CountExpired) {
            stay.counted = false;
        } else if (entry instanceof TraceEntry.Command command) {
            afterCutCommand = CUT_COMMAND.matcher(command.text()).lookingAt();
        } else if (entry instanceof TraceEntry.Changed changed
                && changed.change() instanceof JournalEntry.Measured measured) {
            measured(measured.measurement().exact());
        } else {
            changedSinceVisit |= changesDemand(entry);
        }
    }

    /** Returns the itinerary. Call this once, after the last entry. */
    public Itinerary build() {
        leave();
        endLeg();
        Map<Place, Integer> numbers = new HashMap<>();
        List<Itinerary.Standpoint> views = new ArrayList<>();
        List<Itinerary.Visit> visits = new ArrayList<>();
        for (PendingVisit pending : pendingVisits) {
            int view = numbers.computeIfAbsent(pending.stay.place, unused -> views.size());
            if (view == views.size()) {
                views.add(new Itinerary.Standpoint(
                        pending.stay.place.camera(), pending.stay.startSeconds - firstSeconds, false));
            }
            if (pending.counted) {
                Itinerary.Standpoint first = views.get(view);
                views.set(view, new Itinerary.Standpoint(first.camera(), first.seconds(), true));
            }
            if (pending.entry >= 0) {
                visits.add(new Itinerary.Visit(pending.entry, view, pending.counted, pending.isStop));
            }
        }
        return new Itinerary(List.copyOf(views), List.copyOf(visits), List.copyOf(legs));
    }

    private static boolean changesDemand(TraceEntry entry) {
        return entry instanceof TraceEntry.Changed changed
                ? changed.change() instanceof JournalEntry.TextureSet
                        || changed.change() instanceof JournalEntry.TextureRemoved
                        || changed.change() instanceof JournalEntry.ObjectSet
                        || changed.change() instanceof JournalEntry.ObjectRemoved
                : entry instanceof TraceEntry.Configured || entry instanceof TraceEntry.Forcing;
    }

    private void moveTo(Place place, boolean describesTheSameView) {
        if (describesTheSameView) {
            stay.place = place;
        } else if (!place.equals(stay.place)) {
            leave();
            stay = new Stay(place);
            stay.reachedByCut = afterCutCommand;
            changedSinceVisit = true;
            movedSinceFrame = true;
            if (afterCutCommand) {
                breakMotion();
            }
        }
    }

    /** Ends the stay. A view that was cut to counts even if the camera left before it could be visited. */
    private void leave() {
        if (stay.reachedByCut && !stay.visited) {
            stay.startSeconds = seconds;
            pendingVisits.add(new PendingVisit(-1, stay, false, true));
        }
    }

    private void measured(boolean exact) {
        // A sample arrives a frame after it was drawn, and so may be of the previous view, unless a command waited for
        // it.
        boolean awaited = stay.frames == 0
                && (pendingVisits.isEmpty() || !stay.place.camera().isEmpty());
        stay.counted |= exact || awaited || stay.frames > 1;
        afterExactCount = exact;
        changedSinceVisit = true;
    }

    /**
     * Handles an entry that has a time. Such an entry completes the untimed entries before it, which describe one
     * moment.
     */
    private void reach(double now) {
        seconds = now;
        firstSeconds = Double.isNaN(firstSeconds) ? now : firstSeconds;
        stay.startSeconds = Double.isNaN(stay.startSeconds) ? now : stay.startSeconds;
        boolean impliedStop = !hasStops && afterExactCount;
        afterExactCount = false;
        stay.counted |= impliedStop;
        if (impliedStop
                || pendingVisits.isEmpty()
                || (stay.reachedByCut && !stay.visited)
                || (stay.visited && stay.counted && !stay.countedAtVisit)) {
            visit(/* isStop= */ true);
        }
    }

    private void frame() {
        if (movedSinceFrame && !Double.isNaN(frameSeconds)) {
            legStartSeconds = legMoves == 0 ? frameSeconds : legStartSeconds;
            extendLeg();
        } else if (seconds - (stay.visited ? visitSeconds : stay.startSeconds) >= Itinerary.STANDING_SECONDS) {
            visit(!stay.visited);
        }
        stay.frames++;
        frameSeconds = seconds;
        movedSinceFrame = false;
        afterCutCommand = false;
    }

    /** Ends any motion, and adds a visit unless the last one was of the same view, scene and count. */
    private void visit(boolean isStop) {
        if (movedSinceFrame && legMoves > 0) {
            extendLeg();
        }
        breakMotion();
        if (changedSinceVisit || stay.counted != stay.countedAtVisit || !stay.visited) {
            pendingVisits.add(new PendingVisit(entryNumber, stay, stay.counted, isStop));
            stay.visited = true;
            stay.countedAtVisit = stay.counted;
            visitSeconds = seconds;
            changedSinceVisit = false;
        }
    }

    private void extendLeg() {
        legEndSeconds = seconds;
        legMoves++;
    }

    private void breakMotion() {
        endLeg();
        frameSeconds = Double.NaN;
    }

    private void endLeg() {
        if (legMoves > 1 && legEndSeconds > legStartSeconds) {
            legs.add(new Itinerary.Leg(legStartSeconds, legEndSeconds));
        }
        legMoves = 0;
    }
}
