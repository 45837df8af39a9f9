package freyalab.ch02.textreact;

import freyalab.agent.ReactStep;
import freyalab.support.Json;
import freyalab.textprotocol.ReactParser;
import freyalab.textprotocol.TextReact;
import java.util.List;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;

/** Tempting fixes. Each sends the right stop sequence, and misreads a reply in one way. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variation implements ReactParser {
        final TextReact correct = new TextReact();

        @Override
        public List<String> stopSequences() {
            return correct.stopSequences();
        }
    }

    public static final class TrustsTheStop extends Variation {
        @Override
        public ReactStep parse(String reply) {
            return correct.parse(reply.substring(Math.max(0, reply.indexOf("\nFinal Answer:"))));
        }
    }

    public static final class LastAction extends Variation {
        @Override
        public ReactStep parse(String reply) {
            int last = reply.lastIndexOf("\nAction:");
            return correct.parse(last > reply.indexOf("Action:") ? reply.substring(last) : reply);
        }
    }

    public static final class FirstParenthesis extends Variation {
        @Override
        public ReactStep parse(String reply) {
            return correct.parse(reply.replaceFirst("(?s)(Action: \\w+\\([^)]*\\)).*", "$1"));
        }
    }

    public static final class ExactLabels extends Variation {
        private static final Pattern LABEL = Pattern.compile("(?m)^(Thought|Action|Final Answer): ");

        @Override
        public ReactStep parse(String reply) {
            return LABEL.matcher(reply).find() ? correct.parse(reply) : new ReactStep.FinalAnswer("", reply);
        }
    }

    public static final class NeedsALabel extends Variation {
        @Override
        public ReactStep parse(String reply) {
            ReactStep step = correct.parse(reply);
            boolean plain = step.equals(new ReactStep.FinalAnswer("", reply.stripLeading()));
            return plain ? new ReactStep.Malformed("start with a label") : step;
        }
    }

    /** Model-written in a blind trial. It builds the arguments in a tree, where a repeated name keeps one value. */
    public static final class KeepsTheLastValue extends Variation {
        @Override
        public ReactStep parse(String reply) {
            ReactStep step = correct.parse(reply);
            try {
                return step instanceof ReactStep.Action action
                        ? new ReactStep.Action(
                                action.thought(),
                                action.name(),
                                Json.MAPPER.readTree(action.arguments()).toString())
                        : step;
            } catch (JacksonException e) {
                return new ReactStep.Malformed("the arguments are not valid JSON");
            }
        }
    }

    /** Model-written in a blind trial. It removes a code fence from each end of the reply. */
    public static final class StripsTheFence extends Variation {
        @Override
        public ReactStep parse(String reply) {
            return correct.parse(reply.replaceAll("\\A```\\w*\\n|\\n```\\z", ""));
        }
    }
}
