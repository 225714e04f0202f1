package dev.mipscope.diagnostics.audit;

import dev.mipscope.config.Config;
import dev.mipscope.console.command.Args;
import dev.mipscope.console.command.Command;
import dev.mipscope.console.command.CommandException;
import dev.mipscope.console.command.Param;
import dev.mipscope.console.command.Reply;
import dev.mipscope.console.command.Result;
import dev.mipscope.console.output.JsonFields;
import dev.mipscope.console.text.Formats;
import dev.mipscope.console.text.Style;
import dev.mipscope.console.text.Table;
import dev.mipscope.console.text.Text;
import dev.mipscope.diagnostics.host.SettingsAccess;
import dev.mipscope.diagnostics.shared.ListOutput;
import dev.mipscope.diagnostics.survey.LatestSurvey;
import dev.mipscope.diagnostics.survey.SurveyResult;
import dev.mipscope.diagnostics.trace.Traces;
import dev.mipscope.streaming.ManagedTexture;
import dev.mipscope.streaming.TextureInventory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The AuditTextures command, which lists wasted texture memory with the saving and the cure for each finding. */
public final class AuditCommand {
    private static final int MOST_FINDINGS_SHOWN = 10;
    private static final ListOutput OUTPUT = ListOutput.withColumns("kind", "textures", "savesBytes", "advice");

    private final TextureInventory inventory;
    private final SettingsAccess settings;
    private final LatestSurvey latestSurvey;
    private final Traces traces;

    public AuditCommand(TextureInventory inventory, SettingsAccess settings, LatestSurvey latestSurvey, Traces traces) {
        this.inventory = inventory;
        this.settings = settings;
        this.latestSurvey = latestSurvey;
        this.traces = traces;
    }

    public Command command() {
        String[] kinds = Stream.of(WasteKind.values()).map(WasteKind::toString).toArray(String[]::new);
        Command.Builder command = Command.named(
                        "AuditTextures", "Finds wasted texture memory, with each saving and its cure")
                .help(
                        "It reads the texels of every loaded texture. After a Survey it also covers the levels that were loaded"
                                + " on the way, and finds what is Oversized, Undersized or NeverSeen. The savings of one texture's"
                                + " findings overlap. It prints the ten largest findings unless -top says how many.")
                .option("-kind", "Keeps one kind of finding", Param.choice("KIND", "", kinds));
        return OUTPUT.addOptions(command)
                .example("AuditTextures")
                .example("AuditTextures -kind Duplicate -csv duplicates.csv")
                .runs(this::run);
    }

    private Reply run(Args args) {
        Optional<SurveyResult> survey = latestSurvey.get();
        Config config = settings.current();
        Map<String, AuditedTexture> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        survey.ifPresent(
                result -> AuditedTexture.allOf(result, config).forEach(texture -> byName.put(texture.name(), texture)));
        for (ManagedTexture texture : inventory.textures().all()) {
            byName.put(
                    texture.name(),
                    new AuditedTexture(texture.name(), texture.label(), texture.spec(), texture.policy()));
        }
        List<AuditedTexture> textures = List.copyOf(byName.values());
        return traces.inBackground(cancelled -> answer(
                TextureAudit.of(textures, survey, config, cancelled), textures.size(), survey.isPresent(), args));
    }

    private static Result answer(TextureAudit audit, int textureCount, boolean isSurveyed, Args args)
            throws CommandException {
        List<AuditFinding> matching = audit.findings().stream()
                .filter(finding ->
                        !args.has("-kind") || finding.kind().toString().equals(args.text("KIND")))
                .toList();
        List<AuditFinding> rows = OUTPUT.top(matching, args);
        Text text = new Text()
                .line(
                        matching.isEmpty() ? "No findings" : Formats.count(matching.size(), "finding"),
                        " in " + Formats.count(textureCount - audit.unread().size(), "texture") + ".");
        if (!matching.isEmpty()) {
            text.table(summary(matching));
        }
        int shown = args.has("-top") ? rows.size() : Math.min(rows.size(), MOST_FINDINGS_SHOWN);
        for (AuditFinding finding : rows.subList(0, shown)) {
            text.blank()
                    .line(
                            Style.WARNING.of(finding.kind().toString()),
                            finding.savesBytes() > 0 ? "  " + Formats.megabytes(finding.savesBytes()) + "  " : "  ",
                            Style.NAME.of(finding.textures().stream()
                                    .map(AuditedTexture::label)
                                    .collect(Collectors.joining(", "))))
                    .line("  " + finding.advice());
        }
        ListOutput.noteHidden(text, rows.size() - shown, ", which -top, -kind or -csv gives");
        if (!audit.unread().isEmpty()) {
            text.line(Style.ERROR.of(Formats.count(audit.unread().size(), "texture") + " could not be read, such as "
                    + audit.unread().get(0) + ". InvestigateTexture says why."));
        }
        if (!isSurveyed) {
            text.line(
                    Style.DIM.of("After a Survey, it also finds what is too large or too small for where it is seen."));
        }
        List<JsonFields> fields = rows.stream().map(AuditFinding::fields).toList();
        OUTPUT.finish(fields, matching.size(), args, text);
        return Result.of(
                new JsonFields()
                        .put("findings", fields)
                        .put("unread", audit.unread())
                        .put("surveyed", isSurveyed),
                text);
    }

    private static Table summary(List<AuditFinding> findings) {
        Table table = new Table().left("Kind").right("Findings", "Saves");
        findings.stream()
                .collect(Collectors.groupingBy(
                        AuditFinding::kind, TreeMap::new, Collectors.summarizingLong(AuditFinding::savesBytes)))
                .forEach((kind, bytes) ->
                        table.row(kind.toString(), bytes.getCount(), Formats.megabytes(bytes.getSum())));
        return table;
    }
}
