package freyalab.ch01.retrybackoff;

import static freyalab.kit.text.Text.format;
import static org.junit.jupiter.api.Assertions.fail;

import freyalab.kit.contract.Choices;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.proxy.Backoff;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One question to a backoff, with the answers that the task allows. */
record Retry(ErrorKind kind, boolean shouldRetry, @Nullable Duration told, int made, Duration waited) {
    /** The constructor's arguments. */
    record Limits(int retries, Duration budget) {
        static final Limits WIDE = new Limits(Integer.MAX_VALUE, Duration.ofDays(1));

        static Limits generate(Choices choices) {
            int retries = choices.oneIn(3) ? choices.between(0, 6) : Integer.MAX_VALUE;
            return new Limits(
                    retries,
                    Duration.ofMillis(choices.oneOf(List.of(30_000, 300, 0, 200_000)))
                            .plusMillis(choices.size(0, 9_000)));
        }
    }

    /** Where a shift or a product of an int or a long overflows. */
    static final List<Integer> HIGH =
            List.of(22, 23, 24, 30, 31, 32, 33, 54, 55, 62, 63, 64, 65, 1024, Integer.MAX_VALUE - 1);

    static Retry after(int made) {
        return new Retry(ErrorKind.UNAVAILABLE, true, null, made, Duration.ZERO);
    }

    static Retry generate(Choices choices, Limits limits) {
        ErrorKind kind =
                choices.oneOf(List.of(ErrorKind.UNAVAILABLE, ErrorKind.RATE_LIMIT, ErrorKind.TIMEOUT, ErrorKind.QUOTA));
        int made = choices.oneIn(4) ? choices.oneOf(HIGH) : choices.between(0, 6);
        Duration waited =
                Duration.ofMillis(choices.between(0, (int) limits.budget().toMillis()));
        Duration left = limits.budget().minus(waited);
        Duration told = choices.oneIn(2)
                ? choices.oneOf(List.of(
                        Duration.ofMillis(choices.between(0, 40_000)),
                        Duration.ZERO,
                        left,
                        left.plusMillis(1),
                        Duration.ofSeconds(-1),
                        Duration.ofSeconds(Long.MAX_VALUE)))
                : null;
        return new Retry(kind, kind.isTemporary() != choices.oneIn(6), told, made, waited);
    }

    Retry toldTo(Duration wait) {
        return new Retry(kind, shouldRetry, wait, made, waited);
    }

    Retry having(Duration alreadyWaited) {
        return new Retry(kind, shouldRetry, told, made, alreadyWaited);
    }

    Duration longest() {
        return told != null && !told.isNegative() ? told : Duration.ofMillis(made < 4 ? 500L << made : 8_000);
    }

    Duration shortest() {
        return told != null && !told.isNegative() ? told : longest().dividedBy(2);
    }

    Optional<Duration> ask(Backoff backoff) {
        var failure = new ModelException(kind, "scripted", told).withRetry(shouldRetry);
        try {
            return backoff.waitAfter(failure, made, waited);
        } catch (ArithmeticException | IllegalArgumentException e) {
            return fail(this + ": it threw " + e);
        }
    }

    /** Asks, and fails unless the task allows the answer. */
    Optional<Duration> check(Backoff backoff, Limits limits) {
        Optional<Duration> answer = ask(backoff);
        Duration left = limits.budget().minus(waited);
        boolean allowed = shouldRetry && made < limits.retries();
        String context = format("%s (retries %d, budget %s): ", this, limits.retries(), text(limits.budget()));
        if (answer.isEmpty()) {
            if (allowed && longest().compareTo(left) <= 0) {
                fail(context + "it gave up, but should wait " + range());
            }
            return answer;
        }
        Duration wait = answer.get();
        if (!allowed || shortest().compareTo(left) > 0) {
            fail(context + "it waits " + text(wait) + ", but should give up");
        } else if (wait.compareTo(shortest()) < 0 || wait.compareTo(longest()) > 0) {
            fail(context + "it waits " + text(wait) + ", but should wait " + range());
        } else if (wait.compareTo(left) > 0) {
            fail(context + "it waits " + text(wait) + ", but only " + text(left) + " of the budget is left");
        }
        return answer;
    }

    private String range() {
        return shortest().equals(longest()) ? text(longest()) : text(shortest()) + " to " + text(longest());
    }

    static String text(Duration time) {
        return Math.abs(time.toSeconds()) < 1_000 ? time.toMillis() + " ms" : time.toSeconds() + " s";
    }

    @Override
    public String toString() {
        return format(
                "%s with shouldRetry %s and %s, retriesMade %d, waited %s",
                kind.id(),
                shouldRetry,
                told == null ? "no Retry-After" : "Retry-After " + text(told),
                made,
                text(waited));
    }
}
