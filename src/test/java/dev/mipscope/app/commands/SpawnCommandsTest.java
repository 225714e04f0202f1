package dev.mipscope.app.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mipscope.app.WorldFixture;
import dev.mipscope.testing.Transcript;
import java.util.List;
import org.junit.jupiter.api.Test;

class SpawnCommandsTest extends WorldFixture {
    @Test
    void aSpawnedObjectIsDynamicFollowsMovesAndBoostsAndLeavesAnOrphan() {
        Transcript run = facingTheWall()
                .exec("Spawn box " + square("crate", 0) + " 0 0 92", LIST)
                .exec("Move BOX 0 0 96", LIST)
                .exec("Boost box 4 1", LIST, "Wait 1.5s", LIST)
                .exec("Move box 0 0 99; StreamAllResources", LIST)
                .exec("Despawn box", LIST, "Wait 11s", LIST)
                .succeed();

        assertThat(demands(run, "crate"))
                .containsExactly(
                        "Dynamic 8",
                        "Dynamic 9",
                        "Dynamic 11",
                        "Dynamic 9",
                        "Dynamic 11",
                        "Orphaned 10",
                        "LastRenderTime 7");
        assertThat(run.answer("Spawn").toString())
                .contains(
                        "\"id\":\"box\",\"file\":\"crate.gltf\",\"kind\":\"dynamic\",\"position\":[0,0,92]",
                        "\"objectNames\":[\"box\"],\"textureNames\":[\"crate\"]");
    }

    @Test
    void anIdMeansWhatWasSpawnedEvenIfAPlacedObjectHasThatName() {
        Transcript run = facingTheWall()
                .exec("Spawn wall " + rainbow("note", 1024) + " 0 0 84 -size 2", LIST)
                .exec("Boost wall 2 5", LIST, "PrestreamTextures wall 5", LIST)
                .succeed();

        assertThat(demands(run, "note")).containsExactly("Dynamic 8", "Dynamic 9", "Forced 11");
        assertThat(demands(run, "brick")).containsOnly("Static 7");
    }

    @Test
    void anEffectWantsEveryMipUntil90SecondsAfterItWasLastInView() {
        Transcript run = facingTheWall()
                .exec("Spawn puff " + rainbow("smoke", 1024) + " 0 0 150 -as effect; Wait 5", LIST)
                .exec("Move puff 0 0 50", LIST)
                .exec("Wait 5; Move puff 0 0 150; Wait 89s", LIST, "Wait 2s", LIST)
                .succeed();

        assertThat(demands(run, "smoke"))
                .containsExactly("LastRenderTime 7", "LastRenderTime 11", "LastRenderTime 11", "LastRenderTime 7");
    }

    @Test
    void aNearDecalIsSharpThoughAFarWallSharesItsTexture() {
        Transcript run = facingTheWall()
                .exec(LIST, "Spawn mark brick.dds 0 0 99 -as decal; StreamAllResources", LIST)
                .succeed();

        assertThat(demands(run, "brick")).containsExactly("Static 7", "LastRenderTime 11");
        assertThat(columns(run.answers(LIST).get(1).get("textures"), "name", "residentMips"))
                .containsExactly("brick 11");
    }

    @Test
    void spawnedThingsAreListedAndCanBePointedAt() {
        Transcript run = facingTheWall()
                .exec("Spawn box " + square("crate", 0) + " -1 0 98")
                .exec("Spawn puff " + rainbow("smoke", 1024) + " 1 0 98 -as effect")
                // At a distance of 2, one unit is 312 pixels from the centre.
                .exec("InvestigateTexture -at 328 360; InvestigateTexture -at 952 360; ListObjects; ListObjects puff")
                .succeed();

        assertThat(run.answers("InvestigateTexture").stream().map(answer -> columns(answer.get("textures"), "name")))
                .containsExactly(List.of("crate"), List.of("smoke"));
        List<JsonNode> lists = run.answers("ListObjects");
        assertThat(columns(lists.get(0).get("objects"), "name", "owner", "type"))
                .containsExactly("wall main Static", "box box Dynamic", "puff puff Untracked");
        assertThat(columns(lists.get(1).get("objects"), "name")).containsExactly("puff");
    }

    @Test
    void wrongCommandsSayWhatIsValidAndChangeNothing() {
        Transcript run = facingTheWall()
                .exec("Spawn box " + square("crate", 0) + " 0 0 92; Spawn puff crate.dds 0 0 200 -as effect")
                .exec("ListObjects", LIST)
                .exec(
                        "Spawn BOX crate.gltf 0 0 99",
                        "Spawn main crate.gltf 0 0 99",
                        "Spawn view crate.gltf 0 0 99",
                        "Spawn other missing.png 0 0 99",
                        "Spawn other crate.gltf 0 0 99 -as efect",
                        "Spawn other crate.gltf 0 0 99 -size 0",
                        "Move box 0 0 1e12",
                        "Move main 0 0 1",
                        "Despawn bax",
                        "Boost puff 2 5")
                .exec("ListObjects", LIST)
                .run();

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(errors(run))
                .zipSatisfy(
                        List.of(
                                "Choose one other than: box, puff.",
                                "taken by a level",
                                "Boost uses it",
                                "missing.png: no such file",
                                "dynamic, effect, decal",
                                "from 0.000001 to 1000000",
                                "from -1000000000 to 1000000000",
                                "main is a level",
                                "Did you mean box? Valid ids: box, puff.",
                                "which the streamer does not track"),
                        (error, part) -> assertThat(error).contains(part));
        assertThat(run.answers("ListObjects").get(1))
                .isEqualTo(run.answers("ListObjects").get(0));
        assertThat(demands(run, "crate")).containsExactly("Dynamic 8", "Dynamic 8");
    }
}
