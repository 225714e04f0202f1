package dev.mipscope.app.demo.world;

/** A placed tree or rock. */
record PlacedProp(Kind kind, GroundPoint spot, double scale) {
    enum Kind {
        OAK,
        MAPLE,
        BIRCH,
        SPRUCE,
        BOULDER,
        CRAG
    }

    double radius() {
        return kind == Kind.BOULDER || kind == Kind.CRAG ? scale : 0.5 * scale;
    }
}
