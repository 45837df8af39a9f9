package freyalab.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the choice of a proxy. No test here opens a connection. */
class ProxySettingsTest {
    private static final String SERVER = "https://api.models.test/v1";

    private static Optional<ForwardProxy> proxyFor(String url, Map<String, String> env) throws ProxyException {
        return new ProxySettings(env).proxyFor(URI.create(url));
    }

    @ParameterizedTest
    @CsvSource({
        "https, HTTPS_PROXY, true",
        "https, https_proxy, true",
        "https, ALL_PROXY, true",
        "https, HTTP_PROXY, false",
        "http, HTTP_PROXY, true",
        "http, http_proxy, true",
        "http, HTTPS_PROXY, false"
    })
    void theSchemeChoosesTheVariable(String scheme, String variable, boolean used) throws ProxyException {
        assertThat(proxyFor(scheme + "://models.test", Map.of(variable, "gate.test:3128"))
                        .isPresent())
                .isEqualTo(used);
    }

    @Test
    void lowerCaseComesFirstAndAnEmptyValueIsNotSet() throws ProxyException {
        var env = Map.of("https_proxy", "a.test:1", "HTTPS_PROXY", "b.test:2", "ALL_PROXY", "socks5://c.test:3");
        assertThat(proxyFor(SERVER, env).orElseThrow()).hasToString("the proxy a.test:1 in https_proxy");
        assertThat(proxyFor(SERVER, Map.of("https_proxy", " ", "HTTPS_PROXY", "http://my_gate/"))
                        .orElseThrow())
                .hasToString("the proxy my_gate:80 in HTTPS_PROXY");
    }

    @ParameterizedTest
    @CsvSource({"ann:s3cret, ann:s3cret", "ann:a%40b+c, ann:a@b+c", "ann:a@b/c#, ann:a@b/c#", "token, token:"})
    void credentialsAreDecodedAndNeverShown(String written, String meant) throws ProxyException {
        ForwardProxy proxy = proxyFor(SERVER, Map.of("HTTPS_PROXY", "http://" + written + "@gate.test:8"))
                .orElseThrow();
        assertThat(proxy.authorization())
                .contains("Basic " + Base64.getEncoder().encodeToString(meant.getBytes(UTF_8)));
        assertThat(proxy).hasToString("the proxy gate.test:8 in HTTPS_PROXY");
    }

    @ParameterizedTest
    @CsvSource({
        "socks5://ann:s3cret@gate.test:1080, starts with socks5://",
        "https://ann:s3cret@gate.test, starts with https://",
        "http://ann:s3cret@gate.test:99999, the port",
        "http://ann:s3cret@gate.test/proxy.pac, not a proxy's URL",
        "http://ann:s3cret, not a proxy's URL",
        "http://ann:s3cret%@gate.test, %25"
    })
    void aSettingInDoubtIsRefusedWithItsCause(String value, String cause) {
        assertThatThrownBy(() -> proxyFor(SERVER, Map.of("HTTPS_PROXY", value)))
                .hasMessageContainingAll("HTTPS_PROXY", cause)
                .hasMessageNotContaining("s3cret");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost:11434",
                "LocalHost.",
                "app.localhost",
                "127.0.0.1",
                "127.8.9.1:80",
                "0.0.0.0",
                "[::1]",
                "[0:0:0:0:0:0:0:1]:8080",
                "[::ffff:127.0.0.1]"
            })
    void thisComputerNeedsNoProxyEvenIfTheSettingsAreBroken(String host) throws ProxyException {
        assertThat(proxyFor("http://" + host, Map.of("HTTP_PROXY", "socks5://gate.test", "NO_PROXY", "a/b")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *                    | api.models.test      | true
            a.test, MODELS.test  | api.models.test      | true
            .models.test         | models.test          | true
            *.models.test        | api.models.test      | true
            models.test          | mymodels.test        | false
            models.test          | models.test.b.test   | false
            models.test:443      | models.test          | true
            models.test:8443     | models.test          | false
            192.0.2.7            | 192.0.2.7:8000       | true
            192.0.2.7            | 192.0.2.70           | false
            192.0.2.0/25         | 192.0.2.127          | true
            192.0.2.0/25         | 192.0.2.128          | false
            192.0.*              | 192.0.2.7            | true
            2001:db8::/32        | [2001:db8::5]        | true
            2001:db8::5          | [2001:db8:0::5]      | true
            [2001:db8::5]:8000   | [2001:db8::5]:8000   | true
            2001:db8::/32        | 192.0.2.7            | false
            a.test               | localhost.b.test     | false
            a.test               | 127.0.0.1.b.test     | false
            """)
    void noProxyListsHostsDomainsAndRanges(String list, String host, boolean direct) throws ProxyException {
        for (String variable : new String[] {"NO_PROXY", "no_proxy"}) {
            assertThat(proxyFor("https://" + host, Map.of("HTTPS_PROXY", "gate.test:8", variable, list))
                            .isEmpty())
                    .isEqualTo(direct);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://api.models.test", "192.0.2.0/33", "models.test/8"})
    void anExceptionThatCannotBeReadIsRefused(String entry) {
        assertThatThrownBy(() -> proxyFor(SERVER, Map.of("HTTPS_PROXY", "gate.test:8", "NO_PROXY", entry)))
                .hasMessageContainingAll("NO_PROXY", entry);
    }
}
