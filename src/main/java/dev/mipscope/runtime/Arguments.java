package dev.mipscope.runtime;

import dev.mipscope.api.StreamInRequest;
import dev.mipscope.api.View;
import dev.mipscope.base.Affine;
import dev.mipscope.base.Units;
import dev.mipscope.base.Vec3;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.diagnostics.shared.GroupNames;
import dev.mipscope.streaming.StreamIns;
import dev.mipscope.streaming.journal.Viewpoint;
import dev.mipscope.streaming.measure.CameraState;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks a host's arguments and turns them into the streamer's own terms. */
final class Arguments {
    private Arguments() {}

    static double seconds(Duration time) {
        if (time.isNegative()) {
            throw new IllegalArgumentException("time=" + time + " must not be negative");
        }
        return time.toSeconds() + Units.toSeconds(time.toNanosPart());
    }

    static float factor(String name, float value) {
        if (!(value >= 0) || Float.isInfinite(value)) {
            throw new IllegalArgumentException(name + "=" + value + " must be finite and not negative");
        }
        return value;
    }

    /** Returns the same array after checking that it holds {@code count} finite 4 x 4 matrices. */
    static float[] matrices(String name, float[] values, int count) {
        if (values.length != count * Affine.FLOATS) {
            throw new IllegalArgumentException(
                    name + " has " + values.length + " floats, but needs " + count * Affine.FLOATS);
        }
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new IllegalArgumentException(name + " must be finite, but holds " + value);
            }
        }
        return values;
    }

    static StreamIns.Request streamIn(Engine engine, StreamInRequest request) {
        List<String> groups = new ArrayList<>();
        try {
            for (String group : request.cinematicGroups()) {
                groups.add(new GroupNames(engine::config).named(group));
            }
        } catch (CommandException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
        return new StreamIns.Request(
                seconds(request.time()),
                request.objects().stream()
                        .map(object -> ObjectHandle.unwrap(engine, object))
                        .toList(),
                request.view().map(Arguments::viewpoint),
                groups);
    }

    /** Returns the camera whose motion is predicted, or null if the view does not say where it looks or is orthographic. */
    static @Nullable CameraState camera(View view) {
        return view.forward().isEmpty() || isOrthographic(view)
                ? null
                : CameraState.of(
                        viewpoint(view),
                        view.heightPixels(),
                        vector(view.forward().get()),
                        vector(view.up()));
    }

    private static Vec3 vector(View.Direction direction) {
        return new Vec3(direction.x(), direction.y(), direction.z());
    }

    /** Returns the eye from which the streamer estimates the mips that textures need. */
    static Viewpoint viewpoint(View view) {
        if (!isOrthographic(view)) {
            return Viewpoint.of(view.x(), view.y(), view.z(), view.heightPixels(), view.fovYRadians());
        }
        // An orthographic view has one scale as far as it reaches, which is to the farthest corner of its box.
        List<Float> projection = view.camera().orElseThrow().projection();
        // The projection gives the box's farthest extent on each axis, in view space. The matrices are column-major.
        double squaredReach = 0;
        for (int axis = 0; axis < 3; axis++) {
            double farthest = (1.0 + Math.abs(projection.get(12 + axis))) / projection.get(5 * axis);
            squaredReach += farthest * farthest;
        }
        List<Float> matrix = view.camera().orElseThrow().viewMatrix();
        double viewScale = new Vec3(matrix.get(1), matrix.get(5), matrix.get(9)).length();
        float reach = Affine.finite(Math.sqrt(squaredReach) / viewScale);
        double pixelsPerUnit = view.heightPixels() / 2.0 * Math.abs(projection.get(5)) * viewScale;
        // The boost is 1. Everything within reach counts as being that far away, so the scale is multiplied by reach.
        return new Viewpoint(Viewpoint.MAIN, view.x(), view.y(), view.z(), pixelsPerUnit * reach, 1, reach);
    }

    private static boolean isOrthographic(View view) {
        return view.camera().filter(View.Camera::isOrthographic).isPresent();
    }
}
