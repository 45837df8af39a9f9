package freyalab.kit.scripted;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SameOriginCheckTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            127.0.0.1:8321,        ,                      ,            /api/chat, true
            LOCALHOST:8321,        http://localhost:8321, same-origin, /api/chat, true
            127.0.0.1:8321,        http://localhost:8080, same-origin, /api/chat, true
            [::1]:8321,            ,                      cross-site,  /,         true
            127.0.0.1:8321,        ,                      cross-site,  /api/chat, false
            127.0.0.1:8321,        http://127.0.0.1:3000, same-site,   /api/chat, false
            127.0.0.1:8321,        http://127.0.0.1:3000, ,            /api/chat, false
            127.0.0.1:8321,        http://example.com,    same-origin, /api/chat, false
            127.0.0.1:8321,        null,                  ,            /api/chat, false
            localhost.example.com, ,                      same-origin, /,         false
            ,                      ,                      ,            /,         false
            """)
    void onlyRequestsFromThePageItselfAreAccepted(
            String host, String origin, String site, String path, boolean admitted) {
        var headers = new Headers();
        add(headers, "Host", host);
        add(headers, "Origin", origin);
        add(headers, "Sec-Fetch-Site", site);
        assertThat(SameOriginCheck.refusal(headers, path).isEmpty()).isEqualTo(admitted);
    }

    private static void add(Headers headers, String name, String value) {
        if (value != null) {
            headers.add(name, value);
        }
    }
}
