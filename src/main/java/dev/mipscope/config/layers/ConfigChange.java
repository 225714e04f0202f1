package dev.mipscope.config.layers;

import dev.mipscope.config.Assignment;
import dev.mipscope.config.Config;
import dev.mipscope.config.Defaults;
import dev.mipscope.config.SettingSlot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One value that changed, spelt as in an ini file. A missing old or new value reads "unset". */
public record ConfigChange(String key, String oldValue, String newValue) {
    private static final String UNSET = "unset";

    public static List<ConfigChange> between(Config before, Config after) {
        Map<SettingSlot, Assignment> olds = before.values();
        Map<SettingSlot, Assignment> news = after.values();
        List<ConfigChange> changes = new ArrayList<>();
        news.forEach((slot, now) -> {
            Assignment old = olds.get(slot);
            boolean hasChanged = old == null
                    ? !now.source().equals(Defaults.SOURCE)
                    : !old.value().equals(now.value());
            if (hasChanged) {
                changes.add(new ConfigChange(now.key(), old == null ? UNSET : old.text(), now.text()));
            }
        });
        olds.forEach((slot, old) -> {
            if (!news.containsKey(slot) && !old.source().equals(Defaults.SOURCE)) {
                changes.add(new ConfigChange(old.key(), old.text(), UNSET));
            }
        });
        return changes;
    }
}
