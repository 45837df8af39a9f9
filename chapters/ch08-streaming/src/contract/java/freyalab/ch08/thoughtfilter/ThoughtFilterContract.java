package freyalab.ch08.thoughtfilter;

import static freyalab.kit.text.Text.quote;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.Smallest;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Chunks;
import freyalab.kit.text.Text;
import freyalab.stream.ThoughtFilter;
import freyalab.stream.ThoughtFilter.Split;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

@Contract
record ThoughtFilterContract(Version<ThoughtFilter> filters, Random random) {
    private static final List<String> TAGS = List.of("thought", "think");
    private static final Pattern THOUGHT = Pattern.compile("<(thought|think)>(.*?)(</\\1>|\\z)", Pattern.DOTALL);

    private record Outcome(String answer, String thought, boolean unclosed) {}

    @Rule(number = 1, id = "whole-tags", says = "A thought that arrives in one chunk is kept from the answer.")
    void wholeTags() {
        for (String tag : TAGS) {
            String reply = word() + "<" + tag + ">" + word() + "</" + tag + ">" + word();
            assertGives(List.of(reply), false, meaningOf(reply));
        }
    }

    @Rule(number = 2, id = "split-tags", says = "A tag is still a tag when it is cut in pieces.")
    void splitTags() {
        assertGives(List.of("<thought>hm</th", "ought>Noon."), false, new Outcome("Noon.", "hm", false));
        for (String tag : TAGS) {
            String thought = "<" + tag + ">" + word() + "</" + tag + ">";
            assertEveryCut(thought + word() + thought + word());
        }
    }

    @Rule(number = 3, id = "less-than", says = "A '<' that starts no tag reaches the answer, at the very end too.")
    void lessThan() {
        for (String reply : List.of("1<2", "<", "<<", "a < b <c", "<thin ice>", word() + " <thou")) {
            assertEveryCut(reply);
        }
    }

    @Rule(number = 4, id = "no-delay", says = "Only what could still become a tag is held back.")
    void noDelay() {
        for (String chunk : List.of(word(), "a < b", "<b>", "<thx", word() + "<div")) {
            String shown = filters.create(false).accept(chunk).answer();
            assertThat(shown)
                    .withFailMessage("%s cannot become a tag, but only %s was shown", quote(chunk), quote(shown))
                    .isEqualTo(chunk);
        }
        String before = word();
        String shown = filters.create(false).accept(before + "<th").answer();
        assertThat(shown)
                .withFailMessage("of %s, only %s was shown", quote(before + "<th"), quote(shown))
                .startsWith(before);
    }

    @Rule(number = 5, id = "unclosed-thought", says = "A thought that never closes stays hidden, and is reported.")
    void unclosedThought() {
        assertEveryCut("<think>" + word());
        assertEveryCut(word() + "<thought>" + word());
        String cutShort = "<think>" + word() + "</th";
        String shown = filter(List.of(cutShort), false).answer();
        assertThat(shown)
                .withFailMessage("the reply %s is all thought, but the answer was %s", quote(cutShort), quote(shown))
                .isEmpty();
    }

    @Rule(number = 6, id = "starts-inside", says = "A reply can start inside a thought.")
    void startsInside() {
        for (String tag : TAGS) {
            var expected = new Outcome(word(), word(), false);
            String reply = expected.thought() + "</" + tag + ">" + expected.answer();
            failingChunks(reply, true, expected).ifPresent(chunks -> assertGives(chunks, true, expected));
        }
    }

    @Rule(
            number = 7,
            id = "any-mixture",
            says = "In any mixture of tags and text, only its own closing tag ends a thought.",
            stretch = true)
    void anyMixture() {
        assertEveryCut("<think>a</thought>b</think>c");
        assertEveryCut("<<think>a</thought>b<</think></think><");
        List<String> pieces =
                List.of("<think>", "</think>", "<thought>", "</thought>", "<", "</", "<th", ">", "a", "\n", "我", "🙂");
        for (int i = 0; i < 25; i++) {
            List<String> reply = Stream.generate(() -> pieces.get(random.nextInt(pieces.size())))
                    .limit(7)
                    .toList();
            if (failsSomewhere(reply)) {
                assertEveryCut(String.join("", Smallest.failing(reply, this::failsSomewhere)));
                fail("%s failed once and then passed: do two filters share state?", quote(String.join("", reply)));
            }
        }
    }

