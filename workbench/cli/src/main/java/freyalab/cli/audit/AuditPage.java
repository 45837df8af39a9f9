package freyalab.cli.audit;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.share.Block;
import freyalab.cli.share.Entry;
import freyalab.cli.share.Field;
import freyalab.cli.share.RunPage;
import freyalab.cli.share.Section;
import freyalab.kit.audit.Evidence;
import freyalab.kit.audit.Exchange;
import freyalab.kit.audit.Finding;
import freyalab.kit.audit.Run;
import freyalab.kit.audit.Verdict;
import freyalab.kit.text.Text;
import java.util.ArrayList;
import java.util.List;

/** The page of {@code audit --html}: all verdicts, and the bytes of each run that failed. */
final class AuditPage {
    /** An endless loop has hundreds, and each repeats the one before. */
    private static final int MAX_EXCHANGES = 40;

    private static final int MAX_OUTPUT_CHARS = 100_000;

    private final Results results;

    AuditPage(Results results) {
        this.results = results;
    }

    RunPage page() {
        List<Field> verdicts = results.findings().stream()
                .map(finding -> Field.of(title(finding), results.detail(finding)))
                .toList();
        return new RunPage(
                tr("Audit of %s", Repeat.quoted(results.repeat().command())),
                List.of(
                        new Block.Paragraph(results.summary()),
                        new Block.Paragraph(
                                tr(
                                        "The replies are scripted. Their words are made up, so that the audit can follow them.")),
                        new Block.Facts(verdicts)),
                results.those(finding -> finding.verdict() == Verdict.FAIL).stream()
                        .map(this::section)
                        .toList());
    }

    private String title(Finding finding) {
        String sign =
                switch (finding.verdict()) {
                    case PASS -> "✅";
                    case FAIL -> "❌";
                    case SKIP -> "➖";
                };
        return sign + " " + finding.scenario().id();
    }

    private Section section(Finding fault) {
        var facts = new ArrayList<Field>();
        results.facts(fault).forEach((label, text) -> facts.add(Field.of(label, text)));
        var blocks = new ArrayList<Block>(List.of(new Block.Facts(facts)));
        fault.run().ifPresent(run -> blocks.add(new Block.Run(entries(run, fault.evidence()))));
        String id = fault.scenario().id();
        return new Section(
                results.baseline().knows(fault) ? tr("A known fault: %s", id) : tr("Failed: %s", id), blocks);
    }

    private List<Entry> entries(Run run, List<Exchange> evidence) {
        var entries = new ArrayList<Entry>();
        entries.add(Entry.of(Entry.Kind.USER, tr("The prompts")).with(new Field("stdin", run.prompts(), true)));
        for (Exchange exchange : run.exchanges().stream().limit(MAX_EXCHANGES).toList()) {
            Entry.Kind kind = evidence.contains(exchange) ? Entry.Kind.FAILURE : Entry.Kind.REQUEST;
            entries.add(Entry.of(kind, Evidence.heading(exchange))
                    .with(Field.folded("POST " + exchange.path(), exchange.body()))
                    .with(new Field(tr("The response, chunk by chunk"), Evidence.chunks(exchange), true)));
        }
        if (run.exchanges().size() > MAX_EXCHANGES) {
            entries.add(Entry.of(
                    Entry.Kind.NOTICE, tr("… more requests: %d", run.exchanges().size() - MAX_EXCHANGES)));
        }
        entries.add(Entry.of(Entry.Kind.NOTICE, Evidence.ending(run))
                .with("stdout", output(run.out()))
                .with("stderr", output(run.err())));
        return entries;
    }

    private String output(String text) {
        return Text.plain(Text.shorten(results.withoutKeys().apply(text), MAX_OUTPUT_CHARS));
    }
}
