package freyalab.kit.scripted;

import freyalab.message.AssistantMessage;
import freyalab.message.Usage;
import java.util.List;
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
        Optional<Fault.SplitText> named = faults.find(Fault.SplitText.class);
        if (named.isPresent()) {
            return splitAt(named.get().indexes(), message().content());
        }
        Pattern piece = faults.find(Fault.SplitTags.class)
                .map(split -> split.openingTagsToo() ? ALL_TAGS_SPLIT : CLOSING_TAGS_SPLIT)
                .orElse(PIECE);
        return piece.matcher(message().content()).results().map(MatchResult::group);
    }

    private static Stream<String> splitAt(List<Integer> indexes, String text) {
        Stream.Builder<String> pieces = Stream.builder();
        int start = 0;
        for (int end : indexes) {
            if (end < text.length()) {
                pieces.add(text.substring(start, end));
                start = end;
            }
        }
        return pieces.add(text.substring(start)).build();
    }

    static Stream<String> piecesOf(String text) {
        return PIECE.matcher(text).results().map(MatchResult::group);
    }

    PlannedResponse writtenIn(WireProtocol wire) {
        return chat.stream()
                ? PlannedResponse.events(Stream.concat(wire.opening(this), afterOpening(wire)), faults)
                : PlannedResponse.json(whole(wire), faults);
    }

    private String whole(WireProtocol wire) {
        String json = faults.has(Fault.ErrorInside.class) ? wire.error(failure()) : wire.whole(this);
        return faults.has(Fault.Unfinished.class) ? json.substring(0, json.length() / 2) : json;
    }

    private Stream<String> afterOpening(WireProtocol wire) {
        Optional<Fault.Unfinished> unfinished = faults.find(Fault.Unfinished.class);
        if (unfinished.isPresent()) {
            return wire.firstPieces(this, unfinished.get().afterPieces());
        }
        Optional<Fault.ErrorInside> error = faults.find(Fault.ErrorInside.class);
        // flatMap delays the closing events, and so the usage, until the text has been sent.
        return error.isPresent()
                ? Stream.concat(
                        wire.firstPieces(this, error.get().afterPieces()), Stream.of(wire.errorEvent(failure())))
                : Stream.concat(wire.pieces(this), Stream.of(this).flatMap(wire::closing));
    }

    private static Refusal failure() {
        return new Refusal(500, "server_error", "The model failed in mid-reply.");
    }
}
