package dev.mipscope.app.commands;

import dev.mipscope.scene.World;
import dev.mipscope.scene.level.Level;
import dev.mipscope.scene.model.PlacedModel;
import dev.mipscope.scene.model.SceneObject;
import dev.mipscope.scene.spawn.Spawned;
import java.util.ArrayList;
import java.util.List;

/** An object of the world, with the id of the level or the spawned file that it came with. */
record OwnedObject(SceneObject object, String owner, boolean shown) {
    /** Returns the objects of every loaded level, hidden or not, and then those that are spawned. */
    static List<OwnedObject> allOf(World world) {
        List<OwnedObject> all = new ArrayList<>();
        for (Level level : world.levels()) {
            for (SceneObject object : level.content().map(PlacedModel::objects).orElse(List.of())) {
                all.add(new OwnedObject(object, level.id(), level.state() == Level.State.SHOWN));
            }
        }
        for (Spawned spawned : world.spawned()) {
            spawned.content().objects().forEach(object -> all.add(new OwnedObject(object, spawned.id(), true)));
        }
        return all;
    }

    static List<OwnedObject> ownedBy(String id, World world) {
        return allOf(world).stream()
                .filter(each -> each.owner.equalsIgnoreCase(id))
                .toList();
    }
}
