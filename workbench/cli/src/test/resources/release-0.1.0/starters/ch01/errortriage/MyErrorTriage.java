package ch01.errortriage;

import freyalab.provider.ErrorKind;
import freyalab.provider.ErrorTriage;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;

/** Networks are unreliable, so every failure gets another try, after the pause that the server asks for. */
public final class MyErrorTriage implements ErrorTriage {
    public MyErrorTriage(Clock clock) {}

    @Override
    public Verdict classify(int status, Map<String, String> headers, String body) {
        String seconds = headers.getOrDefault("retry-after", "");
        Duration wait = seconds.matches("\\d{1,9}") ? Duration.ofSeconds(Long.parseLong(seconds)) : null;
        if (status == 429) {
            return new Verdict(ErrorKind.RATE_LIMIT, wait);
        }
        return new Verdict(ErrorKind.UNAVAILABLE, wait);
    }
}
