package freyalab.ch01.retrybackoff;

import static freyalab.kit.text.Text.format;
import static org.junit.jupiter.api.Assertions.fail;

import freyalab.ch01.retrybackoff.Retry.Limits;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.provider.ErrorKind;
import freyalab.proxy.Backoff;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

@Contract
record RetryBackoffContract(Version<Backoff> backoffs, Random random) {
    private static final int CLIENTS = 200;

    @Rule(number = 1, id = "gives-up", says = "It retries only what may be retried, and only as often as allowed.")
    void givesUp() {
        for (int retries : List.of(0, 1, 2 + random.nextInt(5))) {
            var limits = new Limits(retries, Limits.WIDE.budget());
            check(limits, Retry.after(0), Retry.after(retries), Retry.after(retries + 1));
            check(limits, Retry.after(retries).toldTo(Duration.ofMillis(500)));
        }
        check(
                Limits.WIDE,
                new Retry(ErrorKind.AUTH, false, null, 0, Duration.ZERO),
                new Retry(ErrorKind.UNAVAILABLE, false, null, 0, Duration.ZERO),
                new Retry(ErrorKind.QUOTA, false, Duration.ofSeconds(1), 0, Duration.ZERO));
    }

    @Rule(number = 2, id = "doubles", says = "The longest wait doubles from 500 ms, and a wait is at least half of it.")
    void doubles() {
        Backoff shared = create(Limits.WIDE);
        for (int made : List.of(0, 1, 2, 3, 4, 0, 3, 1, 4, 2, 0)) {
            Retry.after(made).check(shared, Limits.WIDE);
        }
    }

    @Rule(number = 3, id = "jitter", says = "Clients that failed together spread evenly over the range of the wait.")
    void jitter() {
        Backoff shared = create(Limits.WIDE);
        for (int made : List.of(0, 1 + random.nextInt(3), 5 + random.nextInt(10))) {
            assertSpread("clients", Retry.after(made), () -> create(Limits.WIDE));
            assertSpread("sessions of one client", Retry.after(made), () -> shared);
        }
    }

    @Rule(number = 4, id = "capped", says = "After any number of retries, the wait is between 4 s and 8 s.")
    void capped() {
        Stream.concat(Stream.of(5, 6, 10), Retry.HIGH.stream()).forEach(made -> check(Limits.WIDE, Retry.after(made)));
    }

    @Rule(number = 5, id = "as-told", says = "A wait that the server names is kept exactly, unless it is negative.")
    void asTold() {
        for (long millis : List.of(2_000L, 9_000L + random.nextInt(50_000), 1L + random.nextInt(200), 0L, -1_000L)) {
            check(Limits.WIDE, Retry.after(random.nextInt(3)).toldTo(Duration.ofMillis(millis)));
        }
    }

    @Rule(number = 6, id = "budget", says = "It gives up if the wait does not fit into what is left of the budget.")
    void budget() {
        Duration budget = Duration.ofSeconds(20 + random.nextInt(40));
        Retry told = Retry.after(0).toldTo(Duration.ofSeconds(5));
        check(
                new Limits(10, budget),
                Retry.after(0).toldTo(Duration.ofHours(1)),
                told.having(budget.minusSeconds(5)),
                told.having(budget.minusMillis(4_999)),
                Retry.after(0).having(budget.minusMillis(500)),
                Retry.after(0).having(budget.minusMillis(249)),
                Retry.after(4).having(budget.minusSeconds(3)),
                told.toldTo(Duration.ofSeconds(Long.MAX_VALUE)).having(Duration.ofSeconds(1)));
    }

    private record Scenario(Limits limits, int seed, List<Retry> retries) {}

    @Rule(
            number = 7,
            id = "any-failure",
            says = "Any failures, in any order and under any limits, get the right waits.")
    void anyFailure() {
        Property.forAll(
                random,
                150,
                choices -> {
                    Limits limits = Limits.generate(choices);
                    int seed = choices.between(0, 1_000_000);
                    return new Scenario(limits, seed, choices.list(1, 8, () -> Retry.generate(choices, limits)));
                },
                scenario -> {
                    Backoff backoff = create(scenario.limits(), scenario.seed());
                    scenario.retries().forEach(retry -> retry.check(backoff, scenario.limits()));
                });
    }

    /** Each quarter of the range expects 50 of the 200 waits. Chance gives under 15 or over 90 almost never. */
    private void assertSpread(String who, Retry retry, Supplier<Backoff> client) {
        int[] quarters = new int[4];
        long from = retry.shortest().toNanos();
        for (int i = 0; i < CLIENTS; i++) {
            Optional<Duration> wait = retry.ask(client.get());
            long nanos = wait.orElseGet(() -> fail(retry + ": it gave up")).toNanos();
            quarters[(int) Math.max(0, Math.min(3, 4.0 * (nanos - from) / from))]++;
        }
        for (int count : quarters) {
            if (count < 15 || count > 90) {
                fail(format(
                        "%d %s failed together, with retriesMade %d. Their waits should spread from %s to %s, but the"
                                + " quarters of that range got %s",
                        CLIENTS,
                        who,
                        retry.made(),
                        Retry.text(retry.shortest()),
                        Retry.text(retry.longest()),
                        Arrays.toString(quarters)));
            }
        }
    }

    private void check(Limits limits, Retry... retries) {
        for (Retry retry : retries) {
            retry.check(create(limits), limits);
        }
    }

    private Backoff create(Limits limits) {
        return create(limits, random.nextLong());
    }

    private Backoff create(Limits limits, long seed) {
        return backoffs.create(limits.retries(), limits.budget(), new Random(seed));
    }
}
