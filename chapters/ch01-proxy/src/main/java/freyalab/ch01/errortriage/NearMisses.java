package freyalab.ch01.errortriage;

import freyalab.provider.ErrorKind;
import freyalab.provider.ErrorTriage;
import freyalab.provider.StructuredErrorTriage;
import java.time.Clock;
import java.util.Locale;
import java.util.Map;

/** Tempting fixes. Each takes a correct verdict, and differs in one decision. */
final class NearMisses {
    private NearMisses() {}

    /** Words in the message decide which errors are fatal, as in version 0.4.1 of the tutorial. */
    public static final class ByWords implements ErrorTriage {
        private final ErrorTriage correct;

        public ByWords(Clock clock) {
            correct = new StructuredErrorTriage(clock);
        }

        @Override
        public Verdict classify(int status, Map<String, String> headers, String body) {
            Verdict verdict = correct.classify(status, headers, body);
            String words = body.toLowerCase(Locale.ROOT);
            if (words.contains("quota") || words.contains("insufficient")) {
                return new Verdict(ErrorKind.QUOTA, verdict.retryAfter());
            }
            boolean wordless = verdict.kind() == ErrorKind.AUTH && !words.contains("key");
            return wordless ? new Verdict(ErrorKind.UNAVAILABLE, verdict.retryAfter()) : verdict;
        }
    }

    public static final class StatusOnly implements ErrorTriage {
        private final ErrorTriage correct;

        public StatusOnly(Clock clock) {
            correct = new StructuredErrorTriage(clock);
        }

        @Override
        public Verdict classify(int status, Map<String, String> headers, String body) {
            return correct.classify(status, headers, "");
        }
    }

    public static final class IgnoresTheWait implements ErrorTriage {
        private final ErrorTriage correct;

        public IgnoresTheWait(Clock clock) {
            correct = new StructuredErrorTriage(clock);
        }

        @Override
        public Verdict classify(int status, Map<String, String> headers, String body) {
            return new Verdict(correct.classify(status, headers, body).kind(), null);
        }
    }

    public static final class WaitsOnlyFor429 implements ErrorTriage {
        private final ErrorTriage correct;

        public WaitsOnlyFor429(Clock clock) {
            correct = new StructuredErrorTriage(clock);
        }

        @Override
        public Verdict classify(int status, Map<String, String> headers, String body) {
            Verdict verdict = correct.classify(status, headers, body);
            return status == 429 ? verdict : new Verdict(verdict.kind(), null);
        }
    }

    /** Takes every status below 500 that it does not know for the request's fault. */
    public static final class BlamesTheRequest implements ErrorTriage {
        private final ErrorTriage correct;

        public BlamesTheRequest(Clock clock) {
            correct = new StructuredErrorTriage(clock);
        }

        @Override
        public Verdict classify(int status, Map<String, String> headers, String body) {
            return correct.classify(status == 200 ? 400 : status, headers, body);
        }
    }
}
