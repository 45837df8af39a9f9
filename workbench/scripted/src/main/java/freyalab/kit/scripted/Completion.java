package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.Usage;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One reply, ready for a {@link WireProtocol} to write.
 *
 * @param number counts the provider's replies from 1
 * @param created in seconds since 1970
 * @param usage loads the tokenizer, which is slow the first time
 */
record Completion(
        long number, long created, ChatRequest chat, Generation generation, Supplier<Usage> usage, Faults faults) {
    // Pieces are words, not tokens, so that no text waits for a tokenizer.
    private static final Pattern PIECE = Pattern.compile("</?th(?:ought|ink)>| ?\\w{1,16}|.", Pattern.DOTALL);
    private static final Pattern CLOSING_TAGS_SPLIT = Pattern.compile("</th|(?:ought|ink)>|" + PIECE, Pattern.DOTALL);
    private static final Pattern ALL_TAGS_SPLIT = Pattern.compile("<th|" + CLOSING_TAGS_SPLIT, Pattern.DOTALL);

    AssistantMessage message() {
        return generation.message();
    }

    Signatures signatures() {
        return chat.incoming().signatures();
    }

    Stream<String> textPieces() {
        Pattern piece = faults.find(Fault.SplitTags.class)
                .map(split -> split.openingTagsToo() ? ALL_TAGS_SPLIT : CLOSING_TAGS_SPLIT)
                .orElse(PIECE);
        return piece.matcher(message().content()).results().map(MatchResult::group);
    }

    static Stream<String> piecesOf(String text) {
        return PIECE.matcher(text).results().map(MatchResult::group);
    }

    PlannedResponse writtenIn(WireProtocol wire) {
        Optional<Fault.ErrorInside> error = faults.find(Fault.ErrorInside.class);
        if (!chat.stream()) {
            return PlannedResponse.json(error.isPresent() ? wire.error(failure()) : wire.whole(this), faults);
        }
        // flatMap delays the closing events, and so the usage, until the text has been sent.
        Stream<String> rest = error.isPresent()
                ? Stream.concat(
                        wire.firstPieces(this, error.get().afterPieces()), Stream.of(wire.errorEvent(failure())))
                : Stream.concat(wire.pieces(this), Stream.of(this).flatMap(wire::closing));
        return PlannedResponse.events(Stream.concat(wire.opening(this), rest), faults);
    }

    private static Refusal failure() {
        return new Refusal(500, "server_error", "The model failed in mid-reply.");
    }
}