    @Rule(
            number = 8,
            id = "only-mentioned",
            says = "A tag in inline code or in a code block is shown, and a thought beside code stays hidden.",
            stretch = true)
    void onlyMentioned() {
        for (String tag : TAGS) {
            String opening = "<" + tag + ">";
            String closing = "</" + tag + ">";
            String secret = word();
            for (String before : List.of(
                    "Open with `" + opening + "` and close with `" + closing + "`. ",
                    "```\n" + opening + word() + closing + "\n```\n",
                    "Run `" + word() + "` ",
                    "A stray ` mark ")) {
                assertEveryCut(before, new Outcome(before, "", false));
                assertEveryCut(
                        before + opening + secret + closing + "Done.", new Outcome(before + "Done.", secret, false));
            }
        }
    }

    private boolean failsSomewhere(List<String> pieces) {
        String reply = String.join("", pieces);
        return failingChunks(reply, false, meaningOf(reply)).isPresent();
    }

    private void assertEveryCut(String reply) {
        assertEveryCut(reply, meaningOf(reply));
    }

    private void assertEveryCut(String reply, Outcome expected) {
        failingChunks(reply, false, expected).ifPresent(chunks -> assertGives(chunks, false, expected));
    }

    private Optional<List<String>> failingChunks(String reply, boolean startsInside, Outcome expected) {
        return Smallest.failingCuts(
                        reply.codePointCount(0, reply.length()),
                        new Random(reply.hashCode()),
                        cuts -> !filter(Chunks.of(reply, cuts), startsInside).equals(expected))
                .map(cuts -> Chunks.of(reply, cuts));
    }

    private void assertGives(List<String> chunks, boolean startsInside, Outcome expected) {
        Outcome got = filter(chunks, startsInside);
        String input =
                "chunks " + String.join(" + ", chunks.stream().map(Text::quote).toList());
        if (got.unclosed() != expected.unclosed() && got.answer().equals(expected.answer())) {
            fail("%s: insideThought() was %s at the end", input, got.unclosed());
        }
        if (!got.answer().equals(expected.answer())) {
            fail("%s: the answer was %s, not %s", input, quote(got.answer()), quote(expected.answer()));
        }
        if (!got.thought().equals(expected.thought())) {
            fail("%s: the thought was %s, not %s", input, quote(got.thought()), quote(expected.thought()));
        }
    }

    private Outcome filter(List<String> chunks, boolean startsInside) {
        ThoughtFilter filter = filters.create(startsInside);
        var answer = new StringBuilder();
        var thought = new StringBuilder();
        for (int i = 0; i <= chunks.size(); i++) {
            Split split = i < chunks.size() ? filter.accept(chunks.get(i)) : filter.finish();
            answer.append(split.answer());
            thought.append(split.thought());
        }
        return new Outcome(answer.toString(), thought.toString(), filter.insideThought());
    }

    /** For a whole reply with no code in it, a regular expression is all it takes. */
    private static Outcome meaningOf(String reply) {
        var thought = new StringBuilder();
        boolean unclosed = false;
        for (Matcher match = THOUGHT.matcher(reply); match.find(); ) {
            thought.append(match.group(2));
            unclosed = match.group(3).isEmpty();
        }
        return new Outcome(THOUGHT.matcher(reply).replaceAll(""), thought.toString(), unclosed);
    }

    private String word() {
        List<String> words = List.of("tide", "noon", "plan", "潮", "🌊");
        return words.get(random.nextInt(words.size())) + random.nextInt(100);
    }
}
