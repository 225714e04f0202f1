package dev.mipscope.diagnostics.explain;

import dev.mipscope.console.text.Formats;
import dev.mipscope.streaming.TextureStatus;
import dev.mipscope.streaming.journal.Force;
import dev.mipscope.streaming.journal.TextureRules;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.plan.Decision;
import dev.mipscope.streaming.plan.StreamType;
import dev.mipscope.streaming.policy.Limit;
import dev.mipscope.streaming.status.TextureChange;
import java.util.Optional;

/** Names the cause of a change in a texture that TrackTexture follows. */
final class ChangeCauses {
    /**
     * The cause of one change.
     *
     * @param name one word, for programs
     * @param detail a phrase, for people
     */
    record Cause(String name, String detail) {}

    private static final String AHEAD = "the camera is predicted to need it";

    private ChangeCauses() {}

    static Cause of(TextureChange change, TextureFacts facts) {
        if (change instanceof TextureChange.Planned planned) {
            return ofPlan(planned, facts);
        }
        return change instanceof TextureChange.Moved moved ? ofTransfer(moved, facts) : ofSettings(facts);
    }

    private static Cause ofPlan(TextureChange.Planned planned, TextureFacts facts) {
        TextureStatus status = facts.status();
        Decision decision = status.decision();
        if (decision.wantedMips() != planned.wantedBefore() || decision.type() != planned.typeBefore()) {
            String room = decision.targetMips() < decision.wantedMips()
                    ? "; the budget allows " + facts.size(decision.targetMips())
                    : "";
            Cause cause = demandCause(planned, facts);
            return new Cause(cause.name(), "wants " + facts.size(decision.wantedMips()) + ": " + cause.detail() + room);
        }
        if (decision.targetMips() > planned.targetBefore() && decision.isPredicted(decision.targetMips())) {
            return new Cause("Predicted", "gets " + facts.size(decision.targetMips()) + ": " + AHEAD);
        } else if (decision.targetMips() > planned.targetBefore()) {
            return new Cause("Budget", "the pool has room for " + facts.size(decision.targetMips()));
        }
        String why = decision.targetMips() < decision.wantedMips()
                ? (status.isInSight() ? "other mips are needed more" : "it is out of sight and the pool is full")
                : "its spare mips make room for wanted ones";
        return new Cause("Budget", "cut to " + facts.size(decision.targetMips()) + ": " + why);
    }

    private static Cause ofTransfer(TextureChange.Moved moved, TextureFacts facts) {
        TextureStatus status = facts.status();
        String resize = facts.size(moved.mipsBefore()) + " -> " + facts.residentSize();
        return switch (moved.event()) {
            case LOAD_STARTED -> new Cause("Loading", "reading " + facts.size(status.loadingMips()));
            case STREAMED_IN ->
                new Cause(
                        "StreamedIn",
                        "streamed in " + resize + (status.mipsLoadedByPrediction() > 0 ? ": " + AHEAD : ""));
            case STREAMED_OUT -> new Cause("StreamedOut", "streamed out " + resize + whyOut(moved, status));
            case DROPPED_FOR_ROOM ->
                new Cause(
                        "DroppedForRoom",
                        "dropped " + resize + " to be reloaded: no room for old and new storage at once");
            case TAIL_REMADE ->
                new Cause(
                        "TailRemade",
                        "its floor is now " + facts.size(status.policy().rules().fullTailMips()));
            case PANIC -> new Cause("Panic", "streamed out " + resize + " in a panic");
            case EVICTED -> new Cause("StreamOut", "streamed out " + resize + " on request");
            case CANCELLED -> new Cause("Cancelled", "its load was cancelled");
            case READ_FAILED -> new Cause("ReadError", moved.detail());
            case ALLOCATION_FAILED -> new Cause("OutOfMemory", moved.detail());
        };
    }

    private static Cause ofSettings(TextureFacts facts) {
        TextureStatus status = facts.status();
        return new Cause(
                "Settings",
                "in group " + status.policy().group().name() + ", now allowed from "
                        + facts.size(status.policy().rules().fullTailMips()) + " to "
                        + facts.size(status.policy().rules().allowedMips()));
    }

