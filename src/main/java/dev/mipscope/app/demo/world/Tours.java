package dev.mipscope.app.demo.world;

import static dev.mipscope.app.demo.world.TourScript.words;

import org.joml.Vector3d;

/**
 * The camera's starting view, and the full and the short tour, which start and end there. They are read-only once
 * built.
 */
final class Tours {
    static final double FOV_Y_DEGREES = 60;

    private static final double EYE_HEIGHT = 1.7;

    final Vector3d startEye;
    final Vector3d startTarget;
    final TourScript full;
    final TourScript brief;

    private final Terrain terrain;

    Tours(Terrain terrain) {
        this.terrain = terrain;
        startEye = terrain.at(GroundPoint.START, 2.1);
        startTarget = new Vector3d(0.6, startEye.y + 0.9, 0);
        full = new TourScript(startEye).cut(startEye, startTarget);
        visitSign();
        visitCamp();
        visitRuneStone();
        spawnAndDespawn();
        visitCave();
        teleport();
        exceedBudget();
        brief = shortTour();
    }

    double distanceToFlights(GroundPoint spot) {
        return full.flights.stream()
                .mapToDouble(flight -> spot.distanceToSegment(
                        new GroundPoint(flight.from().x(), flight.from().z()),
                        new GroundPoint(flight.to().x(), flight.to().z())))
                .reduce(Double.POSITIVE_INFINITY, Math::min);
    }

    private void visitSign() {
        full.say(
                        "This world has over three times as much texture as the default pool holds. Type commands as you watch;"
                                + " Escape, or Ctrl+C at the prompt, stops the tour.")
                .pause(6)
                .suggest("Only the mips that this view needs have to be in the pool.", "Stat Streaming")
                .pause(4)
                .suggest(
                        "Static: the sign wants one more mip each time its distance halves.",
                        "InvestigateTexture sign_01")
                .fly(5, terrain.at(Sign.STATIC.front(1.05), Sign.CENTER_HEIGHT), face(Sign.STATIC))
                .pause(3);
    }

    private void visitCamp() {
        Vector3d fire = terrain.at(GroundPoint.CAMPFIRE, 0.9);
        full.suggest("Dynamic: the walker's demand follows its moving bounds.", "TrackTexture walker")
                .fly(3, eye(new GroundPoint(1.5, 19)), fire)
                .pause(3)
                .perform(
                        "A boost of 4 makes the walker want up to two more mips, without coming nearer.",
                        "Boost walker 4 6")
                .pause(5)
                .suggest(
                        "LastRenderTime: particles are not tracked, so once drawn they want every mip.",
                        "InvestigateTexture flame")
                .fly(4, terrain.at(GroundPoint.CAMPFIRE.plus(-1.9, 3.9), 1.4), fire)
                .pause(3);
    }

    private void visitRuneStone() {
        Vector3d runes = terrain.at(GroundPoint.RUNE_STONE, 1.05);
        full.suggest(
                        "However near you come, the rune stone's largest mip stays on disk: it is kept for cinematics.",
                        "InvestigateTexture rune_stone")
                .fly(2, eye(new GroundPoint(0.5, 9)), runes)
                .fly(4, terrain.at(GroundPoint.RUNE_STONE.ahead(Landmarks.RUNE_STONE_HEADING, 0.95), 1.1), runes)
                .pause(2)
                .perform(
                        "Forced, with its cinematic mip, the stone shows its smallest runes.",
                        "ForceMipsResident rune_stone* 7 -cinematic")
                .pause(6);
    }

    private void spawnAndDespawn() {
        GroundPoint crate = new GroundPoint(0.9, -3);
        full.suggest("A spawned object, such as this crate, is Dynamic too.", "Help Spawn")
                .run("Spawn tour_crate crate.gltf " + words(terrain.at(crate, 0)))
                .fly(3, eye(new GroundPoint(-0.2, 0.6)), terrain.at(crate, 0.3))
                .pause(2)
                .suggest(
                        "A spawned decal is not tracked. It pulls in every mip of a texture that a distant placed decal"
                                + " needed little of.",
                        "InvestigateTexture trail_mark")
                .run("Spawn tour_mark trail_mark.dds " + words(terrain.at(new GroundPoint(0.7, -1.6), 0.05))
                        + " -as decal -size 1.2")
                .pause(7)
                .suggest(
                        "Orphaned: the crate is gone, but its texture keeps mips for a while, in case it returns.",
                        "InvestigateTexture crate")
                .run("Despawn tour_mark")
                .run("Despawn tour_crate")
                .pause(5);
    }

