package freyalab.cli.share;

import java.util.List;

/** What a section of a page is made of. */
public sealed interface Block {
    record Heading(String text) implements Block {}

    record Paragraph(String text) implements Block {}

    /** Labels and their texts, as a table. */
    record Facts(List<Field> fields) implements Block {}

    record Run(List<Entry> entries) implements Block {}

    /**
     * Two runs side by side, with their first difference marked.
     *
     * @param name heads the first run, such as "Your code"
     */
    record Comparison(String name, List<Entry> run, List<Entry> reference) implements Block {}
}
