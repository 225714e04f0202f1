package dev.mipscope.app.demo.model;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.joml.Quaterniond;
import org.joml.Vector3dc;

/** Builds a glTF node. Each method returns this builder. */
public final class NodeBuilder {
    /** The particles of an emitter. Lengths are in metres. */
    public record Particles(
            int count, double lifeSeconds, double radius, double riseSpeed, double startSize, double endSize) {}

    final int index;
    final ObjectNode json;

    NodeBuilder(int index, ObjectNode json) {
        this.index = index;
        this.json = json;
    }

    public NodeBuilder mesh(int mesh) {
        json.put("mesh", mesh);
        return this;
    }

    public NodeBuilder at(Vector3dc position) {
        json.putArray("translation")
                .add((float) position.x())
                .add((float) position.y())
                .add((float) position.z());
        return this;
    }

    /** Rotates the node about Y, from +Z towards +X. */
    public NodeBuilder turned(double radians) {
        return rotated(new Quaterniond().rotateY(radians));
    }

    public NodeBuilder scaled(double factor) {
        json.putArray("scale").add((float) factor).add((float) factor).add((float) factor);
        return this;
    }

    public NodeBuilder emitting(MaterialBuilder material, Particles particles) {
        GltfWriter.extras(json)
                .putObject("emitter")
                .put("material", material.index)
                .put("count", particles.count())
                .put("lifeSeconds", particles.lifeSeconds())
                .put("radius", particles.radius())
                .put("riseSpeed", particles.riseSpeed())
                .put("startSize", particles.startSize())
                .put("endSize", particles.endSize());
        return this;
    }

    NodeBuilder rotated(Quaterniond turn) {
        json.putArray("rotation")
                .add((float) turn.x)
                .add((float) turn.y)
                .add((float) turn.z)
                .add((float) turn.w);
        return this;
    }
}
