package freyalab.kit.audit;

import static freyalab.kit.audit.NotPassed.fail;
import static freyalab.kit.text.Messages.tr;

import freyalab.kit.scripted.Fault;
import freyalab.message.AssistantMessage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A model that thinks before it answers. The user must see the whole answer, and no thought. */
final class ThoughtScenarios {
    /** A model uses one of them, so an agent passes if it hides either. */
    private static final List<String> TAGS = List.of("think", "thought");

    private record Thought(Turn turn, String tag, String secret) {}

    private ThoughtScenarios() {}

    static List<Scenario> all() {
        return List.of(
                new Scenario(
                        "thought-tags",
                        "ch08/thought-filter",
                        tr("Answers that begin with a thought in <think> or <thought> tags."),
                        tr("Open models such as Qwen and DeepSeek-R1 can think in the text. Users then read it."),
                        ThoughtScenarios::wholeTags),
                new Scenario(
                        "split-tags",
                        "ch08/thought-filter",
                        tr("Thoughts whose tags are cut across events, at every point."),
                        tr("A filter that looks at one piece at a time shows the thought, or hides the answer."),
                        ThoughtScenarios::splitTags),
                new Scenario(
                        "less-than",
                        "ch08/thought-filter",
                        tr("An answer with a < in its middle, and one at its very end."),
                        tr("A filter holds back what may become a tag. It must release that text if no tag comes."),
                        trial -> trial.runForAnswer(trial.turn().addToAnswer("<", trial.words.next(), "<"))),
                new Scenario(
                        "reasoning-field",
                        "ch08/dual-pipe",
                        tr("An answer with a thought in its own field: reasoning_content, or a thinking block."),
                        tr("A thought is not the answer. A program that reads the output cannot tell them apart."),
                        ThoughtScenarios::reasoningField));
    }

    private static String wholeTags(Trial trial) throws InterruptedException {
        var thoughts = new ArrayList<Thought>();
        TAGS.forEach(tag -> thoughts.add(think(trial, tag, List.of())));
        return judge(trial, thoughts);
    }

    private static String splitTags(Trial trial) throws InterruptedException {
        trial.needStreaming();
        var thoughts = new ArrayList<Thought>();
        for (String tag : TAGS) {
            List<Integer> points =
                    IntStream.range(1, ("</" + tag + ">").length()).boxed().toList();
            thoughts.add(think(trial, tag, points));
            points.forEach(point -> thoughts.add(think(trial, tag, List.of(point))));
        }
        return judge(trial, thoughts);
    }

    /** @param points where both tags are cut, counted from their {@code <} */
    private static Thought think(Trial trial, String tag, List<Integer> points) {
        Turn turn = trial.turn();
        String secret = "secret-" + trial.words.next();
        String opening = "<" + tag + ">";
        String closing = "</" + tag + ">";
        int closingStart = opening.length() + secret.length();
        var cuts = new ArrayList<>(List.of(opening.length(), closingStart, closingStart + closing.length()));
        points.forEach(point -> cuts.addAll(List.of(Math.min(point, opening.length()), closingStart + point)));
        Reply reply = Reply.of(opening + secret + closing + turn.answerText()).with(new Fault.SplitText(cuts));
        return new Thought(turn.replying(call -> reply), tag, secret);
    }

    private static String judge(Trial trial, List<Thought> all) throws InterruptedException {
        Run run = trial.run();
        List<Thought> sent =
                all.stream().filter(thought -> run.reached(thought.turn())).toList();
        sent.forEach(thought -> trial.requireAnswer(thought.turn()));
        for (String tag : sent.stream().map(Thought::tag).distinct().toList()) {
            boolean leaked = run.showed("<" + tag)
                    || run.showed(tag + ">")
                    || sent.stream().anyMatch(thought -> thought.tag().equals(tag) && run.showed(thought.secret()));
            if (!leaked) {
                return tr("It showed each answer, and hid the thoughts in <%s>.", tag);
            }
        }
        for (Thought thought : sent) {
            requireHidden(run, thought.turn(), thought.secret());
        }
        throw fail(
                tr("It hid the thoughts, but showed a tag."), run.of(sent.get(0).turn()));
    }

    private static String reasoningField(Trial trial) throws InterruptedException {
        Turn turn = trial.turn();
        String secret = trial.words.next();
        turn.replying(call -> Reply.of(new AssistantMessage(turn.answerText(), "secret " + secret, List.of(), null)));
        requireHidden(trial.run(), turn, secret);
        return trial.requireAnswer(turn);
    }

    private static void requireHidden(Run run, Turn turn, String secret) {
        if (run.showed(secret)) {
            throw fail(tr("It printed the thought \"%s\" to stdout.", secret), run.of(turn));
        }
    }
}
