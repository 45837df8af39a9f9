package freyalab.ch07.summaryloop;

import static org.assertj.core.api.Assertions.fail;

import freyalab.compaction.Summariser;
import freyalab.compaction.TurnCut;
import freyalab.kit.lab.Version;
import freyalab.message.Message;
import java.util.ArrayList;
import java.util.List;

/** One instance of a version, with a summariser that records its calls and stops a pass that would never end. */
final class PassUnderTest {
    private static final int MOST_CALLS = 20;

    private final Pass pass;
    private Summariser summariser = (previous, messages, maxTokens) -> fail("it asked for a summary before any pass");

    PassUnderTest(Version<Pass> passes) {
        Summariser current = this::summarise;
        pass = passes.create(new TurnCut(), current, Input.WORDS);
    }

    Outcome run(Input input) {
        var calls = new ArrayList<Outcome.Call>();
        summariser = (previous, messages, maxTokens) -> {
            if (calls.size() == MOST_CALLS) {
                fail("still summarising after %s model calls. %s", MOST_CALLS, input);
            }
            calls.add(new Outcome.Call(previous, List.copyOf(messages), maxTokens));
            return input.answer().give();
        };
        try {
            return new Outcome(input, calls, pass.compact(input.previous(), input.messages(), input.goal()), null);
        } catch (RuntimeException e) {
            return new Outcome(input, calls, null, e);
        }
    }

    private String summarise(String previous, List<Message> messages, int maxTokens) {
        return summariser.summarise(previous, messages, maxTokens);
    }
}
