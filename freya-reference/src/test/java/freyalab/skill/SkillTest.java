package freyalab.skill;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SkillTest {
    private static final String IN_FOLDER = "tides/SKILL.md";
    private static final String FLAT = "tides.md";

    static Stream<Arguments> heads() {
        return Stream.of(
                arguments(IN_FOLDER, "name: a\ndescription: >-\n  One\n  two.\n", "a", "One two."),
                arguments(IN_FOLDER, "name: 'a'\ndescription: |\n  One:\n  ---\n  two\n", "a", "One: --- two"),
                arguments(IN_FOLDER, "description: \"Say \\\"hi\\\": {x}\\n# no\"\n", "tides", "Say \"hi\": {x} # no"),
                arguments(IN_FOLDER, "id: 7\nname: 1.10\nmetadata: {a: [1]}\ndescription: no\n", "1.10", "no"),
                arguments(IN_FOLDER, "Name: 潮汐\nx: &text 查潮汐\nDescription: *text\n", "潮汐", "查潮汐"),
                arguments(FLAT, "id: skill-a\nname: A title\ndescription: Use it.\n", "skill-a", "Use it."),
                arguments(FLAT, "id: skill-a\nname: A title\n", "skill-a", "A title"),
                arguments(FLAT, "id: a\ndescription:\n  zh: 中文\n  en: English\n", "a", "English"),
                arguments(FLAT, "description:\n  zh: 中文\n", "tides", "中文"));
    }

    @ParameterizedTest
    @MethodSource("heads")
    void readsTheNameAndTheDescription(String path, String head, String name, String description) throws IOException {
        Skill skill = parse(path, "\n--- \n" + head + "---\n\nDo {this}.\n---\nAnd that.\n");

        assertThat(skill.name()).isEqualTo(name);
        assertThat(skill.description()).isEqualTo(description);
        assertThat(skill.body()).isEqualTo("Do {this}.\n---\nAnd that.");
    }

    static Stream<Arguments> malformed() {
        return Stream.of(
                arguments("# Title\n---\na: b\n---\n", "line 1: a skill starts with"),
                arguments("\n---\nname: a\n", "line 2: the front matter that starts here"),
                arguments("---\n---\n", "line 2: the front matter must be fields"),
                arguments("\n\n---\nname: a\ndescription: Use when: asked\n---\n", "line 5: not valid YAML"),
                arguments("---\nname: a\ndescription: \"open\nx: y\n---\n", "line 3: not valid YAML"),
                arguments("---\nname: a\n\tdescription: b\n---\n", "line 3: not valid YAML"),
                arguments("---\nname: a\ndescription: \u0007\n---\n", "line 3: not valid YAML"),
                arguments("---\nname: a\n---\n", "line 1: it needs a description"),
                arguments("---\nname: a\ndescription: null\n---\n", "line 3: it needs a description"),
                arguments("---\nname: a\ndescription: [b]\n---\n", "line 3: description must be text"),
                arguments("---\nname: a\ndescription: b\nname: c\n---\n", "line 4: name is given twice"),
                arguments("---\ndescription: b\nname: " + "n".repeat(65) + "\n---\n", "line 3: the name has more"),
                arguments("---\ndescription: " + "d".repeat(4097) + "\n---\n", "line 2: the description has more"),
                arguments("---\na: " + "b".repeat(32_000) + "\n---\n", "line 1: the front matter has more"),
                arguments("---\na: " + "[".repeat(30_000) + "\n---\n", "line "));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("malformed")
    void aMalformedSkillIsNamedWithTheLineInItsFile(String text, String problem) {
        assertThatThrownBy(() -> parse(FLAT, text))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith(Path.of("skills", FLAT) + ", " + problem);
    }

    @Test
    void anEmojiMayStandAnywhereInALongDescription() throws IOException {
        // The YAML library reads 1,024 characters at a time, and an emoji is two of them.
        for (String start : new String[] {"a", "ab"}) {
            String description = start + "🌊".repeat(1500);
            assertThat(parse(FLAT, "---\ndescription: " + description + "\n---").description())
                    .isEqualTo(description);
        }
    }

    private static Skill parse(String path, String text) throws IOException {
        return Skill.parse(Path.of("skills"), path, text);
    }
}
