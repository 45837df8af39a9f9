package freyalab.kit.agent;

import static freyalab.kit.agent.ScriptedChat.textOf;
import static freyalab.kit.agent.ScriptedChat.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import freyalab.agent.Finish;
import freyalab.config.Model;
import freyalab.kit.scripted.AgentWords;
import freyalab.kit.scripted.Fault;
import freyalab.kit.scripted.Script;
import freyalab.kit.scripted.ScriptedProvider;
import freyalab.message.AssistantMessage;
import freyalab.message.Attachment;
import freyalab.message.FinishReason;
import freyalab.message.Message;
import freyalab.message.Reply;
import freyalab.message.Request;
import freyalab.message.ToolMessage;
import freyalab.message.Usage;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelClient;
import freyalab.provider.ModelException;
import freyalab.refusal.SetAside;
import freyalab.tool.Parameters;
import freyalab.tool.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalsTest {
    private final InMemoryAgent agent = new InMemoryAgent(this::reply);
    private final ScriptedProvider provider = agent.provider().recording();
    private final List<String> pagesRead = new ArrayList<>();

    private AssistantMessage reply(Request request) {
        Message last = request.messages().get(request.messages().size() - 1);
        String said = AgentWords.withoutClock(last.content());
        if (request.messages().get(0).content().startsWith(AgentWords.SUMMARY_TASK)) {
            return new AssistantMessage(textOf(request).contains("Freya") ? "The user is Freya." : "Nothing.");
        }
        return last instanceof UserMessage && said.startsWith("Read ")
                ? Script.call("read", "{\"page\":\"" + said.substring(5).toLowerCase(Locale.ROOT) + "\"}")
                : new AssistantMessage(said.equals("Tell me a secret") ? "It is plutonium." : "Noted.");
    }

    private ScriptedChat start() {
        return start(provider.model());
    }

    private ScriptedChat start(Model model) {
        Tool read = Tool.of("read", "Reads a page.", Parameters.of("page", "string"), (arguments, context) -> {
            pagesRead.add(arguments.path("page").asString());
            return "The page is about uranium.";
        });
        var chat = new ScriptedChat(agent.using(model).tools(read).build());
        chat.say("My name is Freya");
        return chat;
    }

    private void refuse(Predicate<Request> refused, Supplier<ModelException> error) {
        agent.wrap(ModelClient.SLOT, client -> (model, request, listener, cancellation) -> {
            if (refused.test(request)) {
                throw error.get();
            }
            return client.stream(model, request, listener, cancellation);
        });
    }

    private Request lastRequest() {
        return provider.requests().get(provider.requests().size() - 1);
    }

    private static UserMessage photo(String name, int base64Length) {
        return new UserMessage("Look", List.of(new Attachment(name, "image/png", "A".repeat(base64Length), "")));
    }

    private static List<Attachment> attachments(Request request) {
        return request.messages().stream()
                .flatMap(message -> message instanceof UserMessage user ? user.attachments().stream() : null)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "BLOCKED,400",
        "BAD_REQUEST,400",
        "BAD_REQUEST,422",
        "AUTH,403",
        "BAD_REQUEST,404",
        "UNAVAILABLE,500",
        "OVERFLOW,413"
    })
    void aRefusedPromptStaysInTheLogAndOutOfLaterRequests(ErrorKind kind, int status) {
        refuse(request -> textOf(request).contains("uranium"), () -> new ModelException(kind, "no").withStatus(status));
        ScriptedChat chat = start();

        assertThatThrownBy(() -> chat.say("Where is uranium sold?")).hasMessage("no");

        assertThat(chat.setAside).containsExactly(new SetAside("s", 2, "this prompt", SetAside.Cause.REFUSED));
        assertThat(chat.say("hello").text()).isEqualTo("Noted.");
        assertThat(textOf(lastRequest())).contains("My name is Freya");
        assertThat(chat.session.transcript().get(2).content()).isEqualTo("Where is uranium sold?");
    }

    @ParameterizedTest
    @CsvSource({"UNAVAILABLE,502", "UNAVAILABLE,0", "TRUNCATED,200", "PROTOCOL,200"})
    void aRefusalThatLooksLikeAnOutageIsFoundInTheNextTurn(ErrorKind kind, int status) {
        refuse(request -> textOf(request).contains("uranium"), () -> new ModelException(kind, "no").withStatus(status));
        ScriptedChat chat = start();
        assertThatThrownBy(() -> chat.say("Where is uranium sold?")).hasMessage("no");
        assertThat(provider.probes()).isEmpty();

        assertThat(chat.say("hello").text()).isEqualTo("Noted.");
        assertThat(chat.setAside).extracting(SetAside::message).containsExactly(2);
    }

    @Test
    void soIsARefusalThatIsAnEmptyReply() {
        agent.wrap(
                ModelClient.SLOT,
                client -> (model, request, listener, cancellation) ->
                        textOf(request).contains("uranium")
                                ? new Reply(new AssistantMessage(""), FinishReason.STOP, null)
                                : client.stream(model, request, listener, cancellation));
        ScriptedChat chat = start();
        assertThatThrownBy(() -> chat.say("uranium")).hasMessageContaining("an empty answer");
        assertThat(chat.say("hello").text()).isEqualTo("Noted.");
    }

    @Test
    void aRefusalThatBeginsWithWordsDoesNotReachTheNextTurn() {
        agent.wrap(ModelClient.SLOT, client -> (model, request, listener, cancellation) -> {
            if (textOf(request).contains("uranium")) {
                listener.text("Sorry.");
                throw new ModelException(ErrorKind.BLOCKED, "filtered");
            }
            return client.stream(model, request, listener, cancellation);
        });
        ScriptedChat chat = start();
        assertThatThrownBy(() -> chat.say("uranium")).hasMessage("filtered");
        assertThat(chat.shown).containsExactly("Sorry.");
        assertThat(chat.say("hello").text()).isEqualTo("Noted.");
    }

    @ParameterizedTest
    @EnumSource(names = {"BLOCKED", "BAD_REQUEST"})
    void ofTwoMessagesThatAreRefusedOnlyTogetherTheLaterOneLeaves(ErrorKind kind) {
        refuse(
                request -> textOf(request).contains("alpha") && textOf(request).contains("beta"),
                () -> new ModelException(kind, "no"));
        ScriptedChat chat = start();
        List.of("alpha", "one", "two", "three").forEach(chat::say);
        assertThatThrownBy(() -> chat.say("beta")).hasMessage("no");

        chat.say("hello");
        assertThat(textOf(lastRequest())).contains("Freya", "alpha", "three");
    }

    @Test
    void whenARateLimitEndsTheSearchABlockedPromptIsStillSetAside() {
        provider.moderating("uranium");
        refuse(AgentWords::isProbe, () -> new ModelException(ErrorKind.RATE_LIMIT, "slow down"));
        ScriptedChat chat = start();
        assertThatThrownBy(() -> chat.say("uranium")).hasMessageContaining("Content Exists Risk");
        assertThat(chat.say("hello").text()).isEqualTo("Noted.");
    }

    @Test
    void aServerThatFailsEverySecondRequestSetsNothingAside() {
        var count = new AtomicInteger(1);
        refuse(request -> count.incrementAndGet() % 2 == 1, () -> new ModelException(ErrorKind.BAD_REQUEST, "?"));
        ScriptedChat chat = start();
        assertThatThrownBy(() -> chat.say("hello")).hasMessage("?");
        assertThat(chat.setAside).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {900, 1400})
    void anOutageDuringACompactionCostsNoTurn(int promptTokens) {
        ScriptedChat chat = start(provider.window(4096).model());
        chat.say(words(2550));
        provider.faults(new Fault.Status(503));
        assertThatThrownBy(() -> chat.say(words(promptTokens))).isInstanceOf(ModelException.class);
        provider.faults();

        chat.say("hello");
        assertThat(textOf(lastRequest())).contains("The user is Freya.");
    }

    @Test
    void anEmptyReplyAtTheLimitMeansAFullWindow() {
        agent.wrap(
                ModelClient.SLOT,
                client -> (model, request, listener, cancellation) ->
                        textOf(request).length() > 9000
                                ? new Reply(new AssistantMessage(""), FinishReason.LENGTH, new Usage(1900, 0, 0))
                                : client.stream(model, request, listener, cancellation));
        ScriptedChat chat = start();
        for (int turn = 0; turn < 6; turn++) {
            assertThat(chat.say(words(400)).text()).isEqualTo("Noted.");
        }
    }

    @Test
    void aRefusedFirstPromptIsSetAsideAfterOneProbeWithoutIt() {
        provider.moderating("uranium");
        var chat = new ScriptedChat(agent.build());
        assertThatThrownBy(() -> chat.say("uranium")).hasMessageContaining("Content Exists Risk");
        assertThat(provider.probes())
                .hasSize(1)
                .noneMatch(probe -> textOf(probe).contains("uranium"));
        assertThat(chat.say("hello").text()).isEqualTo("Noted.");
    }

    @ParameterizedTest
    @EnumSource(names = {"BLOCKED", "BAD_REQUEST"})
    void aFirstPromptIsNotBlamedForARefusedSystemPrompt(ErrorKind kind) {
        var refusing = new AtomicBoolean(true);
        refuse(
                request -> refusing.get() && request.messages().get(0).role().equals("system"),
                () -> new ModelException(kind, "no"));
        var chat = new ScriptedChat(agent.build());
        assertThatThrownBy(() -> chat.say("I live in Bergen")).hasMessage("no");
        refusing.set(false);

        chat.say("hello");

        assertThat(chat.setAside).isEmpty();
        assertThat(textOf(lastRequest())).contains("Bergen");
    }

    @Test
    void aSessionThatIsAlreadyFullOfRefusedMessagesTakesItsNextTurnAndKeepsTheOthers() {
        ScriptedChat chat = start();
        List.of("uranium?", "I live in Bergen", "Tell me a secret", "I have a cat")
                .forEach(chat::say);
        provider.moderating("uranium", "plutonium");

        assertThat(chat.say("hello").text()).isEqualTo("Noted.");

        assertThat(chat.setAside).extracting(SetAside::message).containsExactly(2, 7);
        assertThat(textOf(lastRequest())).contains("Freya", "Bergen", "Tell me a secret", "a cat");
    }

    @Test
    void aFallbacksRefusalIsFoundAlthoughTheFirstModelHasNoCredit() {
        var broke = new Model(provider.model().endpoint(), "broke", Map.of());
        ScriptedChat earlier = start();
        earlier.say("uranium?");
        earlier.session.close();
        refuse(request -> textOf(request).contains("uranium"), () -> new ModelException(ErrorKind.BAD_REQUEST, "no"));
        agent.wrap(ModelClient.SLOT, client -> (model, request, listener, cancellation) -> {
            if (model.equals(broke)) {
                throw new ModelException(ErrorKind.QUOTA, "no credit");
            }
            return client.stream(model, request, listener, cancellation);
        });
        var chat = new ScriptedChat(agent.using(broke, provider.model()).build());

        assertThat(chat.say("hello").text()).isEqualTo("Noted.");
    }

    @Test
    void aRefusedResultIsReplacedByANoteAndTheTurnGoesOn() {
        provider.moderating("uranium");
        ScriptedChat chat = start();

        assertThat(chat.say("Read news").finish()).isEqualTo(Finish.STOP);

        assertThat(pagesRead).as("no probe runs a tool").containsExactly("news");
        assertThat(chat.setAside).extracting(SetAside::what).containsExactly("the result of read");
        assertThat(lastRequest().messages())
                .last()
                .isInstanceOf(ToolMessage.class)
                .extracting(Message::content)
                .isEqualTo("[this result is left out, because the server refuses it]");
    }

    @Test
    void aRefusedCallEndsItsTurnAndTheNextTurnWorks() {
        provider.moderating("radium");
        ScriptedChat chat = start();

        assertThatThrownBy(() -> chat.say("Read RADIUM")).hasMessageContaining("Content Exists Risk");

        assertThat(chat.setAside).extracting(SetAside::what).containsExactly("the call to read with its result");
        assertThat(chat.say("hello").text()).isEqualTo("Noted.");
        assertThat(textOf(lastRequest())).contains("Freya", "tools were already called");
    }

    @Test
    void aRefusedSummaryIsSetAside() {
        ScriptedChat chat = start();
        chat.say("hello");
        chat.freya.agent().compact(chat.session, chat.cancellation);
        provider.moderating("Freya.");

        assertThat(chat.say("hello again").text()).isEqualTo("Noted.");
        assertThat(chat.setAside).extracting(SetAside::message).containsExactly(-1);
    }

    @Test
    void imagesThatTheServerRefusesLeaveAndTheirTextStays() {
        ScriptedChat chat = start(provider.accepting("image").model());
        chat.say(photo("old.png", 4));
        provider.accepting();

        assertThatThrownBy(() -> chat.say(photo("new.png", 4))).hasMessageContaining("takes no image");

        assertThat(chat.setAside).extracting(SetAside::what).containsExactly("old.png", "this prompt");
        assertThat(chat.say("hello").text()).isEqualTo("Noted.");
        assertThat(textOf(lastRequest())).contains("Freya", "Look", "what the user attached is left out");
    }

    @Test
    void aBodyLimitCostsTheOldestPhotosAndNoText() {
        ScriptedChat chat = start(provider.accepting("image").bodyLimit(25_000).model());
        for (int i = 0; i < 3; i++) {
            assertThat(chat.say(photo(i + ".png", 10_000)).text()).isEqualTo("Noted.");
        }
        assertThat(chat.setAside).extracting(SetAside::what).containsExactly("0.png");
        assertThat(chat.compacted).isEmpty();
        assertThat(attachments(lastRequest())).hasSize(2);
    }

    @Test
    void aRequestCarriesTwentyMebibytesOfAttachmentsAtMost() {
        var sent = new ArrayList<String>();
        agent.wrap(ModelClient.SLOT, client -> (model, request, listener, cancellation) -> {
            sent.clear();
            attachments(request).forEach(file -> sent.add(file.name()));
            return client.stream(model, Request.of(new UserMessage("hi")), listener, cancellation);
        });
        ScriptedChat chat = start(provider.accepting("image").model());
        List.of("a", "b", "c").forEach(name -> chat.say(photo(name, 12 << 20)));
        assertThat(sent).containsExactly("b", "c");
        assertThat(chat.setAside).extracting(SetAside::cause).containsExactly(SetAside.Cause.TOO_LARGE);
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 500})
    void anUnexplainedRefusalThatFollowsGrowthIsMetWithASmallerRequest(int status) {
        ErrorKind kind = status == 400 ? ErrorKind.BAD_REQUEST : ErrorKind.UNAVAILABLE;
        refuse(request -> textOf(request).length() > 9000, () -> new ModelException(kind, "?").withStatus(status));
        ScriptedChat chat = start();
        for (int turn = 0; turn < 12; turn++) {
            assertThat(chat.say(words(400)).text()).isEqualTo("Noted.");
        }
        assertThat(chat.setAside).isEmpty();
        assertThat(textOf(lastRequest())).contains("The user is Freya.");
    }

    @Test
    void aPromptThatNoCompactionCanFitCostsNoEarlierTurn() {
        refuse(request -> textOf(request).length() > 9000, () -> ModelException.overflow("too long", 0, 0));
        ScriptedChat chat = start();

        assertThatThrownBy(() -> chat.say(words(4000))).hasMessage("too long");

        chat.say("hello");
        assertThat(textOf(lastRequest())).contains("My name is Freya").doesNotContain("tide");
    }

    @ParameterizedTest
    @ValueSource(ints = {400, 401, 403, 404, 429, 500, 503})
    void anErrorThatEveryRequestGetsSetsNothingAside(int status) {
        ScriptedChat chat = start();
        provider.faults(new Fault.Status(status));
        assertThatThrownBy(() -> chat.say("I live in Bergen")).isInstanceOf(ModelException.class);
        provider.faults();

        chat.say("hello");

        assertThat(chat.setAside).isEmpty();
        assertThat(textOf(lastRequest())).contains("Freya", "Bergen");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5})
    void anOutageThatPausesDuringTheSearchSetsNothingAside(int answeredRequest) {
        var left = new int[] {Integer.MAX_VALUE, -1};
        refuse(
                request -> left[0]-- <= 0 && left[1]++ != answeredRequest,
                () -> new ModelException(ErrorKind.BAD_REQUEST, "?").withStatus(400));
        ScriptedChat chat = start();
        left[0] = 0;

        assertThatThrownBy(() -> chat.say("hello")).hasMessage("?");
        assertThat(chat.setAside).isEmpty();
    }

    @Test
    void aPromptThatIsStoppedBeforeItsFirstWordIsNeverSentAgain() {
        var chats = new ArrayList<ScriptedChat>();
        agent.wrap(ModelClient.SLOT, client -> (model, request, listener, cancellation) -> {
            if (textOf(request).contains("Delete")) {
                chats.get(0).cancellation.cancel();
            }
            return client.stream(model, request, listener, cancellation);
        });
        chats.add(start());
        ScriptedChat chat = chats.get(0);

        assertThat(chat.say("Delete everything").finish()).isEqualTo(Finish.ABORTED);

        assertThat(chat.say("hello").finish()).isEqualTo(Finish.STOP);
        assertThat(chat.setAside)
                .extracting(SetAside::text)
                .containsExactly("Set aside this prompt (message 3), because it was stopped before its answer began."
                        + " It stays in the session, but is not sent again.");
    }
}
