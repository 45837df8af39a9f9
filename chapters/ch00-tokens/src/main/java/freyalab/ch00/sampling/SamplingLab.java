package freyalab.ch00.sampling;

import freyalab.kit.lab.Lab;

public final class SamplingLab {
    public static final Lab<Sampler> LAB = Lab.define("ch00/sampling", 2, Sampler.class)
            .title("Temperature 0 turns every probability into NaN")
            .symptoms("""
                    At temperature 0 the model writes the same word again and again.
                    The probabilities of the next token are all NaN, and nothing throws.
                    Setting top-k or top-p changes nothing, and unlikely words still appear.
                    """)
            .keywords("""
                    repeats, repetition, nonsense, gibberish, softmax, logits, Infinity, division by zero,
                    greedy, top_p
                    """)
            .takes(30, "arrays, sorting, Math.exp")
            .task("""
                    Turn logits into chances that add up to 1, under the settings of a freyalab.token.Sampling.
                    Temperature 0 takes the likeliest token, and no logit is too large or too small.
                    Then apply top-k (0 is off), and top-p (1 is off) to what top-k has left.
                    Equal logits may be ranked in any fixed order, but top-k never keeps more than k tokens.
                    next draws by those chances, with the generator that the constructor is given. It never
                    draws a token whose chance is 0, even when the random number is 0 or just below 1.
                    Leave the caller's logits as they are.
                    Stretch: before all that, take the penalties from the logits of tokens already written.
                    """)
            .naive(NaiveSampler.class)
            .fails("zero-temperature", "NaN")
            .fails("extreme-logits", "NaN")
            .fails("top-k", "top-k 2")
            .fails("top-p", "top-p 0.9")
            .fails("any-settings", "but got")
            .fails("no-chance", "which has no chance")
            .fails("penalties", "presence")
            .nearMiss(
                    NearMisses.ClampedExponent.class,
                    "It caps the exponent. The NaN is gone, but all large logits are now equally likely.",
                    "extreme-logits",
                    "any-settings")
            .nearMiss(
                    NearMisses.NoRenormalising.class,
                    "It sets the tokens outside the top k to 0, and does not share their probability among the rest.",
                    "top-k",
                    "any-settings",
                    "penalties")
            .nearMiss(
                    NearMisses.DropsCrossingToken.class,
                    "It stops before the token that crosses p, so what it keeps holds less than p.",
                    "top-p",
                    "any-settings",
                    "penalties")
            .nearMiss(
                    NearMisses.RanksAsFloats.class,
                    "It sorts by floats, so two close logits tie, and the less likely token can be the one that stays.",
                    "any-settings")
            .nearMiss(
                    NearMisses.CappedTemperature.class,
                    "It limits the temperature to 1, but a higher one is allowed, and flattens the chances.",
                    "softmax",
                    "extreme-logits",
                    "any-settings",
                    "penalties")
            .nearMiss(
                    NearMisses.OwnGenerator.class,
                    "It draws with a generator of its own, so the caller's seed has no effect.",
                    "seeded-draws")
            .nearMiss(
                    NearMisses.FallsBackToLastToken.class,
                    "When rounding makes the draw find no token, it takes the last one, even if that was removed.",
                    "no-chance")
            .alternative(QueueSampler.class)
            .reference(SoftmaxSampler.class);

    private SamplingLab() {}
}
