package freyalab.cli.course;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FirstLabTest {
    private static final Pattern NAMED_LAB = Pattern.compile("\\.[/\\\\]lab (?:start|watch) ([a-z][\\w/-]+)");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "README.md",
                "docs-site/pages/index.md",
                "docs-site/pages/index.zh-CN.md",
                "docs-site/pages/getting-started.md",
                "docs-site/pages/getting-started.zh-CN.md",
                "workbench/cli/src/main/resources/templates/README.md",
                "workbench/cli/src/main/resources/templates/README.zh-CN.md"
            })
    void aPageForNewcomersStartsTheLabThatTheCommandsSuggest(String page) throws IOException {
        String text = Files.readString(CourseFolder.CHECKOUT.resolve(page));

        assertThat(NAMED_LAB.matcher(text).results().map(command -> command.group(1)))
                .containsOnly(Handout.WHOLE_COURSE.first().name());
    }

    @Test
    void aTeachersListBeginsWithItsOwnFirstLabEvenIfItHasEveryLab() {
        List<String> all = Course.labs().stream().map(Lab::id).toList();

        assertThat(new Handout(all, true).first().id()).isEqualTo(all.get(0));
    }
}
