package freyalab.cli.audit;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import freyalab.kit.audit.Scenarios;
import freyalab.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

/** The command as a user runs it. {@code $PYTHON} must have the packages of {@code examples/python-openai}. */
class AuditIT {
    private static final String PYTHON = System.getenv().getOrDefault("PYTHON", "python3");
    private static final String EXAMPLE = "examples/python-openai/agent.py";
    private static final String KEY = "the-users-own-key";

    /** {@code ask} sends one request, and gives the body of the reply. */
    private static final String PRELUDE = """
            import json, os, subprocess, sys, time, urllib.request
            def ask(prompt, path="/chat/completions"):
                body = json.dumps({"model": "m", "messages": [{"role": "user", "content": prompt}]})
                url = os.environ["OPENAI_BASE_URL"] + path
                return urllib.request.urlopen(url, body.encode()).read().decode()
            def leave_a_daemon():
                script = "sleep 600 & echo $! >> " + sys.argv[1]
                subprocess.run(["sh", "-c", script], start_new_session=True)
                print(os.getpid(), file=open(sys.argv[1], "a"))
            """;

    @TempDir
    static Path parent;

    private static CourseFolder course;

    @TempDir
    Path folder;

    @BeforeAll
    static void init() throws Exception {
        course = CourseFolder.init(parent);
    }

    @Test
    void ourChatPassesEveryScenarioAndLeavesTheUsersHomeAlone() throws Exception {
        Result audit = lab("--json --time-limit 90 --tool list_dir --arguments {\"path\":\".\"} -- ./lab chat");

        assertThat(verdicts(audit)).as(audit.out()).hasSameSizeAs(Scenarios.all());
        assertThat(verdicts(audit).values()).as(audit.out()).containsOnly("pass");
        assertThat(audit.exit()).isZero();
        assertThat(parent.resolve("home/data")).doesNotExist();
    }

    @Test
    void ourChatFailsOnANaivePart() throws Exception {
        course.lab("start", "summary-loop");

        Result audit = lab("--only huge-prompt --time-limit 40 -- ./lab chat --mine");

        assertThat(audit.out()).contains("Failed: huge-prompt", "It hung", "./lab watch summary-loop");
        assertThat(audit.exit()).isEqualTo(1);
    }

    @Test
    void thePythonExampleHasTheVerdictsThatTheManualGivesIt() throws Exception {
        Result audit = lab("--json --agent-timeout 1 --tool add --arguments {\"a\":2,\"b\":3} --", PYTHON, EXAMPLE);

        assertThat(verdicts(audit)).as(audit.out()).isEqualTo(ManualTable.column("Python"));
        assertThat(audit.exit()).isEqualTo(1);
    }

    @Test
    void aBaselineKeepsKnownFaultsOutOfTheExitCodeAndTheRepeatCommandRuns() throws Exception {
        Path known = folder.resolve("known.json");
        Path xml = folder.resolve("audit.xml");
        Result first = lab("--json --only cut-reply,tool-result --", PYTHON, EXAMPLE);
        Files.writeString(known, first.out());

        Result same = lab("--only cut-reply --baseline " + known + " --", PYTHON, EXAMPLE);
        Result more = lab(
                "--only cut-reply,thought-tags,no-space --baseline " + known + " --junit " + xml + " --",
                PYTHON,
                EXAMPLE);
        String repeat = Json.MAPPER.readTree(first.out()).at("/0/repeat").stringValue();
        Result again = CourseFolder.run(course.command().command("sh", "-c", repeat));

        assertThat(verdicts(first)).isEqualTo(Map.of("cut-reply", "fail", "tool-result", "skip"));
        assertThat(List.of(first.exit(), same.exit(), more.exit(), again.exit()))
                .containsExactly(1, 0, 1, 1);
        assertThat(more.out()).contains("Failed: thought-tags").doesNotContain("Failed: cut-reply");
        assertThat(again.out()).contains("Failed: cut-reply", "Passed: 0. Failed: 1. Skipped: 0.");
        var suite = (Element) DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(xml.toFile())
                .getElementsByTagName("testsuite")
                .item(0);
        assertThat(Stream.of("tests", "failures", "skipped").map(suite::getAttribute))
                .containsExactly("3", "1", "1");
    }

