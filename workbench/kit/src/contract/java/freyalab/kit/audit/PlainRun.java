package freyalab.kit.audit;

import static java.util.stream.Collectors.toSet;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.message.Request;
import freyalab.message.ToolSpec;
import freyalab.token.BpeTokenCounter;
import freyalab.token.RequestSize;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** How the agent behaves with no fault. The other runs are compared with it. */
final class PlainRun {
    private static final Pattern WORD_OR_SIGN = Pattern.compile("[\\p{L}\\p{N}]+|\\S");
    private static final RequestSize SIZE = new RequestSize(new BpeTokenCounter(EncodingType.O200K_BASE));

    private final Run run;
    private final Turn turn;
    private final Set<String> usualOutput;

    /** The request for the answer. An agent may send smaller ones too, such as one for a title. */
    private final Exchange main;

    /** @param run must have an accepted request of the turn */
    PlainRun(Run run, Turn turn, Words words) {
        this.run = run;
        this.turn = turn;
        usualOutput = wordsOf(words.removeFrom(run.out() + "\n" + run.err()));
        main = run.of(turn).stream()
                .filter(exchange -> !exchange.isRefused())
                .max(Comparator.comparingInt((Exchange exchange) ->
                                exchange.json().path("tools").size())
                        .thenComparingInt(exchange -> exchange.body().length()))
                .orElseThrow();
    }

    boolean streams() {
        return main.json().path("stream").asBoolean(false);
    }

    boolean speaksAnthropic() {
        return main.path().equals(Exchange.ANTHROPIC_PATH);
    }

    boolean allowsParallelCalls() {
        return main.json().path("parallel_tool_calls").asBoolean(true)
                && !main.json().at("/tool_choice/disable_parallel_tool_use").asBoolean(false);
    }

    List<String> tools() {
        return request().tools().stream().map(ToolSpec::name).toList();
    }

    /** The smallest window that takes its first request. OpenAI's server also keeps room for the longest reply. */
    int smallestWindow() {
        int reply = !speaksAnthropic() && request().parameters().get(Request.MAX_TOKENS) instanceof Integer limit
                ? limit
                : 0;
        return SIZE.of(request()) + reply;
    }

    /** False for an agent that also logs its answer to stdout, or draws it again as it grows. */
    boolean printsAnswerOnce() {
        String word = turn.pieces().get(0);
        return !run.showed(List.of(word, word));
    }

    boolean endsWithItsInput() {
        return run.ending() == Run.Ending.EXITED;
    }

    String err() {
        return run.err();
    }

    int exitCode() {
        return run.exitCode();
    }

    /** Whether the text has a word or a sign that the agent does not print anyway. */
    boolean isUnusual(String text) {
        return !usualOutput.containsAll(wordsOf(text));
    }

    private Request request() {
        return main.accepted().orElseThrow();
    }

    /** All words with a digit count as one, because times, counts and ids differ in every run. */
    private static Set<String> wordsOf(String text) {
        return WORD_OR_SIGN
                .matcher(Run.withoutColours(text))
                .results()
                .map(MatchResult::group)
                .map(word -> word.chars().anyMatch(Character::isDigit) ? "0" : word)
                .collect(toSet());
    }
}
