package freyalab.kit.audit;

import java.util.List;

/** Ends a scenario's check, as a failed assertion or assumption ends a test. */
final class NotPassed extends RuntimeException {
    final Verdict verdict;
    final transient List<Exchange> evidence;

    private NotPassed(Verdict verdict, String detail, List<Exchange> evidence) {
        super(detail, null, false, false);
        this.verdict = verdict;
        this.evidence = evidence;
    }

    static NotPassed fail(String detail, List<Exchange> evidence) {
        return new NotPassed(Verdict.FAIL, detail, evidence);
    }

    static NotPassed skip(String reason) {
        return new NotPassed(Verdict.SKIP, reason, List.of());
    }
}
