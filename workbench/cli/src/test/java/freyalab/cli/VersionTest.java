package freyalab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder.Result;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class VersionTest {
    @Test
    void itPrintsTheVersionOfThePom() throws Exception {
        String pom = Files.readString(CourseFolder.CHECKOUT.resolve("pom.xml"));
        String version = pom.substring(pom.indexOf("<revision>") + "<revision>".length(), pom.indexOf("</revision>"));

        Result result = CourseFolder.run(new ProcessBuilder(
                CourseFolder.JAVA.toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "--version"));

        assertThat(result).isEqualTo(new Result(0, "Freya Lab " + version + System.lineSeparator(), ""));
    }
}
