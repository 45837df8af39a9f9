package freyalab.ch01.retrybackoff;

import freyalab.Parts;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.proxy.Backoff;
import freyalab.proxy.RetryPolicy;

public final class RetryBackoffLab {
    public static final Lab<Backoff> LAB = Lab.define("ch01/retry-backoff", 5, Backoff.class)
            .title("A thousand clients return in step")
            .symptoms("""
                    After a short outage, traffic comes back in regular spikes that knock the server over again.
                    All clients retry at the same instant, and the server is idle between the waves.
                    A worker sleeps for an hour because a Retry-After header told it to.
                    """)
            .keywords("thundering herd, exponential backoff, jitter, fixed delay, retry budget")
            .takes(15, "Duration and Optional")
            .task("""
                    Return the wait before the next try, or nothing to give up. All sessions share one instance.
                    Give up if failure.shouldRetry() is false, or if retriesMade has reached retries.
                    If the failure has a retryAfter(), the wait is exactly that. Treat a negative one as none.
                    Otherwise the longest wait is 500 ms when retriesMade is 0, and doubles with each retry, up to 8 s.
                    Draw the wait evenly between half of that and all of it, from the constructor's random.
                    Give up if waited and the wait together would be more than budget. Never shorten a wait to make it fit.
                    retriesMade may be any int from 0 up, and a server may name any Duration, however long.
                    """)
            .naive(NaiveBackoff.class)
            .fails("doubles", "but should wait")
            .fails("jitter", "should spread")
            .fails("capped", "but should wait 4000 ms to 8000 ms")
            .fails("as-told", "but should wait 2000 ms")
            .fails("budget", "but should give up")
            .fails("any-failure", "it waits 500 ms")
            .nearMiss(
                    NearMisses.NoJitter.class,
                    "The pause doubles, but it is the same for everyone, so the clients still come back together.",
                    "jitter")
            .nearMiss(
                    NearMisses.CapsAfterJitter.class,
                    "It applies the limit after the jitter, so in a long outage every client waits exactly 8 s.",
                    "jitter")
            .nearMiss(
                    NearMisses.SameSeed.class,
                    "Every client draws the same random numbers, so they all come back together.",
                    "jitter")
            .nearMiss(
                    NearMisses.Overflows.class,
                    "The doubling overflows before the limit is applied, so a late retry does not wait at all.",
                    "capped",
                    "any-failure")
            .nearMiss(
                    NearMisses.CapsRetryAfter.class,
                    "It limits the server's wait to 8 s too, so it asks too soon and is refused again.",
                    "as-told",
                    "budget",
                    "any-failure")
            .nearMiss(
                    NearMisses.WaitsAnHour.class,
                    "It obeys any Retry-After, so the user waits for an hour while another model could answer.",
                    "budget",
                    "any-failure")
            .nearMiss(
                    NearMisses.CutsToTheBudget.class,
                    "It shortens a wait to fit the budget, so the user waits for a retry that comes too soon.",
                    "budget",
                    "any-failure")
            .nearMiss(
                    NearMisses.GoesByTheKind.class,
                    "It goes by the failure's kind, so it retries although the server said not to.",
                    "gives-up",
                    "any-failure")
            .nearMiss(
                    NearMisses.AddsToWaited.class,
                    "It adds before it compares with the budget, so it throws when a server names a huge wait.",
                    "budget",
                    "any-failure")
            .alternative(TableBackoff.class)
            .fills((parts, version) -> parts.wire(
                    Backoff.SLOT,
                    wiring -> version.create(wiring.retries(), RetryPolicy.DEFAULT_BUDGET, wiring.get(Parts.RANDOM))))
            .caughtBy(Invariant.RETRIES_WAIT)
            .reference(RetryPolicy.class);

    private RetryBackoffLab() {}
}
