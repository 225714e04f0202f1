package dev.mipscope.app.demo.world;

import java.util.List;

/**
 * A wooden sign that explains the rule of streaming that is shown where it stands.
 *
 * @param name the name of both its object and its texture
 * @param headingRadians the way that it faces: 0 is south (+Z), and it turns towards east (+X)
 * @param lead the sentence under the title
 * @param detail the paragraph of small print
 * @param command a console command for the reader to try
 */
public record Sign(
        String name,
        GroundPoint spot,
        double headingRadians,
        String title,
        String lead,
        String detail,
        String command) {
    static final double CENTER_HEIGHT = 1.3;

    static final Sign STATIC = new Sign(
            "sign_01",
            new GroundPoint(-2.3, 19),
            0.65,
            "MIPSCOPE WOOD",
            "Come closer, and the small print sharpens.",
            "This board never moves, so its texture is Static: the streamer works out from your distance how many texels the screen can show, and loads no more. Halve the distance and it asks for one more mip, which costs four times the memory of the last.",
            "InvestigateTexture sign_01");
    static final Sign DYNAMIC = new Sign(
            "sign_02",
            new GroundPoint(9.3, 10.6),
            -1.2,
            "THE WALKER",
            "What moves is measured again and again.",
            "The walker is skinned and animated, so its texture is Dynamic. Its bounds follow it round the fire, and the mips that it wants rise as it comes towards you and fall as it leaves.",
            "TrackTexture walker");
    static final Sign EFFECTS = new Sign(
            "sign_03",
            new GroundPoint(8.4, 5),
            -0.8,
            "THE CAMPFIRE",
            "Nobody tracks where a spark will fly.",
            "Particles have no bounds that the streamer knows of. Their textures are LastRenderTime: once drawn they want every mip, and go on wanting them for ninety seconds after you look away.",
            "InvestigateTexture flame");
    static final Sign CINEMATIC = new Sign(
            "sign_04",
            new GroundPoint(-7.6, 4.8),
            1.2,
            "THE RUNE STONE",
            "Its best mip is kept for the close-up.",
            "However near you stand, the largest mip of the stone stays on disk. It is a cinematic mip, which loads only while the texture is forced with cinematic mips on. Watch the lowest rows of runes.",
            "ForceMipsResident rune_stone 30 -cinematic");
    static final Sign ORPHANED = new Sign(
            "sign_05",
            new GroundPoint(3.2, -3),
            -1.3,
            "LOST PROPERTY",
            "A texture outlives its last object.",
            "When an object is despawned, its texture is Orphaned: it keeps most of its mips for a few seconds, in case another is spawned. A decal that is spawned is not tracked, and pulls in every mip even of a texture that a distant placed decal shares.",
            "ListStreamingTextures");
    static final Sign LEVEL = new Sign(
            "sign_06",
            new GroundPoint(-5.8, -18.5),
            0.9,
            "THE CAVE",
            "It was not there a moment ago.",
            "The cave is a level of its own, which loaded in the background as you came up the path. Its light is baked into lightmaps. They are soft, so their group asks for far fewer texels than the walls do. Walk away and it is all unloaded.",
            "ListStreamingTextures cave_*");
    static final Sign TELEPORT = new Sign(
            "sign_07",
            new GroundPoint(6.8, -15),
            -1.2,
            "THE TELEPORT",
            "Send the textures ahead of you.",
            "A camera that jumps arrives before its mips. Tell the streamer where you will be, and it counts that place as a second view, so the far pad is sharp when you land on it.",
            "AddViewLocation 30 3 17 10");

    public static List<Sign> all() {
        return List.of(STATIC, DYNAMIC, EFFECTS, CINEMATIC, ORPHANED, LEVEL, TELEPORT);
    }

    GroundPoint front(double distance) {
        return spot.ahead(headingRadians, distance);
    }
}
