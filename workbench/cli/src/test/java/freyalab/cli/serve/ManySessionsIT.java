package freyalab.cli.serve;

import static freyalab.cli.serve.Browser.joined;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.agent.Home;
import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.kit.scripted.ScriptedServer;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.session.SessionStore;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real jar in a small heap, with a model on a real socket. Threads and descriptors are counted in Linux's /proc. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ManySessionsIT {
    private static final int SESSIONS = 200;
    private static final Pattern MARK = Pattern.compile("mark\\d{4}");
    private static final String WARM_UP = "mark9999";

    private final AtomicInteger arrived = new AtomicInteger();
    private final CompletableFuture<Boolean> allArrived = new CompletableFuture<>();
    private volatile Resources peak;
    private Process lab;

    @TempDir
    Path home;

    private record Resources(long threads, long descriptors) {}

    @Test
    void twoHundredSessionsStreamAtOnceWithNoCrossTalkAndLeaveNothingBehind() throws Exception {
        var provider = new ScriptedProvider(this::reply).faults(new Fault.Drip(Duration.ofMillis(10)));
        var threads = Executors.newCachedThreadPool();
        try (var model = ScriptedServer.start(provider, 0)) {
            var browser = new Browser(start(model));
            converse(browser, WARM_UP);
            assertThat(Eventually.holds(this::isIdle)).as("idle after one turn").isTrue();
            Resources baseline = resources();

            List<Callable<String>> users = IntStream.range(1000, 1000 + SESSIONS)
                    .<Callable<String>>mapToObj(number -> () -> converse(browser, "mark" + number))
                    .toList();
            var store = new SessionStore(new Home(home).sessions());
            for (Future<String> user : threads.invokeAll(users)) {
                String mark = user.get();
                assertThat(store.read(mark).orElseThrow().transcript())
                        .extracting(Message::content)
                        .containsExactly(mark, answerTo(mark));
            }

            boolean back = Eventually.holds(() ->
                    resources().threads() <= baseline.threads() && resources().descriptors() <= baseline.descriptors());
            System.out.println("baseline " + baseline + ", peak " + peak + ", afterwards " + resources());
            assertThat(peak.descriptors()).isGreaterThan(3L * SESSIONS);
            assertThat(back).as("back to %s, from %s", baseline, resources()).isTrue();
        } finally {
            allArrived.complete(false);
            threads.shutdownNow();
            lab.destroy();
            lab.waitFor();
        }
    }

    private URI start(ScriptedServer model) throws IOException {
        var command = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+ExitOnOutOfMemoryError",
                // The collector that ./lab picks. Neither it nor the compiler may then add threads of its own.
                "-XX:+UseSerialGC",
                "-XX:-UseDynamicNumberOfCompilerThreads",
                "-jar",
                Path.of(System.getProperty("freya.root"), "workbench/cli/target/lab.jar")
                        .toString(),
                "serve",
                "--port=0",
                "--timeout=500",
                "--base-url=" + model.baseUrl());
        command.environment().put("FREYA_LAB_HOME", home.toString());
        command.environment().remove("FREYA_API_KEY");
        lab = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        return URI.create(lab.inputReader(UTF_8).readLine());
    }

    /** Answers nobody until all have asked, which proves that they are under way together. */
    private AssistantMessage reply(Request request) {
        String mark = marksIn(request.messages().toString()).stream().sorted().collect(Collectors.joining("+"));
        if (!mark.equals(WARM_UP)) {
            if (arrived.incrementAndGet() == SESSIONS) {
                peak = resources();
                allArrived.complete(true);
            }
            allArrived.join();
        }
        return new AssistantMessage("<thought>" + mark + "</thought>" + answerTo(mark));
    }

    private static String answerTo(String mark) {
        return (mark + " 潮🌊").repeat(40);
    }

    private static String converse(Browser browser, String mark) throws IOException {
        try (var chat = browser.follow("chat", mark);
                var inspector = browser.follow("inspector", mark)) {
            assertThat(browser.say(mark, mark).status()).isEqualTo(200);
            var hidden = new ArrayList<>(inspector.until("end"));
            // Another session's thread may be the one that delivers a thought, so it can come after the turn's end.
            while (joined("thought", hidden).length() < mark.length()) {
                hidden.addAll(inspector.until("thought"));
            }
            assertThat(joined("text", chat.until("done"))).isEqualTo(answerTo(mark));
            assertThat(joined("thought", hidden)).isEqualTo(mark);
            assertThat(marksIn(hidden.toString())).containsExactly(mark);
            assertThat(browser.call("GET /api/vitals?session=" + mark, "").status())
                    .isEqualTo(200);
            return mark;
        }
    }

    private static Set<String> marksIn(String text) {
        return MARK.matcher(text).results().map(MatchResult::group).collect(Collectors.toSet());
    }

    /** No worker thread is left. */
    private boolean isIdle() {
        try {
            for (Path task : entries("task")) {
                if (Files.readString(task.resolve("comm")).matches("(?s)(serve|freya)-.*")) {
                    return false;
                }
            }
            return true;
        } catch (IOException threadEnded) {
            return false;
        }
    }

    private Resources resources() {
        return new Resources(entries("task").size(), entries("fd").size());
    }

    private List<Path> entries(String folder) {
        try (var entries = Files.list(Path.of("/proc", Long.toString(lab.pid()), folder))) {
            return entries.toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
