package freyalab.ch08.thoughtfilter;

import static freyalab.ch08.wire.Shown.text;
import static org.assertj.core.api.Assertions.fail;

import freyalab.ch08.wire.SmallStack;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.contract.Smallest;
import freyalab.kit.lab.Version;
import freyalab.kit.text.Chunks;
import freyalab.stream.ThoughtFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

@Contract
record ThoughtFilterContract(Version<ThoughtFilter> filters, Random random) {
    private static final List<String> TAGS = List.of("thought", "think");

    /** Real thoughts that a filter could take for a tag in code or in quotation marks. */
    private static final List<String> BESIDE_MARKS = List.of(
            "a ` b <think>WORD</think>\n`c`",
            "a `\n<think>WORD`</think>c",
            "`a` <think>WORD</think>`c`",
            "```\na\n```\n<think>WORD</think>c",
            "<think>`</think><think>WORD</think>c",
            "\"a\"<think>\"WORD 潮\"</think>\"c\"",
            "<think>tags WORD</think>c");

    @Rule(number = 1, id = "whole-tags", says = "A thought that arrives in one chunk is kept from the answer.")
    void wholeTags() {
        for (String tag : TAGS) {
            String reply = word() + "<" + tag + ">" + word() + "</" + tag + ">" + word();
            assertGives(new CutReply(List.of(reply), false));
        }
    }

    @Rule(number = 2, id = "split-tags", says = "A tag is still a tag when it is cut in pieces.")
    void splitTags() {
        assertGives(new CutReply(List.of("<thought>hm</th", "ought>Noon."), false));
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
        assertEveryCut("a <<think>" + word() + "<</think>b");
    }

    @Rule(number = 4, id = "no-delay", says = "Only what could still become a tag is held back.")
    void noDelay() {
        for (String chunk : List.of(word(), "a < b", "<b>", "<thx", word() + "<div", word() + "<th", "a `b")) {
            var start = new CutReply(List.of(chunk), false);
            assertUpToDate(start, stepsOf(start).get(0));
        }
        Property.forAll(random, 120, CutReply::generate, this::assertNoDelay);
    }

    @Rule(number = 5, id = "unclosed-thought", says = "A thought that never closes stays hidden, and is reported.")
    void unclosedThought() {
        assertEveryCut("<think>" + word());
        assertEveryCut(word() + "<thought>" + word());
        assertEveryCut("<think>" + word() + "</th");
    }

    @Rule(number = 6, id = "starts-inside", says = "A reply can start inside a thought.")
    void startsInside() {
        for (String tag : TAGS) {
            String reply = word() + "</" + tag + ">" + word();
            assertEveryCut(reply, true, Outcome.of(reply, true));
        }
    }

    @Rule(
            number = 7,
            id = "any-mixture",
            says = "In any mixture of tags and text, only its own closing tag ends a thought.")
    void anyMixture() {
        assertEveryCut("<<think>a</thought>b<</think></think><");
        String twoThoughts = "a</think>b<think>c</thought>d</think>e";
        assertEveryCut(twoThoughts, true, Outcome.of(twoThoughts, true));
        BESIDE_MARKS.forEach(reply -> assertEveryCut(reply.replace("WORD", word())));
        Property.forAll(random, 150, CutReply::generate, this::assertGives);
        String longText = word() + "o".repeat(70_000);
        assertGives(new CutReply(List.of(longText + "<think>" + longText + "</th", "ink>" + longText), false));
        var manyThoughts = new CutReply(List.of("<think>a</think><".repeat(2_500)), false);
        SmallStack.run("one chunk with 2,500 thoughts", () -> assertGives(manyThoughts));
    }

    @Rule(
            number = 8,
            id = "only-mentioned",
            says = "A tag in inline code or in a code block is shown, and a thought beside code stays hidden.",
            stretch = true)
    void onlyMentioned() {
        for (String tag : TAGS) {
            String reply = "Open with `<" + tag + ">` and close with `</" + tag + ">`";
            assertEveryCut(reply, false, new Outcome(reply, "", false));
        }
        Property.forAll(random, 120, ReplyWithCode::generate, input -> assertGives(input.reply(), input.expected()));
    }

    private void assertEveryCut(String reply) {
        assertEveryCut(reply, false, Outcome.of(reply, false));
    }

    private void assertEveryCut(String text, boolean startsInside, Outcome expected) {
        Function<List<Integer>, CutReply> cut = cuts -> new CutReply(Chunks.of(text, cuts), startsInside);
        int length = text.codePointCount(0, text.length());
        Smallest.failingCuts(length, random, cuts -> !outcomeOf(cut.apply(cuts)).equals(expected))
                .ifPresent(cuts -> {
                    assertGives(cut.apply(cuts), expected);
                    fail("%s failed once and then passed: do two filters share state?", cut.apply(cuts));
                });
    }

    private void assertGives(CutReply reply) {
        assertGives(reply, Outcome.of(reply.text(), reply.startsInside()));
    }

    private void assertGives(CutReply reply, Outcome expected) {
        Outcome got = outcomeOf(reply);
        if (!got.answer().equals(expected.answer())) {
            fail("%s: the answer was %s, not %s", reply, text(got.answer()), text(expected.answer()));
        }
        if (!got.thought().equals(expected.thought())) {
            fail("%s: the thought was %s, not %s", reply, text(got.thought()), text(expected.thought()));
        }
        if (got.inside() != expected.inside()) {
            fail("%s: insideThought() was %s after finish()", reply, got.inside());
        }
    }

    /** Skips a reply that ends wrong, because the other rules explain that fault better. */
    private void assertNoDelay(CutReply reply) {
        List<Outcome> steps = stepsOf(reply);
        if (!steps.get(steps.size() - 1).equals(Outcome.of(reply.text(), reply.startsInside()))) {
            return;
        }
        for (int count = 1; count < steps.size(); count++) {
            assertUpToDate(reply.first(count), steps.get(count - 1));
        }
    }

    private static void assertUpToDate(CutReply start, Outcome got) {
        Outcome due = Outcome.certainAfter(start.text(), start.startsInside());
        String message = "after %s: the %s so far was %s, but %s was already certain";
        if (!got.answer().startsWith(due.answer())) {
            fail(message, start, "answer", text(got.answer()), text(due.answer()));
        }
        if (Outcome.endsWithOpeningTag(start.text())) {
            return;
        }
        if (!got.thought().startsWith(due.thought())) {
            fail(message, start, "thought", text(got.thought()), text(due.thought()));
        }
        if (got.inside() != due.inside()) {
            fail("after %s: insideThought() was %s", start, got.inside());
        }
    }

    private Outcome outcomeOf(CutReply reply) {
        return stepsOf(reply).get(reply.chunks().size());
    }

    /** The outcome after each chunk, and then after {@code finish()}. */
    private List<Outcome> stepsOf(CutReply reply) {
        ThoughtFilter filter = filters.create(reply.startsInside());
        ThoughtFilter other = reply.filters() > 1 ? filters.create(reply.startsInside()) : null;
        var steps = new ArrayList<Outcome>();
        var soFar = new Outcome("", "", false);
        for (String chunk : reply.chunks()) {
            if (other != null) {
                other.accept(chunk);
            }
            soFar = soFar.plus(filter.accept(chunk), filter.insideThought());
            steps.add(soFar);
        }
        steps.add(soFar.plus(filter.finish(), filter.insideThought()));
        return steps;
    }

    private String word() {
        List<String> words = List.of("tide", "noon", "plan", "潮", "🌊");
        return words.get(random.nextInt(words.size())) + random.nextInt(100);
    }
}
