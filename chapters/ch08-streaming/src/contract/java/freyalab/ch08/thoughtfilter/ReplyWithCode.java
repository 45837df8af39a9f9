package freyalab.ch08.thoughtfilter;

import static java.util.stream.Collectors.joining;

import freyalab.ch08.wire.Cutter;
import freyalab.kit.contract.Choices;
import freyalab.kit.text.Chunks;
import java.util.List;

/** A reply made of parts whose side is known, so it needs no model of Markdown. */
record ReplyWithCode(CutReply reply, Outcome expected) {
    /** {@code TAG} stands for an opening tag. Each part leaves no code open. */
    private static final List<String> SHOWN = List.of(
            "Use `TAG` here ",
            "a `x = TAG + 1` b ",
            "a ``b ` TAG`` c ",
            "a ```TAG``` b ",
            "a `TAGplan` b ",
            "\n`TAG` b ",
            "\n```\nTAG\n```\n",
            "\n```xml\na\n\nTAGplan</think>\n```\n",
            "\n  ```\n  TAG\n  ```\n",
            "\n~~~\nTAG\n~~~\n",
            "\n````\n```\nTAG\n````\n",
            "\n```\n~~~\nTAG\n```\n",
            "\n```\na ```\nTAG\n````\n",
            "\n```\n```java\nTAG\n```\n",
            "Run `ls` ",
            "a ` b\n",
            "a ``` b\n",
            "\n`` b\n",
            "a ~~~ b ~ ",
            "\n~~ b ",
            "\n");

    private static final List<String> THOUGHTS = List.of("plan", "a `ls` b", "a ` b", "\n```\nplan\n", "");

    private record Part(String text, String answer, String thought) {}

    static ReplyWithCode generate(Choices choices) {
        var cutter = new Cutter(choices);
        List<Part> parts = choices.list(1, 6, () -> {
            Part part = part(choices);
            cutter.cutCharacters(part.text());
            return part;
        });
        String text = parts.stream().map(Part::text).collect(joining());
        String answer = parts.stream().map(Part::answer).collect(joining());
        String thought = parts.stream().map(Part::thought).collect(joining());
        return new ReplyWithCode(
                new CutReply(Chunks.of(text, cutter.cuts()), false), new Outcome(answer, thought, false));
    }

    private static Part part(Choices choices) {
        String name = choices.oneOf(List.of("think", "thought"));
        if (choices.oneIn(3)) {
            String thought = choices.oneOf(THOUGHTS);
            return new Part("<" + name + ">" + thought + "</" + name + ">", "", thought);
        }
        String shown = choices.oneOf(SHOWN).replace("TAG", "<" + name + ">");
        return new Part(shown, shown, "");
    }

    @Override
    public String toString() {
        return reply.toString();
    }
}
