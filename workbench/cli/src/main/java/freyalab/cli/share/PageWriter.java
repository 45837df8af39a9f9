package freyalab.cli.share;

import static freyalab.kit.text.Messages.tr;

import freyalab.cli.LabJar;
import freyalab.cli.share.Alignment.Match;
import freyalab.cli.share.Alignment.Row;
import freyalab.kit.text.Digest;
import freyalab.kit.text.Language;
import freyalab.kit.text.Text;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.UnaryOperator;

/** Writes one page. No text of a run ever stands in an attribute, a style or a script. */
final class PageWriter {
    private final StringBuilder html = new StringBuilder();
    private final EntryWriter entries;
    private int comparisons;

    PageWriter(UnaryOperator<String> withoutKeys) {
        this.entries = new EntryWriter(html, withoutKeys);
    }

    String write(RunPage page) {
        page.summary().forEach(this::write);
        List<Section> sections = page.sections();
        if (sections.size() > 1) {
            writeContents(sections);
        }
        for (int i = 0; i < sections.size(); i++) {
            html.append("<section id=\"section-" + (i + 1) + "\">\n");
            entries.element("h2", sections.get(i).title());
            sections.get(i).blocks().forEach(this::write);
            html.append("</section>\n");
        }
        String script = LabJar.template("run-page.js");
        return Text.format(
                LabJar.template("run-page.html"),
                Language.current().code,
                Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Digest.of(script))),
                entries.text(page.title()),
                LabJar.template("run-page.css"),
                html,
                Html.escape(
                        tr("Written by Freya Lab %s. The API keys that it recognised are left out.", LabJar.version())),
                script);
    }

    private void writeContents(List<Section> sections) {
        html.append("<details class=\"contents\"><summary>" + Html.escape(tr("Contents")) + "</summary><nav>\n");
        for (int i = 0; i < sections.size(); i++) {
            html.append("<a href=\"#section-" + (i + 1) + "\">"
                    + entries.text(sections.get(i).title()) + "</a>\n");
        }
        html.append("</nav></details>\n");
    }

    private void write(Block block) {
        if (block instanceof Block.Heading heading) {
            entries.element("h3", heading.text());
        } else if (block instanceof Block.Paragraph paragraph) {
            entries.element("p", paragraph.text());
        } else if (block instanceof Block.Facts facts) {
            html.append("<div class=\"facts\">\n");
            facts.fields().forEach(entries::write);
            html.append("</div>\n");
        } else if (block instanceof Block.Run run) {
            run.entries().forEach(entry -> entries.write(entry, null));
        } else {
            writeComparison((Block.Comparison) block);
        }
    }

    private void writeComparison(Block.Comparison comparison) {
        List<Row> rows = Alignment.of(comparison.run(), comparison.reference());
        String anchor = "difference-" + ++comparisons;
        if (rows.stream().allMatch(row -> row.match() == Match.SAME)) {
            entries.element("p", tr("The two runs do not differ in what was recorded."));
        } else {
            html.append(
                    "<p><a href=\"#" + anchor + "\">" + Html.escape(tr("Go to the first difference")) + "</a></p>\n");
        }
        String reference = tr("The reference");
        html.append("<div class=\"comparison\">\n<div class=\"row names\">");
        entries.element("div", comparison.name());
        entries.element("div", reference);
        html.append("</div>\n");
        for (Row row : rows) {
            boolean first = row.match() == Match.FIRST_DIFFERENCE;
            boolean same = row.match() == Match.SAME;
            if (first) {
                html.append("<div class=\"row differs first\" id=\"" + anchor + "\" tabindex=\"-1\">\n");
                entries.element("strong", tr("First difference"));
            } else {
                html.append(same ? "<div class=\"row same\">\n" : "<div class=\"row differs\">\n");
            }
            writeCell(same ? tr("Both") : comparison.name(), row.left(), first ? row.right() : List.of());
            writeCell(reference, row.right(), first ? row.left() : List.of());
            html.append("</div>\n");
        }
        html.append("</div>\n");
    }

    /** The name shows on a narrow screen, where the cells of a row stand one above the other. */
    private void writeCell(String name, List<Entry> cell, List<Entry> markedAgainst) {
        html.append("<div class=\"cell\">");
        entries.element("small", name);
        if (cell.isEmpty()) {
            entries.element("em", tr("Nothing here"));
        }
        for (Entry entry : cell) {
            entries.write(
                    entry,
                    markedAgainst.stream()
                            .filter(other -> other.kind() == entry.kind())
                            .findFirst()
                            .orElse(null));
        }
        html.append("</div>\n");
    }
}
