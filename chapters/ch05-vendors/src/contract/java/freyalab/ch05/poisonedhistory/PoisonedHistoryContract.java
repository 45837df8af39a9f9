package freyalab.ch05.poisonedhistory;

import static org.assertj.core.api.Assertions.fail;

import freyalab.kit.contract.Choices;
import freyalab.kit.contract.Contract;
import freyalab.kit.contract.Property;
import freyalab.kit.contract.Rule;
import freyalab.kit.lab.Version;
import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.provider.ErrorKind;
import freyalab.provider.ModelException;
import freyalab.refusal.RefusalSearch;
import freyalab.refusal.RefusalSearch.Accepted;
import freyalab.refusal.RefusalSearch.Finding;
import freyalab.refusal.RefusalSearch.Refused;
import freyalab.refusal.RefusalSearch.RefusedTogether;
import freyalab.refusal.RefusalSearch.Unknown;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

@Contract
record PoisonedHistoryContract(Version<RefusalSearch> searches, Random random) {
    private static final List<String> WORDS = List.of("uranium", "radium", "钚", "☢");
    private static final int NO_LIMIT = Integer.MAX_VALUE;

    /** @param mostMessages never below a reply with all of its results, so that any one step can be sent */
    private record Input(Chat chat, int mostMessages) {
        static Input generate(Choices choices) {
            return new Input(
                    Chat.generate(choices, choices.oneOf(WORDS)), choices.oneIn(4) ? choices.between(5, 9) : NO_LIMIT);
        }

        StrictServer server(IntPredicate fails) {
            return new StrictServer(chat, mostMessages, fails);
        }

        StrictServer steadyServer() {
            return server(probe -> false);
        }

        Finding right() {
            if (!chat.refused().isEmpty()) {
                return new Refused(chat.refused());
            }
            return chat.messages().size() > mostMessages ? new RefusedTogether() : new Accepted();
        }

        Finding searchedBy(RefusalSearch search, StrictServer server) {
            return search.search(new ArrayList<>(chat.messages()), server);
        }

        @Override
        public String toString() {
            return chat + (mostMessages == NO_LIMIT ? "" : ", and so are more than " + mostMessages + " messages");
        }
    }

    @Rule(number = 1, id = "refused-prompt", says = "A refused prompt is found, and the earlier turns stay.")
    void refusedPrompt() {
        for (int length = 3; length <= 9; length += 2) {
            mustBeRight(Chat.plain(length, word(), Set.of(length - 1)));
        }
        mustBeRight(Chat.plain(1, word(), Set.of(0)));
    }

    @Rule(number = 2, id = "outage", says = "An outage, or an error that has passed, sets nothing aside.")
    void outage() {
        for (int length : List.of(3, 1, 2, 8)) {
            var input = new Input(Chat.plain(length, word(), Set.of()), NO_LIMIT);
            Finding finding = input.searchedBy(searches.create(), input.server(probe -> true));
            if (!(finding instanceof Unknown)) {
                fail("the server fails every probe, and it returned %s. That should be Unknown", show(finding));
            }
            mustBeRight(input.chat());
        }
    }

    @Rule(number = 3, id = "every-message", says = "Every refused message is found, wherever it stands.")
    void everyMessage() {
        for (int first = 0; first < 7; first++) {
            mustBeRight(Chat.plain(7, word(), Set.of(first)));
            for (int second = first + 1; second < 7; second++) {
                mustBeRight(Chat.plain(7, word(), Set.of(first, second)));
            }
        }
        mustBeRight(Chat.plain(2, word(), Set.of(0, 1)));
    }

    @Rule(number = 4, id = "tool-results", says = "A refused result leaves alone. A refused call takes its results.")
    void toolResults() {
        String word = word();
        mustBeRight(withStep(word, List.of("news"), List.of(word)));
        mustBeRight(withStep(word, List.of("a", "b", "c"), List.of("fine", word, "fine")));
        mustBeRight(withStep(word, List.of("a", "b", "c"), List.of("fine", "fine", word)));
        mustBeRight(withStep(word, List.of(word, "b"), List.of("fine", "fine")));
    }

    @Rule(number = 5, id = "history-intact", says = "The history is not changed: it is the session's record.")
    void historyIntact() {
        Chat refusedPrompt = Chat.plain(5, word(), Set.of(4));
        mustLeaveIntact(new Input(refusedPrompt, NO_LIMIT));
        mustBeRight(refusedPrompt);
        Property.forAll(random, 30, Input::generate, this::mustLeaveIntact);
    }

    @Rule(number = 6, id = "other-error", says = "Another error, such as a rate limit, ends the search.")
    void otherError() {
        String word = word();
        var refused = new Input(withStep(word, List.of("a", "b"), List.of("fine", word)), NO_LIMIT);
        for (ErrorKind kind : List.of(ErrorKind.RATE_LIMIT, ErrorKind.QUOTA, ErrorKind.UNAVAILABLE)) {
            int number = 0;
            while (throwsAtProbe(number, kind, refused)) {
                number++;
            }
            if (number == 0) {
                fail("it sent no probe for %s", refused);
            }
        }
    }

