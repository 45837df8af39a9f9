package freyalab.ch00.tokencount;

import static com.knuddels.jtokkit.api.EncodingType.CL100K_BASE;
import static com.knuddels.jtokkit.api.EncodingType.O200K_BASE;
import static com.knuddels.jtokkit.api.EncodingType.P50K_BASE;
import static com.knuddels.jtokkit.api.EncodingType.R50K_BASE;
import static freyalab.kit.text.Text.quote;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.fail;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.kit.contract.Choices;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.kit.race.Stress;
import freyalab.token.TokenCounter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.junit.jupiter.api.TestInstance;

/** A right counter may load its vocabulary in the constructor, which is slow. So all rules share the counters. */
@Contract
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class TokenCountContract {
    private static final String ENGLISH = "Hello, World! Welcome to the world of AI Agents.";
    private static final String CHINESE = "你好，世界！欢迎来到智能体的物理世界。";
    private static final List<String> WORDS = List.of(" tide", " strawberry", " responsibilities", " 2026", " don't");

    private final Version<TokenCounter> version;
    private final Map<EncodingType, CheckedCounter> counters = new EnumMap<>(EncodingType.class);

    TokenCountContract(Version<TokenCounter> version) {
        this.version = version;
    }

    @Rule(number = 1, id = "english", says = "Plain English is counted to within a quarter, and no text as 0.")
    void english(Random random) {
        CheckedCounter cl100k = counter(CL100K_BASE);
        cl100k.assertCounts("");
        for (String text : List.of(ENGLISH, ENGLISH + " It is a fine day for it.".repeat(1 + random.nextInt(3)))) {
            int real = cl100k.realCount(text);
            int counted = cl100k.counter().count(text);
            if (Math.abs(counted - real) > real / 4) {
                fail("%s is %d tokens, but was counted as %d", quote(text), real, counted);
            }
        }
    }

    @Rule(number = 2, id = "chinese", says = "Chinese is counted exactly, in the vocabulary that was asked for.")
    void chinese(Random random) {
        List<String> texts = List.of(CHINESE, CHINESE.substring(1 + random.nextInt(12)), "你好        世界");
        texts.forEach(counter(CL100K_BASE)::assertCounts);
        // This one is not kept, because three counters that each load every vocabulary would fill the memory.
        texts.forEach(create(random.nextBoolean() ? R50K_BASE : P50K_BASE)::assertCounts);
        texts.forEach(counter(O200K_BASE)::assertCounts);
    }

    @Rule(number = 3, id = "any-text", says = "Any text is counted exactly, also on several threads.")
    void anyText(Random random) {
        CheckedCounter cl100k = counter(CL100K_BASE);
        cl100k.assertCounts("0123456789abcdef".repeat(64));
        // These two have the same hash code, and different counts.
        List.of("AaAaAa", "BBBBBB").forEach(cl100k::assertCounts);
        List.of("", " ", "\n", "e\u0301").forEach(cl100k::assertCounts);
        forAllTexts(random, 60, Texts::ordinary, CheckedCounter::assertCounts);
        // This word is one token of 17 chars, so counting in slices of any round size cuts it and adds tokens.
        cl100k.assertCounts(" responsibilities".repeat(8_000 + random.nextInt(100)));
        cl100k.assertCounts(" .".repeat(33_000));
        Stress.assertSameResults("count", List.of("a", "a b", "a b c", "潮潮"), cl100k.counter()::count);
    }

    @Rule(number = 4, id = "special-tokens", says = "A user who types <|endoftext|> has typed ordinary text.")
    void specialTokens(Random random) {
        BiConsumer<CheckedCounter, String> check = (counter, text) -> {
            counter.assertCounts(text);
            counter.assertCutsWholeCharacters(text, 3);
            counter.assertUsesBudget(text, 1_000);
        };
        checkEach(counter(CL100K_BASE), check, Texts.SPECIAL_TOKENS.toArray(String[]::new));
        checkEach(counter(O200K_BASE), check, "<|endoftext|>", "Say <|endofprompt|> in 中文，谢谢你");
        forAllTexts(random, 10, Texts::withSpecialTokens, check);
    }

    @Rule(number = 5, id = "whole-characters", says = "A cut text is a start of the original, in whole characters.")
    void wholeCharacters(Random random) {
        BiConsumer<CheckedCounter, String> check = (counter, text) -> {
            for (int budget = counter.realCount(text); budget >= 0; budget--) {
                counter.assertCutsWholeCharacters(text, budget);
            }
        };
        checkEach(counter(CL100K_BASE), check, "Hi!🙂", "a🙂🌊𠮷🙂", CHINESE, "<|endoftext|>🙂");
        forAllTexts(random, 20, Texts::any, check);
        counter(CL100K_BASE).assertUsesBudget("Hi!🙂", 100);
    }

    @Rule(
            number = 6,
            id = "fits-budget",
            says = "A cut text fits its budget, and uses it. A text that fits stays whole.")
    void fitsBudget(Random random) {
        BiConsumer<CheckedCounter, String> check = (counter, text) -> {
            for (int budget = counter.realCount(text) + 1; budget >= 0; budget--) {
                counter.assertUsesBudget(text, budget);
            }
            counter.assertUsesBudget(text, Integer.MAX_VALUE);
        };
        CheckedCounter cl100k = counter(CL100K_BASE);
        checkEach(cl100k, check, CHINESE, ENGLISH, "", "strawberry", "<|endoftext|>", "a\uFFFD b\uFFFD🙂");
        // One token can hold 128 spaces or 64 dashes, so a small budget can keep a long start.
        checkEach(cl100k, check, (" ".repeat(60) + "x").repeat(2), " ".repeat(128));
        cl100k.assertUsesBudget(" ".repeat(800 + random.nextInt(100)), 5);
        counter(O200K_BASE).assertUsesBudget("Title\n" + "-".repeat(400 + random.nextInt(100)), 6);
        checkEach(counter(O200K_BASE), check, CHINESE, " strawberry don't");
        forAllTexts(random, 30, Texts::any, check);
        String longText = random.ints(560, 0, WORDS.size()).mapToObj(WORDS::get).collect(joining());
        cl100k.assertUsesBudget(longText, cl100k.realCount(longText) - 1 - random.nextInt(20));
        Stress.assertSameResults(
                "truncate",
                List.of("a b c d", "1, 2, 3", "潮汐潮"),
                text -> cl100k.counter().truncate(text, 3));
    }

    private static void checkEach(CheckedCounter counter, BiConsumer<CheckedCounter, String> check, String... texts) {
        for (String text : texts) {
            try {
                check.accept(counter, text);
            } catch (UnsupportedOperationException e) {
                throw new AssertionError(quote(text) + " made the tokenizer throw: " + e.getMessage(), e);
            }
        }
    }

    /** Each text goes to two counters, so that neither can answer with what the other has cached. */
    private void forAllTexts(
            Random random, int cases, Function<Choices, String> texts, BiConsumer<CheckedCounter, String> check) {
        List<CheckedCounter> both = List.of(counter(CL100K_BASE), counter(O200K_BASE));
        Property.forAll(
                random,
                cases,
                texts.andThen(Input::new),
                input -> both.forEach(counter -> check.accept(counter, input.text())));
    }

    private record Input(String text) {
        @Override
        public String toString() {
            return "the text " + quote(text);
        }
    }

    private CheckedCounter counter(EncodingType vocabulary) {
        return counters.computeIfAbsent(vocabulary, this::create);
    }

    private CheckedCounter create(EncodingType vocabulary) {
        return new CheckedCounter(version.create(vocabulary), vocabulary);
    }
}
