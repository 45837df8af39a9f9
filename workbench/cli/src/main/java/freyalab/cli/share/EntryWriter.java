package freyalab.cli.share;

import static freyalab.kit.text.Messages.tr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Writes entries and their fields. Each request repeats the one before it, so a folded part that the page already has
 * becomes a link. When the reader opens the field, the page's script copies the part into its place.
 */
final class EntryWriter {
    private final StringBuilder html;
    private final UnaryOperator<String> withoutKeys;
    private final Map<String, String> idsOfParts = new HashMap<>();

    EntryWriter(StringBuilder html, UnaryOperator<String> withoutKeys) {
        this.html = html;
        this.withoutKeys = withoutKeys;
    }

    String text(String text) {
        return Html.escape(withoutKeys.apply(text));
    }

    void element(String tag, String text) {
        html.append("<" + tag + ">" + text(text) + "</" + tag + ">\n");
    }

    /** @param other if there is one, what differs from it is marked */
    void write(Entry entry, @Nullable Entry other) {
        html.append("<article class=\"" + entry.kind().name().toLowerCase(Locale.ROOT) + "\"><header><b>");
        html.append(other == null ? text(entry.title()) : marked(entry.title(), other.title()));
        html.append("</b> <span>" + text(entry.note()) + "</span></header>\n");
        for (Field field : entry.fields()) {
            write(field, other == null ? field.parts() : partsOf(other, field.label()));
        }
        entry.context().forEach(this::write);
        html.append("</article>\n");
    }

    private static List<String> partsOf(Entry entry, String label) {
        return entry.fields().stream()
                .filter(field -> field.label().equals(label))
                .map(Field::parts)
                .findFirst()
                .orElse(List.of());
    }

    void write(Field field) {
        write(field, field.parts());
    }

    private void write(Field field, List<String> otherParts) {
        List<String> parts = field.parts();
        int same = 0;
        while (same < Math.min(parts.size(), otherParts.size())
                && parts.get(same).equals(otherParts.get(same))) {
            same++;
        }
        boolean differs = !parts.equals(otherParts);
        html.append(
                field.folded()
                        ? (differs ? "<details open>" : "<details>") + "<summary>" + text(field.label()) + "</summary>"
                        : "<div class=\"field\"><i>" + text(field.label()) + "</i>");
        html.append("<div class=\"text\">");
        writeParts(parts.subList(0, same), field.folded());
        if (same < parts.size()) {
            String other = same < otherParts.size() ? otherParts.get(same) : "";
            html.append("<div>" + marked(parts.get(same), other) + "</div>");
            writeParts(parts.subList(same + 1, parts.size()), field.folded());
        }
        html.append(field.folded() ? "</div></details>\n" : "</div></div>\n");
    }

    private void writeParts(List<String> parts, boolean once) {
        if (!once) {
            parts.forEach(part -> html.append("<div>" + text(part) + "</div>"));
            return;
        }
        var repeated = new ArrayList<String>();
        for (String part : parts) {
            String id = idsOfParts.get(part);
            if (id != null) {
                repeated.add(id);
                continue;
            }
            linkTo(repeated);
            repeated.clear();
            id = "p" + idsOfParts.size();
            idsOfParts.put(part, id);
            html.append("<div id=\"" + id + "\">" + text(part) + "</div>");
        }
        linkTo(repeated);
    }

    private void linkTo(List<String> ids) {
        if (!ids.isEmpty()) {
            html.append("<a href=\"#" + ids.get(0) + "\" data-parts=\"" + String.join(" ", ids) + "\">"
                    + text(tr("Parts that are shown further up: %d", ids.size())) + "</a>");
        }
    }

    /** The keys go first, because a mark inside a key would hide that it is one. */
    private String marked(String text, String other) {
        return text.equals(other) ? text(text) : Html.markDifference(withoutKeys.apply(text), withoutKeys.apply(other));
    }
}