    private static Cause demandCause(TextureChange.Planned planned, TextureFacts facts) {
        TextureStatus status = facts.status();
        TextureRules before = planned.before().rules();
        TextureRules now = planned.now().rules();
        int wanted = status.decision().wantedMips();
        if (!now.streams()) {
            return new Cause("Settings", "it does not stream");
        } else if (status.decision().forced() && planned.typeBefore() != StreamType.FORCED) {
            return new Cause("Forced", "it is " + word(now.force()));
        } else if (!status.decision().forced() && planned.typeBefore() == StreamType.FORCED) {
            return new Cause("Released", "it is no longer " + word(before.force()));
        }
        Optional<Cause> setting = settingCause(planned, status);
        if (setting.isPresent()) {
            return setting.get();
        } else if (status.decision().forced()) {
            return new Cause("Forced", "it is " + word(now.force()));
        } else if (status.streamType() == StreamType.ORPHANED) {
            return new Cause("Orphaned", "its last object is gone or hidden");
        } else if (status.streamType() == StreamType.LAST_RENDER_TIME) {
            boolean drawn = status.decision().secondsLeft() > 0;
            return new Cause("LastRenderTime", drawn ? "something untracked draws it" : "nothing uses or draws it");
        } else if (planned.typeBefore() == StreamType.LAST_RENDER_TIME && planned.wantedBefore() > wanted) {
            return new Cause("LastRenderTime", "nothing untracked has drawn it for 90 s");
        } else if (planned.typeBefore() == status.streamType()
                && planned.now().boost() != planned.before().boost()) {
            return new Cause(
                    "Boost",
                    "its boosts and multipliers come to "
                            + Formats.number(planned.now().boost()) + ", and were "
                            + Formats.number(planned.before().boost()));
        } else if (wanted > planned.wantedBefore() && status.decision().isPredicted(wanted)) {
            return new Cause("Predicted", AHEAD);
        } else if (status.decision().visibleMips() > facts.trackedMips()) {
            return new Cause("Measured", "pixels read more than the estimate gives");
        }
        return new Cause(
                "Distance", facts.neediest().map(ChangeCauses::distanceOf).orElse("no object uses it"));
    }

    private static String distanceOf(TextureStatus.Instance use) {
        String view = use.estimate().view();
        boolean isCamera = view.equals(Viewpoint.MAIN) || view.equals(Viewpoint.AHEAD);
        return use.object().name() + " is "
                + TextureTables.length(use.estimate().distance()) + " from the " + view
                + (isCamera ? " view" : " location");
    }

    /** Returns the change in the settings since the last plan that accounts for the new demand, if there is one. */
    private static Optional<Cause> settingCause(TextureChange.Planned planned, TextureStatus status) {
        TextureRules before = planned.before().rules();
        TextureRules now = planned.now().rules();
        int wanted = status.decision().wantedMips();
        if (planned.wantedBefore() > now.allowedMips() && status.policy().cap() != Limit.NONE) {
            return Optional.of(
                    new Cause(status.policy().cap().toString(), status.policy().cap() + " allows no more"));
        }
        String detail = null;
        if (now.wantsAll() && !status.decision().forced()) {
            detail = "bUseTextureStreaming is off";
        } else if (!before.streams() || (before.wantsAll() && !now.wantsAll())) {
            detail = "it streams again";
        } else if (wanted > before.allowedMips()) {
            detail = "the settings now allow it";
        } else if (wanted == now.fullTailMips()
                && now.fullTailMips() > planned.wantedBefore()
                && now.fullTailMips() > before.fullTailMips()) {
            detail = "that is now its floor";
        } else if (wanted < before.fullTailMips()) {
            detail = "its floor is now lower";
        }
        return Optional.ofNullable(detail).map(words -> new Cause("Settings", words));
    }

    private static String word(Force force) {
        return force == Force.PRESTREAMED ? "prestreamed" : "forced";
    }

    private static String whyOut(TextureChange.Moved moved, TextureStatus status) {
        if (moved.mipsBefore() > status.policy().rules().allowedMips()) {
            return ": the settings allow no more";
        }
        return status.residentMips() < status.decision().wantedMips() ? ": over budget" : ": spare mips made room";
    }
}
