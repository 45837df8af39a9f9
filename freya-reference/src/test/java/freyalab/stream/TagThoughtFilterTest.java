package freyalab.stream;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.stream.ThoughtFilter.Split;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tags that are only mentioned. The lab's contract covers real tags. */
class TagThoughtFilterTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Models open with `<think>` and close with `</think>`. Then they answer.",
                "It ends with `<thought>`",
                "Write `<think>plan</think> answer` to it.",
                "Use `text.split(\"<think>\")[0]` or ``a ` <think> b``.",
                "Padded: `` <think> `` works.",
                "It`s two `<think>`s.",
                "```xml\n<think>\nplan\n</think>\n```\nThat is all.",
                "1. Like so:\n   ~~~\n   <think>plan</think>\n   ~~~",
                "> ```\r\n> <think>plan\r\n> ```",
                "````\n```\n<think>plan</think>\n```\n<think>\n````",
                "```\nprint('```')\n<think>cut short",
                "```<think>plan</think>```",
                "Look for \"<think>\", '<thought>' or “<think>” (<think>).",
                "模型以`<think>`开头，或以\"<think>\"、「<thought>」开头。",
                "Use **<think>** to open and **</think>** to close.",
                "Remove it with re.sub(r'<think>.*?</think>', '', s) or /<think>([\\s\\S]*?)<\\/think>/.",
                "| Qwen | <think> | </think> |",
                "The <think> token starts the reasoning.",
                "The <think> tag and the **<thought>** tags. 它把推理写在<think>标签里。",
                "Models open with <think> and close with </think>. Then they answer.",
                "Some write <think>, and others <thought>.",
                "有的模型用<think>，有的用<thought>。",
                "It stands in <think>...</think>, between <think> and </think>."
            })
    void aTagThatIsOnlyMentionedIsShown(String reply) {
        assertAnyCutGives(reply, reply, "");
        assertAnyCutGives("<think>hm</think>" + reply, reply, "hm");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Run `ls`|. Done.",
                "Run `ls` |and `pwd`.",
                "A stray ` mark|, and no other.",
                "A stray ` mark\n|`ls` follows.",
                "```\ncode\n```\n|Done.",
                "```\ncode\n```|Done.",
                "```ls```\n|Done.",
                "Type ``` first.\n|Done.",
                "~~old~~ and ~5|Done.",
                "He said \"noon\"|\"Noon\" it is.",
                "Models open with `<think>`. |Done."
            })
    void aRealThoughtBesideCodeOrQuotesStaysHidden(String answerAroundTheBar) {
        for (String thought : List.of("secret", "use `ls` here", "\"secret\"", "\nsecret\n", "...hm", " so ")) {
            assertAnyCutGives(
                    answerAroundTheBar.replace("|", "<think>" + thought + "</think>"),
                    answerAroundTheBar.replace("|", ""),
                    thought);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "They ask about `</think>`. Secret.",
                "They ask about `<think>...</think>` and \"</think>\". Secret.",
                "an open block\n```\ncode",
                "a stray ` mark",
                "so it is `ls`",
                "我就说\"你好\""
            })
    void aThoughtEndsAtItsRealClosingTag(String thought) {
        for (String answer : List.of("Noon.", "`ls` it is.", "\"你好\"", "Use `-l`.")) {
            assertAnyCutGives("<think>" + thought + "</think>" + answer, answer, thought);
        }
    }

    @Test
    void aMentionIsShownAsSoonAsItIsCertain() {
        var filter = new TagThoughtFilter(false);
        assertThat(filter.accept("Use `<think>").answer()).isEqualTo("Use `");
        assertThat(filter.accept("` here\n```\n<th").answer()).isEqualTo("<think>` here\n```\n<th");
    }

    @Test
    void aStrayBacktickHoldsALongThoughtBackOnlyBriefly() {
        String thought = "so ".repeat(100);
        assertThat(new TagThoughtFilter(false).accept("a ` <think>" + thought)).isEqualTo(new Split("a ` ", thought));
    }

    private static void assertAnyCutGives(String reply, String answer, String thought) {
        var expected = new Split(answer, thought);
        assertThat(filter(reply.split(""))).as(reply).isEqualTo(expected);
        for (int cut = 0; cut < reply.length(); cut++) {
            assertThat(filter(reply.substring(0, cut), reply.substring(cut)))
                    .as("%s, cut at %d", reply, cut)
                    .isEqualTo(expected);
        }
    }

    private static Split filter(String... chunks) {
        var filter = new TagThoughtFilter(false);
        var answer = new StringBuilder();
        var thought = new StringBuilder();
        for (int i = 0; i <= chunks.length; i++) {
            Split split = i < chunks.length ? filter.accept(chunks[i]) : filter.finish();
            answer.append(split.answer());
            thought.append(split.thought());
        }
        assertThat(filter.insideThought()).isFalse();
        return new Split(answer.toString(), thought.toString());
    }
}
