package freyalab.ch01.fallbackchain;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.HealthAwareChain;

public final class FallbackChainLab {
    public static final Lab<FallbackChain> LAB = Lab.define("ch01/fallback-chain", 3, FallbackChain.class)
            .title("Every call waits for the dead model")
            .symptoms("""
                    While the primary model is down, every call hangs until a timeout before the backup answers.
                    After a switch to another model, the start of the answer appears twice, as in "HelHello".
                    When all models fail, the error names only one of them.
                    """)
            .keywords("""
                    failover, outage, slow, timed out, circuit breaker, cooldown, 503 Service Unavailable,
                    duplicate text
                    """)
            .takes(30, "maps, exceptions, and the error kinds of error-triage")
            .task("""
                    Ask the healthy models first, then those that are cooling, then those that are out, each group in
                    the given order. A model cools for 5 minutes after RATE_LIMIT, UNAVAILABLE, TIMEOUT or TRUNCATED,
                    and is out for 30 after AUTH or QUOTA. The latest of these failures counts, even one after text.
                    A model that answers, or whose configuration changes, is healthy again. Nothing else changes health.
                    BAD_REQUEST moves on. OVERFLOW, BLOCKED, PROTOCOL, an abort, and any failure after text was shown
                    go to the caller at once, as the same exception. Text and thoughts reach the listener as they come.
                    If all models fail, throw a ModelException with the kind of one of the failures, and with each
                    model.key() and its failure's message in the text. A single failure may be thrown as it is.
                    All sessions share one chain, from many threads, and no call may wait for another's model.
                    Stretch: let order and health say what a call would do, and build that error as the lesson says.
                    """)
            .naive(NaiveFallbackChain.class)
            .fails("dead-goes-last", "], not [b")
            .fails("primary-returns", "], not [b")
            .fails("fatal-is-out", "], not [b")
            .fails("no-text-twice", "HelHello")
            .fails("not-the-models-fault", "overflow")
            .fails("lists-every-attempt", "does not name")
            .fails("last-resort", "], not [b")
            .fails("out-ends", "], not [b")
            .fails("any-outage", "a call")
            .fails("many-sessions", "it asked")
            .fails("tells-its-health", "HEALTHY")
            .fails("telling-error", "a call")
            .nearMiss(
                    NearMisses.OutForEver.class,
                    "It never asks a model that is out, so one refusal takes the only model away until a restart.",
                    "last-resort",
                    "out-ends",
                    "any-outage",
                    "many-sessions",
                    "tells-its-health",
                    "telling-error")
            .nearMiss(
                    NearMisses.LastSuccessFirst.class,
                    "The latest success sorts first, so a fallback that works keeps the primary out for ever.",
                    "primary-returns",
                    "fatal-is-out",
                    "not-the-models-fault",
                    "out-ends",
                    "any-outage",
                    "many-sessions",
                    "tells-its-health",
                    "telling-error")
            .nearMiss(
                    NearMisses.FailsOverAfterText.class,
                    "It asks the next model after text was shown, and the user reads HelHello.",
                    "no-text-twice",
                    "any-outage",
                    "many-sessions",
                    "tells-its-health")
            .nearMiss(
                    NearMisses.AbortIsFailure.class,
                    "It treats the user's abort as a failure, so one Ctrl-C marks every model as down.",
                    "abort",
                    "any-outage",
                    "tells-its-health")
            .nearMiss(
                    NearMisses.CoolsOnlyIfRetried.class,
                    "It goes by shouldRetry() and not by the kind, so a dead model that wants no retry stays first.",
                    "any-outage",
                    "tells-its-health")
            .nearMiss(
                    NearMisses.OneAtATime.class,
                    "It holds a lock while a model answers, so all sessions queue behind the slowest.",
                    "no-queue")
            .nearMiss(
                    NearMisses.SharedWatch.class,
                    "It keeps the TextWatch in a field, so one session's text decides whether another falls back.",
                    "many-sessions")
            .nearMiss(
                    NearMisses.AsksOnlyTheBest.class,
                    "It asks only the healthiest model, so a call can fail although a fallback works.",
                    "falls-back",
                    "dead-goes-last",
                    "primary-returns",
                    "fatal-is-out",
                    "no-text-twice",
                    "not-the-models-fault",
                    "lists-every-attempt",
                    "last-resort",
                    "out-ends",
                    "any-outage",
                    "many-sessions",
                    "tells-its-health",
                    "telling-error")
            .alternative(BestFirstChain.class)
            .fills((parts, version) -> parts.withFallbackChain(version::create))
            .caughtBy(Invariant.NO_TEXT_TWICE)
            .reference(HealthAwareChain.class);

    private FallbackChainLab() {}
}
