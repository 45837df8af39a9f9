package freyalab.skill;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * The YAML between two lines of {@code ---} at the top of a Markdown file, and the text below it.
 *
 * <p>It reads YAML's nodes, and builds no objects. So each field knows its line, {@code 1.10} stays as it was typed, and
 * no tag or alias can make it do work.
 */
record FrontMatter(Path file, List<NodeTuple> fields, String body) {
    private static final Pattern FENCE = Pattern.compile("^---[ \\t]*$", Pattern.MULTILINE | Pattern.UNIX_LINES);
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Cc}\\p{Zl}\\p{Zp}]+");
    private static final int MAX_CHARS = 32_000;

    /** @throws IOException naming the file, the line and the cause */
    static FrontMatter parse(Path file, String text) throws IOException {
        Matcher fence = FENCE.matcher(text);
        if (!fence.find() || !text.substring(0, fence.start()).isBlank()) {
            throw wrong(file, 1, "a skill starts with a line ---, its name and description, and another line ---");
        }
        int opening = lineAt(text, fence.start());
        if (!fence.find()) {
            throw wrong(file, opening, "the front matter that starts here needs a line --- at its end");
        }
        if (fence.start() > MAX_CHARS) {
            throw wrong(file, opening, "the front matter has more than " + MAX_CHARS + " characters");
        }
        // The first fence is valid YAML. With it left in, the parser's lines are the file's lines.
        if (!(compose(file, text.substring(0, fence.start())) instanceof MappingNode mapping)) {
            throw wrong(file, opening + 1, "the front matter must be fields, such as \"description: ...\"");
        }
        return new FrontMatter(
                file, mapping.getValue(), text.substring(fence.end()).strip());
    }

    /**
     * A field's text on one line, unless it is absent or empty. Newer versions of Freya give a text in several
     * languages. Then it is the English one, or else the first.
     */
    Optional<String> text(String field) throws IOException {
        List<NodeTuple> found = named(fields, field);
        if (found.isEmpty()) {
            return Optional.empty();
        }
        if (found.size() > 1) {
            throw wrong(file, lineOf(found.get(1).getKeyNode().getStartMark()), field + " is given twice");
        }
        Node value = found.get(0).getValueNode();
        if (value instanceof MappingNode languages && !languages.getValue().isEmpty()) {
            List<NodeTuple> english = named(languages.getValue(), "en");
            value = (english.isEmpty() ? languages.getValue() : english).get(0).getValueNode();
        }
        if (!(value instanceof ScalarNode scalar)) {
            throw wrong(field, field + " must be text; if it starts with a bracket, put it in quotes");
        }
        String text = SPACES.matcher(scalar.getValue()).replaceAll(" ").strip();
        return text.isEmpty() || scalar.getTag().equals(Tag.NULL) ? Optional.empty() : Optional.of(text);
    }

    /** False if the field is absent. YAML 1.1 has more words for the two values, and many authors still use them. */
    boolean isTrue(String field) throws IOException {
        return switch (text(field).orElse("false").toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw wrong(field, field + " must be true or false");
        };
    }

    /** An error at that field's line, or at the first line if there is no such field. */
    IOException wrong(String field, String problem) {
        Optional<Mark> place = named(fields, field).stream()
                .findFirst()
                .flatMap(found -> found.getKeyNode().getStartMark());
        return wrong(file, lineOf(place), problem);
    }

    private static Node compose(Path file, String yaml) throws IOException {
        // SnakeYAML Engine 3.0.1 fails on an emoji at the end of its buffer, so the buffer holds the whole text.
        LoadSettings settings =
                LoadSettings.builder().setBufferSize(yaml.length() + 1).build();
        try {
            return new Compose(settings).composeString(yaml).orElseThrow();
        } catch (MarkedYamlEngineException e) {
            // A quote that never closes is noticed only at the end, and the place to mend is where it opened.
            boolean atEnd = e.getProblem().contains("end of stream");
            Optional<Mark> place = atEnd ? e.getContextMark().or(e::getProblemMark) : e.getProblemMark();
            String hint = e.getProblem().contains("mapping values") ? "; put a text that has \": \" in quotes" : "";
            throw wrong(file, lineOf(place), "not valid YAML: " + e.getProblem() + hint);
        } catch (ReaderException e) {
            int line = lineAt(yaml, yaml.indexOf(e.getCodePoint()));
            throw wrong(file, line, "not valid YAML: it has the character U+%04X".formatted(e.getCodePoint()));
        } catch (YamlEngineException e) {
            throw wrong(file, 1, "not valid YAML: " + e.getMessage());
        } catch (StackOverflowError e) {
            // The parser has no limit of its own for the depth.
            throw wrong(file, 1, "the front matter is nested too deeply");
        }
    }

    private static List<NodeTuple> named(List<NodeTuple> fields, String name) {
        return fields.stream()
                .filter(field -> field.getKeyNode() instanceof ScalarNode key
                        && key.getValue().replace('_', '-').equalsIgnoreCase(name))
                .toList();
    }

    private static int lineOf(Optional<Mark> place) {
        return place.map(mark -> mark.getLine() + 1).orElse(1);
    }

    private static int lineAt(String text, int position) {
        return 1
                + (int) text.chars()
                        .limit(Math.max(0, position))
                        .filter(c -> c == '\n')
                        .count();
    }

    private static IOException wrong(Path file, int line, String problem) {
        return new IOException(file + ", line " + line + ": " + problem);
    }
}
