package dev.mipscope.app.demo.model;

import org.joml.Vector3d;
import org.joml.Vector3dc;

/**
 * A vertex of a generated mesh.
 *
 * @param color linear RGB
 * @param joint a skin's joint index, whose fractional part is the weight of the next joint
 */
public record Vertex(Vector3dc position, Vector3dc normal, double u, double v, Vector3dc color, double joint) {
    public Vertex(Vector3dc position, Vector3dc normal, double u, double v) {
        this(position, normal, u, v, new Vector3d(1), 0);
    }

    public Vertex withNormal(Vector3dc direction) {
        return new Vertex(position, direction.normalize(new Vector3d()), u, v, color, joint);
    }

    public Vertex withUv(double newU, double newV) {
        return new Vertex(position, normal, newU, newV, color, joint);
    }

    public Vertex withColor(Vector3dc newColor) {
        return new Vertex(position, normal, u, v, newColor, joint);
    }

    public Vertex withShade(double grey) {
        return withColor(new Vector3d(grey));
    }

    public Vertex withJoint(double newJoint) {
        return new Vertex(position, normal, u, v, color, newJoint);
    }
}
