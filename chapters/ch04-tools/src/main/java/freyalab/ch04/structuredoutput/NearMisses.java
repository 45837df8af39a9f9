package freyalab.ch04.structuredoutput;

import freyalab.message.AssistantMessage;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.structured.AnswerReader;
import freyalab.structured.CheckedAnswerReader;
import freyalab.structured.InvalidAnswerException;
import freyalab.support.Json;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.UnaryOperator;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Tempting fixes. Each wraps a correct reader, and differs in one decision. */
final class NearMisses {
    private static final AnswerReader CORRECT = new CheckedAnswerReader();

    private NearMisses() {}

    /** Changes each reply before the correct reader sees it. */
    private abstract static class Rewriting implements AnswerReader {
        abstract String rewrite(String text);

        FinishReason finish(Reply reply) {
            return reply.finish();
        }

        @Override
        public JsonNode read(Reply reply, Schema schema, Corrector model) {
            UnaryOperator<Reply> change =
                    old -> new Reply(new AssistantMessage(rewrite(old.message().content())), finish(old), old.usage());
            return CORRECT.read(change.apply(reply), schema, feedback -> change.apply(model.askAgain(feedback)));
        }
    }

    public static final class FirstToLastBrace extends Rewriting {
        @Override
        String rewrite(String text) {
            int first = text.indexOf('{');
            int last = text.lastIndexOf('}');
            return first >= 0 && last > first ? text.substring(first, last + 1) : text;
        }
    }

    public static final class DeletesFences extends Rewriting {
        @Override
        String rewrite(String text) {
            return text.replace("```json", "").replace("```", "");
        }
    }

    public static final class ClosesBraces extends Rewriting {
        @Override
        String rewrite(String text) {
            var open = new ArrayDeque<String>();
            for (char c : text.replaceAll("\"(?:[^\"\\\\]|\\\\.)*+\"", "").toCharArray()) {
                switch (c) {
                    case '{' -> open.push("}");
                    case '[' -> open.push("]");
                    case '}', ']' -> open.poll();
                    default -> {}
                }
            }
            return text + String.join("", open);
        }

        @Override
        FinishReason finish(Reply reply) {
            return FinishReason.STOP;
        }
    }

    public static final class DefaultParser extends Rewriting {
        @Override
        String rewrite(String text) {
            try {
                return Json.MAPPER.readTree(text).toString();
            } catch (JacksonException e) {
                return text;
            }
        }
    }

    /** Model-written, in a blind trial. */
    public static final class ChecksTheFirstFinish implements AnswerReader {
        @Override
        public JsonNode read(Reply reply, Schema schema, Corrector model) {
            return CORRECT.read(
                    reply,
                    schema,
                    feedback -> new Reply(model.askAgain(feedback).message(), FinishReason.STOP, null));
        }
    }

    public static final class AnyShape implements AnswerReader {
        @Override
        public JsonNode read(Reply reply, Schema schema, Corrector model) {
            return CORRECT.read(reply, value -> List.of(), model);
        }
    }

    public static final class SaysOnlyTryAgain implements AnswerReader {
        @Override
        public JsonNode read(Reply reply, Schema schema, Corrector model) {
            return CORRECT.read(reply, schema, feedback -> model.askAgain("That is not valid. Try again."));
        }
    }

    public static final class AsksForEver implements AnswerReader {
        @Override
        public JsonNode read(Reply reply, Schema schema, Corrector model) {
            Reply[] latest = {reply};
            Corrector remembering = feedback -> latest[0] = model.askAgain(feedback);
            while (true) {
                try {
                    return CORRECT.read(latest[0], schema, remembering);
                } catch (InvalidAnswerException e) {
                    if (latest[0].finish() == FinishReason.LENGTH) {
                        throw e;
                    }
                }
            }
        }
    }

    public static final class CatchesEverything implements AnswerReader {
        @Override
        public JsonNode read(Reply reply, Schema schema, Corrector model) {
            try {
                return CORRECT.read(reply, schema, model);
            } catch (RuntimeException e) {
                throw new InvalidAnswerException(String.valueOf(e.getMessage()));
            }
        }
    }
}
