package freyalab.window;

import freyalab.message.AssistantMessage;
import freyalab.message.Message;
import freyalab.message.Request;
import freyalab.token.TokenCounter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** The words of a request as one text, from which probes of any size are made. */
record RequestText(String text) {
    /** About what a chat template puts around each piece. */
    private static final int FRAMING_TOKENS = 4;

    private static final int SAMPLE_PIECES = 12;
    private static final int PIECE_LENGTH = 100;

    static RequestText of(Request request) {
        return new RequestText(String.join("\n", pieces(request)));
    }

    /** Piece by piece, so that a counter's cache spares it the messages that it has seen. */
    static int count(Request request, TokenCounter tokens) {
        return pieces(request).stream()
                .mapToInt(piece -> tokens.count(piece) + FRAMING_TOKENS)
                .sum();
    }

    private static List<String> pieces(Request request) {
        var pieces = new ArrayList<String>();
        request.tools().forEach(tool -> pieces.addAll(List.of(tool.name(), tool.description(), tool.schema())));
        for (Message message : request.messages()) {
            pieces.add(message.content());
            if (message instanceof AssistantMessage reply) {
                reply.toolCalls().forEach(call -> pieces.addAll(List.of(call.name(), call.arguments())));
            }
        }
        return pieces;
    }

    /** The text's start, or the text repeated, at this multiple of its length. */
    RequestText scaled(double factor) {
        int length = (int) (text.length() * factor);
        return new RequestText((text + "\n").repeat((int) factor + 1).substring(0, length));
    }

    List<String> split(int pieces) {
        long length = text.length();
        return IntStream.range(0, pieces)
                .mapToObj(i -> text.substring((int) (length * i / pieces), (int) (length * (i + 1) / pieces)))
                .toList();
    }

    /** Pieces from all over the text, which together fit into any real window. */
    RequestText sample() {
        int step = Math.max(PIECE_LENGTH, text.length() / SAMPLE_PIECES);
        var sample = new StringJoiner("\n");
        for (int start = 0; start < text.length(); start += step) {
            sample.add(text.substring(start, Math.min(text.length(), start + PIECE_LENGTH)));
        }
        return new RequestText(sample.toString());
    }
}
