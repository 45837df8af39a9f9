package freyalab.cli.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.cli.CourseFolder;
import freyalab.cli.CourseFolder.Result;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole turns of the real jar through a real forward proxy. It needs tinyproxy (Debian's package tinyproxy-bin). */
@Timeout(300)
class ForwardProxyIT {
    private static final String HOST = "models.freya-lab.test";
    private static final String PASSWORD = "open-sesame";
    private static final String STORE_PASSWORD = "changeit";

    @TempDir
    static Path temp;

    private static HiddenServer server;
    private static Process tinyproxy;
    private static String proxy;

    @BeforeAll
    static void start() throws Exception {
        server = new HiddenServer(selfSignedTls());
        // tinyproxy cannot choose its own port, and another program may take the one that we found free.
        for (int tries = 0; !startProxy(); tries++) {
            assertThat(tries).as("tinyproxy starts").isLessThan(5);
        }
    }

    @BeforeEach
    void forgetEarlierRequests() {
        server.heads.clear();
    }

    @AfterAll
    static void stop() throws Exception {
        server.close();
        if (tinyproxy != null) {
            tinyproxy.destroyForcibly().waitFor();
        }
    }

    @ParameterizedTest
    @CsvSource({"http, HTTP_PROXY", "https, https_proxy"})
    void aTurnWithAToolCallGoesThroughTheProxy(String scheme, String variable) throws Exception {
        Result asked = ask(scheme + "://" + HOST, true, Map.of(variable, withPassword(PASSWORD)));

        assertThat(asked.out()).as(asked.err()).contains("High tide is at six");
        assertThat(server.heads)
                .filteredOn(head -> head.startsWith("post "))
                .hasSize(2)
                .allSatisfy(
                        head -> assertThat(head).contains("bearer sk-made-up").doesNotContain("proxy-auth"));
        assertThat(server.heads)
                .filteredOn(head -> head.startsWith("connect "))
                .hasSizeGreaterThanOrEqualTo(scheme.equals("https") ? 1 : 0)
                .noneMatch(head -> head.contains("sk-made-up"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"http", "https"})
    void aMissingOrWrongPasswordNamesTheProxy(String scheme) throws Exception {
        String variable = scheme.toUpperCase(Locale.ROOT) + "_PROXY";
        String named = "the proxy " + proxy + " in " + variable;

        assertFails(
                ask(scheme + "://" + HOST, true, Map.of(variable, proxy)),
                named + " wants a user name and a password (407)");
        assertFails(
                ask(scheme + "://" + HOST, true, Map.of(variable, withPassword(PASSWORD + "x"))),
                named + " refused the user name or the password");
        assertThat(server.heads).isEmpty();
    }

    @Test
    void aRefusedTunnelNamesTheProxy() throws Exception {
        assertFails(
                ask("https://" + HOST + ":8443", true, Map.of("HTTPS_PROXY", withPassword(PASSWORD))),
                "the proxy " + proxy + " in HTTPS_PROXY answered 403");
    }

    @Test
    void aProxyThatIsDownIsNotMistakenForTheServer() throws Exception {
        // Bound and not listening, so it refuses and no other test can take the port.
        try (var socket = new Socket()) {
            socket.bind(new InetSocketAddress(HiddenServer.loopback(), 0));
            String down = "127.0.0.1:" + socket.getLocalPort();
            assertFails(
                    ask("https://" + HOST, true, Map.of("HTTPS_PROXY", down)),
                    "the proxy " + down + " in HTTPS_PROXY cannot be reached");
        }
    }

    @Test
    void aSocksProxyIsRefusedAndNothingIsSent() throws Exception {
        String socks = withPassword(PASSWORD).replace("http", "socks5");
        assertFails(ask("https://" + HOST, true, Map.of("HTTPS_PROXY", socks)), "HTTPS_PROXY starts with socks5://");
        assertThat(server.heads).isEmpty();
    }

    @Test
    void loopbackDoesNotUseTheProxy() throws Exception {
        // With no password, the proxy would refuse.
        Result asked = ask("http://127.0.0.1:" + server.port(), true, Map.of("HTTP_PROXY", proxy));
        assertThat(asked.out()).as(asked.err()).contains("High tide is at six");
    }

    @Test
    void aBadCertificateGetsItsCauseAndItsCure() throws Exception {
        var env = Map.of("HTTPS_PROXY", withPassword(PASSWORD));
        assertFails(ask("https://" + HOST, false, env), "Java does not trust", "keytool -importcert");
        assertFails(ask("https://other." + HOST, true, env), "does not fit", "check the host name");
        assertThat(server.heads).noneMatch(head -> head.startsWith("post "));
    }

    private static void assertFails(Result asked, String... words) {
        assertThat(asked.exit()).isNotZero();
        assertThat(asked.err()).contains(words).doesNotContain("\tat ");
    }

    private static String withPassword(String password) {
        return "http://ann:" + password + "@" + proxy;
    }

    private static Result ask(String origin, boolean trusted, Map<String, String> env) throws Exception {
        var command = new ArrayList<>(List.of(CourseFolder.JAVA.toString()));
        if (trusted) {
            command.add("-Djavax.net.ssl.trustStore=" + temp.resolve("server.p12"));
            command.add("-Djavax.net.ssl.trustStorePassword=" + STORE_PASSWORD);
        }
        command.addAll(List.of("-jar", CourseFolder.JAR.toString(), "ask", "--retries", "0", "--model", "scripted"));
        command.addAll(List.of("--base-url", origin + "/v1", "Read notes.txt"));
        Path home = Files.createTempDirectory(temp, "home");
        Files.writeString(Files.createDirectory(home.resolve("workspace")).resolve("notes.txt"), "High tide is at six");

        var builder = new ProcessBuilder(command).directory(home.toFile());
        // This machine's own proxy must never be used.
        builder.environment().clear();
        builder.environment().putAll(Map.of("FREYA_LAB_HOME", home.toString(), "FREYA_API_KEY", "sk-made-up"));
        builder.environment().putAll(env);
        Result asked = CourseFolder.run(builder);
        assertThat(asked.out() + asked.err())
                .doesNotContain(PASSWORD, Base64.getEncoder().encodeToString(("ann:" + PASSWORD).getBytes(UTF_8)));
        return asked;
    }

    /** Its only upstream is our server, so it looks up no name and reaches no other host. */
    private static boolean startProxy() throws IOException {
        int port;
        try (var free = new ServerSocket(0, 1, HiddenServer.loopback())) {
            port = free.getLocalPort();
        }
        proxy = "127.0.0.1:" + port;
        Path config = Files.write(
                temp.resolve("tinyproxy.conf"),
                List.of(
                        "Listen 127.0.0.1",
                        "Port " + port,
                        "LogLevel Info",
                        "BasicAuth ann " + PASSWORD,
                        "ConnectPort 443",
                        "Upstream http 127.0.0.1:" + server.port()));
        tinyproxy = new ProcessBuilder("tinyproxy", "-d", "-c", config.toString())
                .redirectErrorStream(true)
                .start();
        // The log of these few requests fits into the pipe, so the rest of it need not be read.
        return tinyproxy.inputReader().lines().anyMatch(line -> line.contains("Accepting connections"));
    }

    private static SSLContext selfSignedTls() throws Exception {
        Path store = temp.resolve("server.p12");
        var keytool = new ArrayList<>(
                List.of(CourseFolder.JAVA.resolveSibling("keytool").toString(), "-genkeypair"));
        keytool.addAll(List.of("-keyalg", "EC", "-dname", "CN=" + HOST, "-ext", "SAN=dns:" + HOST));
        keytool.addAll(List.of("-keystore", store.toString(), "-storepass", STORE_PASSWORD));
        Result made = CourseFolder.run(new ProcessBuilder(keytool));
        assertThat(made.exit()).as(made.out() + made.err()).isZero();

        var keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(KeyStore.getInstance(store.toFile(), STORE_PASSWORD.toCharArray()), STORE_PASSWORD.toCharArray());
        var tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        return tls;
    }
}
