package freyalab.proxy;

import static freyalab.proxy.Rig.MAIN;
import static freyalab.proxy.Rig.SPARE;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.config.Model;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.FinishReason;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.support.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModelProxyTest {
    @Test
    void theCostUsesThePricesOfTheModelThatAnswered() {
        var rig = new Rig(0, MAIN, SPARE);
        assertThat(rig.call().cost()).isEqualTo(5.4);
        rig.fail(MAIN, ErrorKind.QUOTA).call();
        assertThat(rig.consumed)
                .containsExactly(
                        new TokenConsumed("s1", "p:main", Rig.USAGE, 5.4),
                        new TokenConsumed("s1", "p:spare", Rig.USAGE, SPARE.cost(Rig.USAGE)));
    }

    @Test
    void unknownUsageIsNotReportedAsZero() {
        var rig = new Rig(0, MAIN)
                .let(
                        MAIN,
                        (model, request, listener, cancel) ->
                                new Reply(new AssistantMessage(""), FinishReason.STOP, null));
        assertThat(rig.call().reply().usage()).isNull();
        assertThat(rig.consumed).isEmpty();
    }

    @Test
    void aPreferredModelGoesFirstEvenFromOutsideTheChain() {
        var rig = new Rig(0, MAIN);
        assertThat(rig.proxy.candidates("p:spare")).containsExactly(SPARE, MAIN);
        assertThat(rig.proxy.candidates("p:main")).containsExactly(MAIN);
        assertThat(rig.proxy.candidates("p:removed")).containsExactly(MAIN);
        assertThat(rig.proxy
                        .call(Rig.HELLO, rig.shown::add, rig.caller("p:spare"))
                        .model())
                .isEqualTo(SPARE);
    }

    @Test
    void healthSaysWhyAModelIsAtTheBackUntilItReturns() {
        var rig = new Rig(0, MAIN, SPARE).fail(MAIN, ErrorKind.TIMEOUT);
        rig.call();
        assertThat(rig.proxy.health())
                .containsExactly(
                        new ModelHealth("p:main", ModelHealth.State.COOLING, "timeout: main says no"),
                        new ModelHealth("p:spare", ModelHealth.State.HEALTHY, ""));
        assertThat(rig.proxy.candidates(null)).containsExactly(SPARE, MAIN);
        rig.now = rig.now.plus(FallbackChain.COOL_DOWN);
        assertThat(rig.proxy.candidates(null)).containsExactly(MAIN, SPARE);
    }

    @Test
    void eachCandidateGetsTheMendedHistoryInItsOwnShape() {
        Model seeing = Rig.model("seeing", Map.of("capabilities", List.of("image"), "temperature", 0.2));
        var picture = new Attachment("cat.png", "image/png", "AAAA", "a cat");
        var sent = new ArrayList<Request>();
        var rig = new Rig(0, MAIN, seeing)
                .let(MAIN, (model, request, listener, cancel) -> {
                    sent.add(request);
                    throw new ModelException(ErrorKind.UNAVAILABLE, "down");
                })
                .let(seeing, (model, request, listener, cancel) -> {
                    sent.add(request);
                    return Rig.ANSWER.stream(model, request, listener, cancel);
                });
        var request = Request.of(new UserMessage("Look", List.of(picture)), new UserMessage("Well?"));
        rig.proxy.call(request, rig.shown::add, rig.caller(null));
        assertThat(sent)
                .containsExactly(
                        Request.of(new UserMessage("Look\n\nWell?\n\n[Attached image cat.png: a cat]")),
                        new Request(
                                List.of(new UserMessage("Look\n\nWell?", List.of(picture))),
                                List.of(),
                                Map.of("temperature", 0.2)));
    }

    @Test
    void twoHundredSessionsAreInsideOneProxyAtOnceAndEachGetsItsOwnAnswer() throws Exception {
        var together = new Phaser(200);
        var rig = new Rig(1, MAIN, SPARE)
                .fail(MAIN, ErrorKind.UNAVAILABLE)
                .let(SPARE, (model, request, listener, cancel) -> {
                    together.arriveAndAwaitAdvance();
                    listener.text(request.messages().get(0).content());
                    return new Reply(new AssistantMessage(""), FinishReason.STOP, Rig.USAGE);
                });
        List<String> ids = IntStream.range(0, 200).mapToObj(n -> "s" + n).toList();
        var pool = Executors.newCachedThreadPool();
        try {
            var answers =
                    pool.invokeAll(ids.stream().map(id -> session(rig, id)).toList(), 1, TimeUnit.MINUTES);
            for (int i = 0; i < ids.size(); i++) {
                assertThat(answers.get(i).get()).isEqualTo(ids.get(i));
            }
        } finally {
            together.forceTermination();
            pool.shutdown();
        }
        assertThat(rig.consumed).extracting(TokenConsumed::sessionId).containsExactlyInAnyOrderElementsOf(ids);
    }

    private static Callable<String> session(Rig rig, String id) {
        return () -> {
            var shown = new StringBuilder();
            rig.proxy.call(
                    Request.of(new UserMessage(id)), shown::append, new Models.Caller(id, null, new Cancellation()));
            return shown.toString();
        };
    }
}