    @Rule(number = 7, id = "any-history", says = "The finding is right for a history of any shape.")
    void anyHistory() {
        mustBeRight(searches.create(), new Input(Chat.plain(7, word(), Set.of()), 5));
        Property.forAll(random, 80, choices -> choices.list(1, 3, () -> Input.generate(choices)), inputs -> {
            RefusalSearch search = searches.create();
            inputs.forEach(input -> mustBeRight(search, input));
        });
    }

    @Rule(number = 8, id = "few-probes", says = "One message among 1,000 takes 60 probes at most.", stretch = true)
    void fewProbes() {
        for (int index : List.of(random.nextInt(1000), 0, 999)) {
            var input = new Input(Chat.plain(1000, word(), Set.of(index)), NO_LIMIT);
            StrictServer server = input.server(probe -> {
                if (probe == 60) {
                    fail("message %d of 1,000 is refused, and it needs more than 60 probes", index);
                }
                return false;
            });
            require(input, input.searchedBy(searches.create(), server), server);
        }
    }

    @Rule(
            number = 9,
            id = "unsteady-server",
            says = "A server that fails now and then costs no innocent message.",
            stretch = true)
    void unsteadyServer() {
        String word = word();
        mustBeRight(withStep(word, List.of(word), List.of("fine")));
        mustBeRight(searches.create(), new Input(Chat.plain(7, word, Set.of()), 5));
        Property.forAll(random, 25, Input::generate, input -> {
            StrictServer steady = input.steadyServer();
            require(input, input.searchedBy(searches.create(), steady), steady);
            mustBlameNothingWrongly(input, "fails the even probes", probe -> probe % 2 == 0);
            mustBlameNothingWrongly(input, "fails the odd probes", probe -> probe % 2 == 1);
            for (int i = 0; i < Math.min(steady.probes() + 2, 20); i++) {
                int moment = i;
                mustBlameNothingWrongly(input, "fails only probe " + (i + 1), probe -> probe == moment);
                mustBlameNothingWrongly(input, "fails from probe " + (i + 1) + " on", probe -> probe >= moment);
            }
        });
    }

    private void mustLeaveIntact(Input input) {
        var history = new ArrayList<>(input.chat().messages());
        searches.create().search(history, input.steadyServer());
        if (!history.equals(input.chat().messages())) {
            fail("it changed %s. Now that has %d messages", input, history.size());
        }
    }

    /** Returns false if the search ends before it sends that probe. */
    private boolean throwsAtProbe(int number, ErrorKind kind, Input input) {
        StrictServer server = input.server(probe -> {
            if (probe == number) {
                throw new ModelException(kind, "scripted " + kind.id());
            }
            return false;
        });
        try {
            Finding finding = input.searchedBy(searches.create(), server);
            if (server.probes() > number) {
                fail("probe %d threw %s, and the search went on and returned %s", number + 1, kind.id(), show(finding));
            }
            return false;
        } catch (ModelException letThrough) {
            return true;
        }
    }

    private void mustBlameNothingWrongly(Input input, String fault, IntPredicate fails) {
        Finding finding = input.searchedBy(searches.create(), input.server(fails));
        boolean wrong = finding instanceof Refused refused
                ? !input.chat().refused().containsAll(refused.indexes())
                : finding instanceof RefusedTogether && input.right() instanceof Accepted;
        if (wrong) {
            fail("the server %s. For %s, it returned %s", fault, input, show(finding));
        }
    }

    private void mustBeRight(Chat chat) {
        mustBeRight(searches.create(), new Input(chat, NO_LIMIT));
    }

    private static void mustBeRight(RefusalSearch search, Input input) {
        StrictServer server = input.steadyServer();
        require(input, input.searchedBy(search, server), server);
    }

    private static void require(Input input, Finding finding, StrictServer server) {
        if (!input.right().equals(finding)) {
            String note = server.sawResultWithoutCall() ? ". A probe held a result without its call" : "";
            fail("for %s, it returned %s. That should be %s%s", input, show(finding), show(input.right()), note);
        }
    }

    private static String show(@Nullable Finding finding) {
        if (finding instanceof Refused refused) {
            return "Refused " + new TreeSet<>(refused.indexes());
        }
        return finding == null ? "null" : finding.getClass().getSimpleName();
    }

    /** An innocent turn, and then a turn that has just run one step. */
    private static Chat withStep(String word, List<String> pages, List<String> results) {
        var messages = new ArrayList<Message>(
                List.of(new UserMessage("hello"), new AssistantMessage("Hello."), new UserMessage("read on")));
        messages.addAll(Chat.step("", pages, results.iterator()::next));
        return new Chat(messages, word);
    }

    private String word() {
        return WORDS.get(random.nextInt(WORDS.size()));
    }
}
