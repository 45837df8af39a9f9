package freyalab.ch08.thoughtfilter;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.stream.TagThoughtFilter;
import freyalab.stream.ThoughtFilter;

public final class ThoughtFilterLab {
    public static final Lab<ThoughtFilter> LAB = Lab.define("ch08/thought-filter", 3, ThoughtFilter.class)
            .title("A split closing tag hides the answer")
            .takes(25, "String and StringBuilder")
            .task("""
                    Split a streamed reply into its answer and its thoughts, wherever the chunks are cut.
                    Thoughts stand in <thought>...</thought> or <think>...</think>.
                    Hold text back only while it could still become a tag, and lose none of it.
                    Stretch: only its own closing tag ends a thought. Show a tag that stands in `inline code` or in a
                    code block. A backtick with no partner on its line starts no code.
                    """)
            .naive(NaiveThoughtFilter.class)
            .fails("split-tags", "the answer was")
            .fails("unclosed-thought", "think>")
            .fails("starts-inside", "the answer was \"\"")
            .fails("any-mixture", "the answer was")
            .fails("only-mentioned", "the answer was")
            .nearMiss(
                    NearMisses.FixedWindow.class,
                    "It buffers a fixed stretch after each '<', so text that is no tag is late or lost.",
                    "less-than",
                    "no-delay",
                    "any-mixture",
                    "only-mentioned")
            .nearMiss(
                    NearMisses.WholeReply.class,
                    "It waits for the whole reply. The text is right, but nothing streams any more.",
                    "no-delay")
            .nearMiss(
                    NearMisses.NeverFlushes.class,
                    "It holds back a possible tag, but forgets it when the reply ends there.",
                    "less-than",
                    "any-mixture",
                    "only-mentioned")
            .fills((parts, version) -> parts.withThoughtFilter(version::create))
            .caughtBy(Invariant.NO_THOUGHT_LEAKS)
            .reference(TagThoughtFilter.class);

    private ThoughtFilterLab() {}
}
