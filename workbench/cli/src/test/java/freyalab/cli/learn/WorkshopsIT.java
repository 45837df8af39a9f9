package freyalab.cli.learn;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import freyalab.cli.Names;
import freyalab.kit.lab.Course;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.LearnerSource;
import java.io.BufferedReader;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the commands of workshops.md as they stand on the page. */
@Timeout(value = 20, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkshopsIT {
    private static final String WATCH = "./lab watch ";
    private static final Pattern LINE_OR_CODE = Pattern.compile("(?m)^(?:\\./lab|java|cd) [^#\\n]*|`([^`\\n]+)`");

    /** What the group must get to see, by the start of the command. */
    private static final Map<String, String> SHOWS = Map.of(
            "./lab ask \"", "earns 12000",
            "./lab ask --mine", "High tide",
            "./lab run DecoderChaos", "damaged",
            "./lab prove", "FAIL",
            "./lab chaos --naive", "At fault: the naive thought-filter",
            "./lab chaos --mine", "The exam is passed");

    private CourseFolder folder;

    @ParameterizedTest
    @ValueSource(strings = {"90 minutes", "One day"})
    void thePlanRunsAsWritten(String heading, @TempDir Path temp) throws Exception {
        folder = CourseFolder.init(temp);
        List<String> commands = commandsUnder(heading);
        List<Lab<?>> labs = commands.stream()
                .filter(command -> command.startsWith(WATCH))
                .flatMap(command -> Names.labs(command.substring(WATCH.length())).stream())
                .toList();
        assertThat(labs).hasSizeGreaterThan(1);

        int done = 0;
        for (String command : commands) {
            if (command.startsWith("cd ")) {
                folder = new CourseFolder(folder.root().resolve(command.substring("cd ".length())));
                assertThat(folder.lab().out())
                        .contains("Next: ./lab start " + labs.get(0).name());
            } else if (command.startsWith(WATCH)) {
                solve(command, labs.get(done++), labs.stream().skip(done).findFirst());
            } else {
                run(command);
                // The page says that any name may take this place.
                if (command.contains("你好")) {
                    run(command.replace("你好", "Student One"));
                }
            }
        }
    }

    /** The one-day plan gives an experiment or a lab by its name alone. */
    private static List<String> commandsUnder(String heading) throws Exception {
        String page = Files.readString(CourseFolder.CHECKOUT.resolve("docs-site/manual/workshops.md"));
        return Stream.of(page.split("(?m)^## "))
                .filter(section -> section.startsWith(heading))
                .flatMap(String::lines)
                .flatMap(line -> LINE_OR_CODE.matcher(line).results().map(found -> {
                    String code = found.group(1) == null ? found.group().strip() : found.group(1);
                    if (line.startsWith("|") && code.matches("[\\w-]+")) {
                        return (Course.experiments().contains(code) ? "./lab run " : WATCH) + code;
                    }
                    return code;
                }))
                .filter(code -> code.matches("(\\./lab|java|cd) .*") && !code.endsWith(" NAME"))
                .toList();
    }

    private void run(String command) throws Exception {
        Result result = CourseFolder.run(shell(command));

        assertThat(result.exit()).as("%s%n%s", command, result).isEqualTo(command.contains("--naive") ? 1 : 0);
        assertThat(result.out()).as(command).doesNotContain("(empty)");
        SHOWS.forEach((start, words) -> {
            if (command.startsWith(start)) {
                assertThat(result.out()).as(command).contains(words);
            }
        });
    }

    private void solve(String command, Lab<?> lab, Optional<Lab<?>> next) throws Exception {
        Process watch = shell(command).start();
        try (var screen = watch.inputReader(UTF_8);
                var keys = watch.outputWriter(UTF_8)) {
            await(screen, "failed: ");
            folder.save(lab, LearnerSource.solution(lab));
            await(screen, "passed: ");
            keys.append('n').flush();
            if (next.isPresent()) {
                assertThat(await(screen, "  work/")).startsWith(next.get().id());
                keys.append('q').flush();
            }
            assertThat(watch.waitFor()).isZero();
        } finally {
            watch.destroyForcibly();
        }
    }

    /** From a file, because an argument with Chinese would depend on this JVM's locale. */
    private ProcessBuilder shell(String command) throws Exception {
        Path script = Files.writeString(folder.root().resolve("step.sh"), "exec " + command);
        ProcessBuilder shell = folder.command().command("sh", script.toString());
        shell.environment().compute("PATH", (name, path) -> CourseFolder.JAVA.getParent() + File.pathSeparator + path);
        return shell;
    }

    private static String await(BufferedReader screen, String text) {
        return screen.lines().filter(line -> line.contains(text)).findFirst().orElseThrow();
    }
}