    @Test
    void noKeyReachesTheAgentOrAReportAndItsOutputStaysText() throws Exception {
        Path page = folder.resolve("audit.html");
        Path xml = folder.resolve("audit.xml");
        Path seen = folder.resolve("environment");
        Path agent = agent("""
                print(dict(os.environ), file=open(sys.argv[1], "w"))
                for line in sys.stdin:
                    print(ask(line))
                print("\\033]0;title\\a<script>alert(1)</script>", sys.argv[2])
                """);
        var command = course.command(
                words("--only history --html " + page + " --junit " + xml + " --", PYTHON, agent, seen, KEY));
        command.environment().put("DEEPSEEK_API_KEY", KEY);

        Result audit = CourseFolder.run(command);

        assertThat(Files.readString(seen)).contains("OPENAI_API_KEY").doesNotContain(KEY);
        assertThat(List.of(audit.out(), Files.readString(page), Files.readString(xml)))
                .allSatisfy(report -> assertThat(report)
                        .contains("does not hold the first prompt", "alert(1)", "[key removed]")
                        .doesNotContain(KEY, "\033"));
        assertThat(Files.readString(page)).doesNotContain("<script>alert");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sys.exit("no module named x")                | sent no request      | stderr: no module named x
            ask(input(), "/responses")                   | Responses API        | HTTP Error 404
            ask("hello")                                 | prompt was not in it | exit code 0
            ask(input())                                 | did not print        | exit code 0
            print(ask(input())); [ask("") for _ in range(999)] | went on and on | The audit stopped it
            """)
    void anAgentThatCannotManageAPlainTurnGetsOneMessage(String code, String cause, String evidence) throws Exception {
        Result audit = lab("--", PYTHON, agent(code));

        assertThat(audit.err()).containsOnlyOnce("lab: the agent").contains(cause, evidence, "OPENAI_BASE_URL");
        assertThat(audit.out()).isEmpty();
        assertThat(audit.exit()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -- no-such-program                   | cannot start "no-such-program"
            --tool add -- true                   | --tool and --arguments together
            --tool add --arguments [1] -- true   | must be a JSON object
            --only no-spaces -- true             | Did you mean no-space?
            --type gemini -- true                | openai or anthropic
            --junit agent.py -- true             | ends in .xml
            --baseline missing.json -- true      | no such file
            --only history sh -c exit --jobs 0   | sent no request
            --jobs 0 -- true                     | at least 1
            """)
    void wrongUsageIsNamed(String flags, String message) throws Exception {
        Result audit = lab(flags);

        assertThat(audit.err()).contains(message);
        assertThat(audit.exit()).isEqualTo(2);
    }

    @Test
    void anAgentThatNeverEndsIsJudgedAndLeavesNoProcess() throws Exception {
        Path pids = folder.resolve("pids");
        Path agent = agent("""
                import signal
                signal.signal(signal.SIGTERM, signal.SIG_IGN)
                leave_a_daemon()
                script = "/bin/sleep 600 & echo $! >> " + sys.argv[1] + "; read line"
                parent = subprocess.Popen(["/bin/sh", "-c", script], env={}, stdin=subprocess.PIPE)
                print(ask(input()))
                parent.communicate()
                time.sleep(600)
                """);

        Result audit = lab("--json --only split-characters --", PYTHON, agent, pids);

        assertThat(verdicts(audit)).isEqualTo(Map.of("split-characters", "pass"));
        assertThat(Files.readAllLines(pids)).hasSize(6).noneMatch(AuditIT::runs);
    }

    @Test
    void aSignalLeavesNoProcess() throws Exception {
        Path pids = Files.createFile(folder.resolve("pids"));
        Path agent = agent("leave_a_daemon(); time.sleep(600)");
        Process audit = course.command(words("--time-limit 600 --", PYTHON, agent, pids))
                .start();
        while (Files.readAllLines(pids).size() < 2) {
            assertThat(audit.waitFor(50, TimeUnit.MILLISECONDS))
                    .as("it still runs")
                    .isFalse();
        }

        audit.destroy();

        assertThat(audit.waitFor(2, TimeUnit.MINUTES)).isTrue();
        assertThat(Files.readAllLines(pids)).noneMatch(AuditIT::runs);
    }

    /** In a container, nobody may collect an ended process whose parent has gone. It then has no command line. */
    private static boolean runs(String pid) {
        try {
            return Files.readAllBytes(Path.of("/proc", pid, "cmdline")).length > 0;
        } catch (IOException gone) {
            return false;
        }
    }

    private Path agent(String code) throws IOException {
        return Files.writeString(folder.resolve("agent.py"), PRELUDE + code + "\n");
    }

    private static Result lab(String flags, Object... command) throws Exception {
        return course.lab(words(flags, command));
    }

    private static String[] words(String flags, Object... command) {
        return Stream.concat(
                        Stream.of(("audit " + flags).split(" ")),
                        Stream.of(command).map(Object::toString))
                .toArray(String[]::new);
    }

    private static Map<String, String> verdicts(Result audit) {
        assertThat(audit.out()).as(audit.err()).startsWith("[");
        return Json.MAPPER
                .readTree(audit.out())
                .valueStream()
                .collect(toMap(
                        finding -> finding.path("id").stringValue(),
                        finding -> finding.path("verdict").stringValue()));
    }
}