    private void visitCave() {
        Vector3d inside = Tunnel.point(8, 0, 1.6);
        Vector3d gallery = Tunnel.point(13, 0.6, EYE_HEIGHT);
        full.suggest(
                        "The cave is a level of its own. It loads in the background, well before you reach it.",
                        "ListObjects cave_*")
                .fly(5, eye(new GroundPoint(-2.2, -13)), inside)
                .pause(1)
                .perform(
                        "An extra view deep in the cave makes demand as the camera does, so the walls there load first.",
                        "AddViewLocation " + words(gallery) + " 7")
                .fly(6, Tunnel.point(-1, 0, EYE_HEIGHT), inside)
                .suggest(
                        "Its light is baked. LightmapStreamingFactor makes lightmaps ask for far fewer texels than walls.",
                        "ListStreamingTextures cave_*")
                .fly(4, Tunnel.point(9.5, -0.2, EYE_HEIGHT), Tunnel.point(20, 0, 1.8))
                .pause(1)
                .suggest(
                        "Nothing of the forest can be seen from here, so its meshes leave the GPU until you turn round.",
                        "Stat Arena")
                .fly(3, gallery, Tunnel.point(14, -4.5, 2.2))
                .pause(2)
                .suggest(
                        "Mips that nobody wants any more stay in the pool, as spare, until the room is needed.",
                        "Stat Streaming")
                .fly(3, Tunnel.point(9, -0.2, EYE_HEIGHT), Tunnel.point(0, 0, 1.6))
                .fly(3, eye(new GroundPoint(-2.5, -19)), terrain.at(GroundPoint.NEAR_PAD, 0.5));
    }

    private void teleport() {
        Vector3d arrival = eye(GroundPoint.FAR_PAD.plus(1, 3.4));
        full.perform(
                        "This pad teleports. First the streamer loads what the far side needs, and reports when it is done.",
                        "StreamInTextures 10 -at " + words(arrival) + " -wait")
                .fly(4, eye(GroundPoint.NEAR_PAD.plus(-2.6, 0.8)), terrain.at(GroundPoint.NEAR_PAD, 0.5))
                .pause(3)
                .suggest(
                        "The mips came first, so the far side is sharp at once. The cave, now far behind, is unloaded.",
                        "InvestigateTexture terrain_f5")
                .cut(arrival, terrain.at(new GroundPoint(28, 12), 0.3))
                .pause(5);
    }

    /** Uses a boost to exceed the budget, because a smaller pool would stay in force if the tour were stopped. */
    private void exceedBudget() {
        full.perform(
                        "Over budget: this boost wants more than the default pool holds. What is near and in sight wins,"
                                + " and the pool is never exceeded.",
                        "Boost view 4 10")
                .fly(3, eye(new GroundPoint(20, 26.5)), eye(new GroundPoint(10, 32)))
                .fly(3, eye(new GroundPoint(8, 32)), eye(GroundPoint.START))
                .fly(3, startEye, startTarget)
                .suggest(
                        "That was the tour. Help lists the commands. Next, try a pool that is too small.",
                        "Set PoolSize 8")
                .pause(6)
                .run("Caption");
    }

    /**
     * Builds the short tour for terminals. It waits for the streamer at each stop, so its captions hold at any frame
     * rate.
     */
    private TourScript shortTour() {
        return new TourScript(startEye)
                .say("This world has over three times as much texture as the default pool holds.")
                .say("Static: close to a sign, the camera wants its largest mip.")
                .cut(terrain.at(Sign.STATIC.front(0.6), Sign.CENTER_HEIGHT), face(Sign.STATIC))
                .settle()
                .say("At the campfire, the walker's texture is Dynamic and the particles' are LastRenderTime.")
                .cut(eye(GroundPoint.CAMPFIRE.plus(-1.5, 5)), terrain.at(GroundPoint.CAMPFIRE, 1))
                .settle()
                .say("The cave is a level of its own, with lightmaps.")
                .cut(Tunnel.point(9.5, -0.2, EYE_HEIGHT), Tunnel.point(20, 0, 1.8))
                .run("LoadLevel cave cave.gltf -wait")
                .settle()
                .say("Across the forest the cave is unloaded, and new mips push out those that are no longer wanted.")
                .cut(eye(GroundPoint.FAR_PAD), eye(new GroundPoint(27, 0)))
                .settle()
                .say("Back at the start. Tour plays the whole tour, and Help lists the commands.")
                .cut(startEye, startTarget)
                .settle()
                .run("Caption");
    }

    private Vector3d eye(GroundPoint spot) {
        return terrain.at(spot, EYE_HEIGHT);
    }

    private Vector3d face(Sign sign) {
        return terrain.at(sign.spot(), Sign.CENTER_HEIGHT);
    }
}
