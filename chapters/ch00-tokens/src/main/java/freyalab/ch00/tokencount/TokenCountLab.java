package freyalab.ch00.tokencount;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.token.BpeTokenCounter;
import freyalab.token.TokenCounter;

public final class TokenCountLab {
    public static final Lab<TokenCounter> LAB = Lab.define("ch00/token-count", 1, TokenCounter.class)
            .title("Four characters a token undercounts Chinese")
            .symptoms("""
                    Requests in Chinese are refused as too long, although my own count says that they fit.
                    The provider bills far more tokens than I estimated.
                    Text that I shortened to fit a budget ends in half an emoji.
                    """)
            .keywords("""
                    tokenizer, tiktoken, token count does not match the usage, inaccurate, underestimate,
                    non-English, CJK
                    """)
            .takes(20, "String, and that an emoji is two chars")
            .task("""
                    Count tokens as the model does, with the vocabulary that the constructor is given.
                    The JTokkit library is on your class path: start at com.knuddels.jtokkit.Encodings.
                    Any text is ordinary text, even <|endoftext|>. Several threads may use one counter.
                    truncate returns a text that fits the budget as it is. Of a longer text it returns a start
                    that fits and uses the budget up. It never cuts a character (a code point) in half.
                    The text that you get holds only whole characters.
                    """)
            .naive(NaiveTokenCounter.class)
            .fails("chinese", "is 24 tokens in cl100k_base, but was counted as 5")
            .fails("any-text", "is 320 tokens")
            .fails("special-tokens", "was counted as 4")
            .fails("whole-characters", "half a character")
            .fails("fits-budget", "over the budget")
            .nearMiss(
                    NearMisses.WeightedWords.class,
                    "It weighs words and Han characters, but no weights are right for a hash, a number or code.",
                    "chinese",
                    "any-text",
                    "special-tokens")
            .nearMiss(
                    NearMisses.ThrowsOnSpecialTokens.class,
                    "It uses the tokenizer's default call, which throws when a user types a control token's name.",
                    "special-tokens")
            .nearMiss(
                    NearMisses.DecodesFirstTokens.class,
                    "It keeps the first tokens and decodes them, but a token can end inside a character.",
                    "whole-characters")
            .nearMiss(
                    NearMisses.OneVocabulary.class,
                    "It counts with one vocabulary for every model.",
                    "chinese",
                    "any-text",
                    "special-tokens",
                    "fits-budget")
            .nearMiss(
                    NearMisses.CutsWithDefaultCall.class,
                    "count is right, but truncate still uses a call that throws on a control token's name.",
                    "special-tokens",
                    "whole-characters",
                    "fits-budget")
            .nearMiss(
                    NearMisses.NeverZero.class,
                    "It counts at least one token, but the empty text has none.",
                    "english",
                    "any-text")
            .nearMiss(
                    NearMisses.SearchesFewCharacters.class,
                    "It assumes that no token is longer than 32 characters, but one token can hold 128 spaces.",
                    "fits-budget")
            .alternative(WholeTokensCounter.class)
            .fills((parts, version) -> parts.withTokenCounter(version.create(EncodingType.O200K_BASE)))
            .caughtBy(Invariant.VALID_REQUESTS)
            .reference(BpeTokenCounter.class);

    private TokenCountLab() {}
}
