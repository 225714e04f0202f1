package dev.mipscope.diagnostics.audit;

import dev.mipscope.console.output.JsonFields;
import java.util.List;

/**
 * One piece of waste, and its cure.
 *
 * @param textures one texture, or for a duplicate all that are alike
 * @param savesBytes what the cure takes off the cooked sizes or, for a texture that does not stream, off the pool
 */
public record AuditFinding(WasteKind kind, List<AuditedTexture> textures, long savesBytes, String advice) {
    AuditFinding(WasteKind kind, AuditedTexture texture, long savesBytes, String advice) {
        this(kind, List.of(texture), savesBytes, advice);
    }

    JsonFields fields() {
        return new JsonFields()
                .put("kind", kind.toString())
                .putEach("textures", textures, AuditedTexture::name)
                .put("savesBytes", savesBytes)
                .put("advice", advice);
    }
}
