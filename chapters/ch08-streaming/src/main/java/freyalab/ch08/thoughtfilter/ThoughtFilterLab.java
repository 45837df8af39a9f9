package freyalab.ch08.thoughtfilter;

import freyalab.kit.lab.Invariant;
import freyalab.kit.lab.Lab;
import freyalab.stream.TagThoughtFilter;
import freyalab.stream.ThoughtFilter;

public final class ThoughtFilterLab {
    public static final Lab<ThoughtFilter> LAB = Lab.define("ch08/thought-filter", 3, ThoughtFilter.class)
            .title("A split closing tag hides the answer")
            .symptoms("""
                    Now and then a user gets an empty answer, although the bill shows that a whole one was written.
                    The model's reasoning, or a piece of a "<think>" or "</thought>" tag, shows up in the answer.
                    """)
            .keywords("blank reply, no content, strip thinking tags, chain of thought leaks, DeepSeek R1, Qwen")
            .takes(25, "String and StringBuilder")
            .task("""
                    Split a streamed reply into its answer and its thoughts, wherever the chunks are cut.
                    Thoughts stand in <thought>...</thought> or <think>...</think>.
                    Only its own closing tag ends a thought. Any other tag, inside a thought or outside, is text.
                    Hold text back only while it could still become one of these four tags, and lose none of it.
                    A thought that never closes stays a thought, and insideThought() stays true.
                    If the reply starts inside a thought, either closing tag ends that thought.
                    Stretch: show a tag that stands in `inline code` or in a code block, as the lesson describes.
                    The lesson also lists the other mentions of a tag that you may show, but need not.
                    """)
            .naive(NaiveThoughtFilter.class)
            .fails("split-tags", "the answer was")
            .fails("less-than", "the answer was")
            .fails("unclosed-thought", "think>")
            .fails("starts-inside", "the answer was \"\"")
            .fails("any-mixture", "the answer was")
            .fails("only-mentioned", "the answer was")
            .nearMiss(
                    NearMisses.FixedWindow.class,
                    "It buffers a fixed stretch after each '<', so text that is no tag is late or lost.",
                    "less-than",
                    "no-delay",
                    "unclosed-thought",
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
                    "unclosed-thought",
                    "any-mixture",
                    "only-mentioned")
            .nearMiss(
                    NearMisses.ReleasesTheNextTag.class,
                    "When held text is no tag, it releases a new '<' with it, and so misses the tag there.",
                    "less-than",
                    "any-mixture")
            .nearMiss(
                    NearMisses.DropsTheThought.class,
                    "It hides the thought, but does not return it. The developer needs it in Split.thought.",
                    "whole-tags",
                    "split-tags",
                    "less-than",
                    "unclosed-thought",
                    "starts-inside",
                    "any-mixture",
                    "only-mentioned")
            .alternative(SearchingFilter.class)
            .fills((parts, version) -> parts.withThoughtFilter(version::create))
            .caughtBy(Invariant.NO_THOUGHT_LEAKS)
            .reference(TagThoughtFilter.class);

    private ThoughtFilterLab() {}
}
