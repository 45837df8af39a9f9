package freyalab.cli.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.support.Cancellation;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportTest extends InTestHome {
    private static final String KEY = "quartz.Pelican+0451/x";
    private static final Pattern PART =
            Pattern.compile("<div id=\"(p\\d+)\">(.*?)</div>|data-parts=\"(.*?)\"", Pattern.DOTALL);

    private final ScriptedProvider provider = ScriptedProvider.demo().accepting("image");
    private final List<String> received = new CopyOnWriteArrayList<>();
    private HttpServer server;

    @TempDir
    Path folder;

    @BeforeEach
    void startAServerThatKeepsEachBody() throws IOException {
        server = HttpServer.create(new InetSocketAddress(HiddenServer.loopback(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    @AfterEach
    void stopTheServer() {
        server.stop(0);
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            byte[] body = exchange.getRequestBody().readAllBytes();
            if (body.length == 0) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            received.add(new String(body, UTF_8));
            Duration timeout = Duration.ofMinutes(1);
            String version = exchange.getRequestHeaders().getFirst("anthropic-version");
            Map<String, String> headers = version == null ? Map.of() : Map.of("anthropic-version", version);
            try (var response = provider.post(exchange.getRequestURI(), headers, body, timeout, new Cancellation())) {
                response.headers().forEach(exchange.getResponseHeaders()::set);
                exchange.sendResponseHeaders(response.status(), 0);
                for (byte[] bytes = response.read(timeout); bytes.length > 0; bytes = response.read(timeout)) {
                    exchange.getResponseBody().write(bytes);
                }
            }
        }
    }

    private void configure(String type) throws IOException {
        write("config/providers.json", """
                [{"id": "local", "type": "%s", "baseURL": "http://127.0.0.1:%d/v1", "apiKey": "%s",
                  "models": [{"id": "m", "capabilities": ["text", "image"]}]}]
                """.formatted(type, server.getAddress().getPort(), KEY));
    }

    private String export(String session) throws IOException {
        Path page = folder.resolve("page.html");
        Run run = lab("sessions", "export", session, "--html", page.toString());
        assertThat(run.exit()).as(run.err()).isZero();
        return Files.readString(page);
    }

    private static Path file(String session) {
        return HOME.root().resolve("data/sessions/" + session + ".jsonl");
    }

    /** Each request's text, with its repeated parts put in as the page's script does. */
    private static List<String> requestsIn(String html) {
        var parts = new HashMap<String, String>();
        var requests = new ArrayList<String>();
        for (String field : html.split("<details>", -1)) {
            var text = new StringBuilder();
            for (Matcher part = PART.matcher(field); part.find(); ) {
                if (part.group(1) != null) {
                    parts.put(part.group(1), part.group(2));
                }
                String ids = part.group(1) != null ? part.group(1) : part.group(3);
                Arrays.stream(ids.split(" ")).map(parts::get).forEach(text::append);
            }
            if (field.startsWith("<summary>As sent")) {
                requests.add(text.toString()
                        .replace("&lt;", "<")
                        .replace("&gt;", ">")
                        .replace("&amp;", "&"));
            }
        }
        return requests;
    }

    @ParameterizedTest
    @ValueSource(strings = {"openai", "gemini", "anthropic"})
    void everyRequestIsShownAsTheServerReceivedIt(String type) throws IOException {
        configure(type);
        provider.failNext(Fault.Status.rateLimit(Duration.ZERO));
        lab("ask", "--session", "s", "Is the salary of user 101 over the limit?");
        piping("My name is <b>潮🙂,{\"role\":\nhello\n/compact\nhello\n", "chat", "--session", "s");

        String html = export("s");

        assertThat(received).hasSize(8);
        assertThat(requestsIn(html)).isEqualTo(received);
        assertThat(html)
                .contains("HTTP 429 · rate_limit", "<b>Retry</b>", "<b>Compaction</b>", "Cause: requested.")
                .contains(
                        "get_salary {\"userId\":101}",
                        "for the agent's own use",
                        "The reply, which the user did not see",
                        "Turn 4: hello")
                .containsPattern("Tool get_salary completed</b> <span>\\S+ · \\d")
                .containsPattern("Requests</i><div class=\"text\"><div>8<")
                .doesNotContain("<b>潮", "not recorded");
    }

    @Test
    void theTokensOfTheRequestsAddUpToThoseOfTheSession() throws IOException {
        piping("Is the salary of user 101 over the limit?\nhello\n/compact\n", "chat", "--session", "s");

        List<Integer> counts = Pattern.compile("([\\d,]+) tokens in")
                .matcher(export("s").replaceAll("<p>.*</p>", ""))
                .results()
                .map(found -> Integer.valueOf(found.group(1).replace(",", "")))
                .toList();

        assertThat(counts).hasSize(6);
        assertThat(counts.stream().skip(1).mapToInt(Integer::intValue).sum()).isEqualTo(counts.get(0));
    }

    @Test
    void aKeyStaysOutEvenWhenItIsNoLongerConfigured() throws IOException {
        configure("openai");
        write("workspace/notes.txt", "KEY=" + KEY + ".");
        lab("ask", "--session", "s", "Read notes.txt");
        Files.delete(HOME.config().resolve("providers.json"));

        assertThat(received.get(1)).contains(KEY);
        assertThat(export("s")).contains("KEY=[key removed].").doesNotContain("Pelican", "quartz");
        assertThat(Files.readAllLines(file("s")))
                .filteredOn(line -> line.contains("\"trace\""))
                .isNotEmpty()
                .noneMatch(line -> line.contains("Pelican"));
    }

    @Test
    void aTitleNeverShowsTheStartOfAKey() throws IOException {
        lab("ask", "--session", "s", "x".repeat(40) + " sk-" + "a1".repeat(20));

        assertThat(export("s")).doesNotContain("a1a1");
    }

    @Test
    void aFailedTurnShowsItsErrorAndEachAttempt() throws IOException {
        configure("openai");
        provider.faults(new Fault.Status(401));
        lab("ask", "--session", "s", "hello");

        assertThat(export("s"))
                .contains(
                        "HTTP 401 · auth",
                        "The turn failed",
                        "ended with error",
                        "1, of which 1 failed",
                        "not reported");
    }

    @Test
    void aHistoryThatIsSentAgainIsNotStoredOrShownAgain() throws IOException {
        configure("openai");
        Path photo = folder.resolve("photo.png");
        byte[] picture = new byte[30_000];
        new Random(1).nextBytes(picture);
        System.arraycopy(new byte[] {(byte) 0x89, 'P', 'N', 'G', 13, 10, 26, 10}, 0, picture, 0, 8);
        lab("ask", "--session", "s", "--attach", Files.write(photo, picture).toString(), "word ".repeat(1000));
        lab("ask", "--session", "s", "hello");
        long stored = Files.size(file("s"));
        int shown = export("s").length();

        lab("ask", "--session", "s", "hello");

        assertThat(received.get(received.size() - 1)).hasSizeGreaterThan(45_000);
        assertThat(Files.size(file("s")) - stored).isLessThan(4_000);
        assertThat(export("s"))
                .contains("photo.png (image/png, 30,000 bytes)", "[40000 characters of Base64 left out]")
                .hasSizeLessThan(shown + 4_000);
    }

    @Test
    void aSessionWithNoTraceIsExportedAndSaysWhatItLacks() throws IOException {
        Path released = Path.of("src/test/resources/release-0.1.0/home/data/sessions/trip.jsonl");
        write("data/sessions/trip.jsonl", "\uFEFF" + Files.readString(released).replace("\n", "\r\n") + "{\"ty");

        String html = export("trip");

        assertThat(html).contains("were not recorded", "unfinished last line of 4 bytes");
        assertThat(html.split("<article class=\"(user|reply|call|failure)", -1))
                .hasSize(messages("trip").size() + 1);
    }

    @Test
    void aRefusedPromptLeavesNoSession() {
        assertThat(lab("ask", "--session", "s", "--context-window", "300", "word ".repeat(500))
                        .exit())
                .isEqualTo(1);
        assertThat(file("s")).doesNotExist();
    }

    @Test
    void aTildeThatNoShellExpandedIsTheHomeFolder() {
        lab("ask", "--session", "s", "hello");
        String home = System.setProperty("user.home", folder.toString());
        try {
            assertThat(lab("sessions", "export", "s", "--html=~/pages/s.html").err())
                    .contains("Wrote " + folder.resolve("pages/s.html"));
        } finally {
            System.setProperty("user.home", home);
        }
        assertThat(folder.resolve("pages/s.html")).isNotEmptyFile();
    }

    @Test
    void wrongUsageWritesNothing() {
        lab("ask", "--session", "s", "hello");
        String page = folder.resolve("page.html").toString();

        assertThat(lab("sessions", "export", "s").err()).contains("--html FILE");
        assertThat(lab("sessions", "show", "s", "--html", page).exit()).isEqualTo(2);
        assertThat(lab("sessions", "export", "other", "--html", page).err()).contains("there is no session");
        assertThat(lab("sessions", "export", "s", "--html", file("s").toString())
                        .exit())
                .isEqualTo(2);
        assertThat(folder).isEmptyDirectory();
    }
}
