package freyalab.kit.agent;

import static freyalab.kit.agent.ScriptedChat.textOf;
import static freyalab.kit.agent.ScriptedChat.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.config.Model;
import freyalab.kit.scripted.AgentWords;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.Usage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelClient;
import freyalab.provider.ModelException;
import freyalab.token.BpeTokenCounter;
import freyalab.token.RequestSize;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SilentCutTest {
    private final InMemoryAgent agent = new InMemoryAgent(SilentCutTest::reply);
    private final ScriptedProvider provider = agent.provider().window(100_000).recording();

    /** The model knows the name only if it has read it. For a summary it thinks first, as a reasoning model does. */
    private static AssistantMessage reply(Request request) {
        String answer = textOf(request).contains("Freya") ? "The name is Freya." : "I know no name.";
        boolean summary = request.messages().get(0).content().startsWith(AgentWords.SUMMARY_TASK);
        return new AssistantMessage(summary ? "<think>" + words(400) + "</think>" + answer : answer);
    }

    /** The model has no setting, as when it is named on the command line. */
    private ScriptedChat start() {
        var model = new Model(provider.model().endpoint(), "scripted", Map.of());
        return new ScriptedChat(agent.using(model).build());
    }

    private void reportUsage(ToLongFunction<Usage> prompt) {
        agent.wrap(ModelClient.SLOT, client -> (model, request, listener, cancellation) -> {
            Reply reply = client.stream(model, request, listener, cancellation);
            return new Reply(reply.message(), reply.finish(), new Usage(prompt.applyAsLong(reply.usage()), 1, 0));
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {2050, 3333, 4096, 8192})
    void aPromptThatIsCutEndsInAnOverflowWithBothFiguresAndTheCure(int read) {
        provider.silentCut(read);
        ScriptedChat chat = start();

        assertThatThrownBy(() -> chat.say(words(9000)))
                .isInstanceOfSatisfying(ModelException.class, e -> {
                    assertThat(e.kind()).isEqualTo(ErrorKind.OVERFLOW);
                    assertThat(e.tokens().orElseThrow()).isBetween(9000, 10_000);
                })
                .hasMessageContainingAll(read + " were read", "OLLAMA_CONTEXT_LENGTH");

        assertThat(chat.shown).isEmpty();
        assertThat(chat.session.state().usage().prompt())
                .as("the calls were paid for")
                .isGreaterThan(3L * read);
        assertThat(chat.say("I am Freya").text()).isEqualTo("The name is Freya.");
    }

    @ParameterizedTest
    @ValueSource(ints = {2048, 2500, 4096})
    void aConversationThatOutgrowsTheServerIsCompactedAndAskedAgain(int read) {
        provider.silentCut(read);
        ScriptedChat chat = start();
        chat.say("I am Freya");
        for (int turn = 0; turn < 12; turn++) {
            chat.say(words(700));
            assertThat(String.join("", chat.shown)).isEqualTo("The name is Freya.");
        }
        assertThat(chat.compacted).isNotEmpty().allMatch(pass -> pass.summarised());
        assertThat(chat.freya.agent().gauge(chat.session).window()).isEqualTo(read);
    }

    /** As Ollama does behind a gateway that hides its routes. The usage is then no round figure. */
    private void dropWholeMessagesOver(int window, boolean cutsTheLastOne) {
        var size = new RequestSize(new BpeTokenCounter(EncodingType.O200K_BASE));
        provider.silentCut(cutsTheLastOne ? window : 0);
        agent.wrap(ModelClient.SLOT, client -> (model, request, listener, cancellation) -> {
            var kept = new ArrayList<>(request.messages());
            while (kept.size() > 2 && size.of(new Request(kept, request.tools(), Map.of())) > window) {
                kept.remove(1);
            }
            return client.stream(
                    model, new Request(kept, request.tools(), request.parameters()), listener, cancellation);
        });
    }

    @ParameterizedTest
    @CsvSource({
        "300 300 300 300 2900 20 20, false, true",
        "300 300 300 300 2900 20 20, false, false",
        "1500 20 2400 20 20 20 20 20 20, false, true",
        "400 3750, false, true",
        "900 900 900 900 900 900, true, true",
        "900 900 900 900 900 900, true, false"
    })
    void aServerThatDropsWholeMessagesIsNoticed(
            String promptSizes, boolean eachTurnInANewProgram, boolean cutsTheLastOne) {
        dropWholeMessagesOver(4096, cutsTheLastOne);
        ScriptedChat chat = start();
        String opening = "I am Freya.";
        for (String tokens : promptSizes.split(" ", -1)) {
            assertThat(chat.say(opening + words(Integer.parseInt(tokens))).text())
                    .isEqualTo("The name is Freya.");
            opening = "";
            if (eachTurnInANewProgram) {
                chat.session.close();
                chat.freya.close();
                chat = start();
            }
        }
    }

    @Test
    void aServerThatCutsToHalfItsWindowStillTakesAPromptThatFits() {
        reportUsage(usage -> usage.prompt() > 4096 ? 2050 : usage.prompt());
        ScriptedChat chat = start();
        chat.say("I am Freya." + words(3000));

        assertThat(chat.say(words(3000)).text()).isEqualTo("The name is Freya.");
        assertThat(chat.compacted).hasSize(1);
    }

    @Test
    void aLargerWindowIsNoticedAfterTheUserHasAppliedTheCure() {
        provider.silentCut(2048);
        ScriptedChat chat = start();
        assertThatThrownBy(() -> chat.say("I am Freya." + words(5000))).isInstanceOf(ModelException.class);
        provider.silentCut(0);
        assertThat(chat.say("I am Freya." + words(5000)).text()).isEqualTo("The name is Freya.");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 0.55, 0.7, 1, 1.6, 4})
    void anotherTokenizerIsNoCut(double ratio) {
        reportUsage(usage -> Math.round(usage.prompt() * ratio));
        ScriptedChat chat = start();
        for (int turn = 0; turn < 6; turn++) {
            assertThat(chat.say("I am Freya." + words(1500)).text()).isEqualTo("The name is Freya.");
        }
        assertThat(chat.compacted).isEmpty();
        assertThat(provider.probes()).hasSizeLessThanOrEqualTo(2);
    }

    @Test
    void aServerThatLeavesCachedTokensOutIsNoCutAndIsProbedLessAndLess() {
        reportUsage(usage -> usage.prompt() - usage.cached());
        ScriptedChat chat = start();
        for (int turn = 0; turn < 14; turn++) {
            assertThat(chat.say("I am Freya." + words(600)).text()).isEqualTo("The name is Freya.");
        }
        assertThat(chat.compacted).isEmpty();
        assertThat(provider.probes()).hasSizeBetween(2, 18);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 100})
    void aUsageThatIsNotARealCountIsIgnored(int figure) {
        reportUsage(usage -> figure);
        ScriptedChat chat = start();
        chat.say(words(5000));
        chat.say(words(5000));
        assertThat(provider.probes()).isEmpty();
        assertThat(chat.shown).as("the answer streams again").hasSizeGreaterThan(1);
    }

    @Test
    void aShortChatStreamsAndSoDoesALongOneOnAServerThatTellsItsWindow() {
        ScriptedChat chat = start();
        chat.say("hello");
        assertThat(chat.shown).hasSizeGreaterThan(1);

        provider.tellsWindow(true);
        chat.say(words(30_000));
        assertThat(chat.shown).hasSizeGreaterThan(1);
        assertThat(provider.probes()).isEmpty();
    }

    @Test
    void aCutThatPicturesCauseIsNoticedToo() {
        provider.silentCut(2048).accepting("image");
        var model = new Model(provider.model().endpoint(), "scripted", Map.of("capabilities", List.of("image")));
        var chat = new ScriptedChat(agent.using(model).build());
        chat.say("I am Freya");
        for (int turn = 0; turn < 5; turn++) {
            var picture = new UserMessage("Look", List.of(new Attachment("a.png", "image/png", "AAAA", "")));
            assertThat(chat.say(picture).text()).isEqualTo("The name is Freya.");
        }
    }
}
