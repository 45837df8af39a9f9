package freyalab.ch01.fallbackchain;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.proxy.FallbackChain;
import freyalab.proxy.HealthAwareChain;

public final class FallbackChainLab {
    public static final Lab<FallbackChain> LAB = Lab.define("ch01/fallback-chain", 3, FallbackChain.class)
            .title("Every call waits for the dead model")
            .takes(30, "maps, exceptions, and the error kinds of error-triage")
            .task("""
                    Remember how each model fared. After RATE_LIMIT, UNAVAILABLE, TIMEOUT or TRUNCATED it goes to the
                    back for 5 minutes. After AUTH or QUOTA it is out: at the very back, asked only if no other answers.
                    A model that answers, or whose configuration changes, is healthy again.
                    BAD_REQUEST moves on and blames nobody. OVERFLOW, BLOCKED and PROTOCOL go straight to the caller,
                    as does any failure after text was shown. If all models fail, throw a ModelException with the kind
                    of one of the failures, and with each model.key() and its failure's message in the text.
                    Stretch: let order and health say what a call would do, make no call wait for another, and give a
                    model that is out its own place back after 30 minutes.
                    """)
            .naive(NaiveFallbackChain.class)
            .fails("dead-goes-last", "asked [a:large, b:large], not [b:large]")
            .fails("primary-returns", "asked [a:large, b:large], not [b:large]")
            .fails("fatal-is-out", "asked [a:large, b:large], not [b:large]")
            .fails("no-text-twice", "HelHello")
            .fails("not-the-models-fault", "overflow")
            .fails("lists-every-attempt", "does not name")
            .fails("last-resort", "not [b:large, a:small, a:large]")
            .fails("tells-its-health", "HEALTHY")
            .fails("out-ends", "asked [a:large, b:large], not [b:large]")
            .nearMiss(
                    NearMisses.OutForEver.class,
                    "It never asks a model that is out, so one refusal takes the only model away until a restart.",
                    "last-resort",
                    "tells-its-health",
                    "out-ends")
            .nearMiss(
                    NearMisses.LastSuccessFirst.class,
                    "The latest success sorts first, so a fallback that works keeps the primary out for ever.",
                    "primary-returns",
                    "fatal-is-out",
                    "not-the-models-fault",
                    "out-ends")
            .nearMiss(
                    NearMisses.FailsOverAfterText.class,
                    "It asks the next model after text was shown, and the user reads HelHello.",
                    "no-text-twice")
            .nearMiss(
                    NearMisses.AbortIsFailure.class,
                    "It treats the user's abort as a failure, so one Ctrl-C marks every model as down.",
                    "abort")
            .nearMiss(
                    NearMisses.OneAtATime.class,
                    "It holds a lock while a model answers, so all sessions queue behind the slowest.",
                    "no-queue")
            .fills((parts, version) -> parts.withFallbackChain(version::create))
            .caughtBy(Invariant.NO_TEXT_TWICE)
            .reference(HealthAwareChain.class);

    private FallbackChainLab() {}
}
