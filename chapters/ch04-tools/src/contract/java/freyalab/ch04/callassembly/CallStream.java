package freyalab.ch04.callassembly;

import freyalab.kit.text.Text;
import freyalab.message.ToolCall;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The fragments that a server sent, and the calls that the model meant. */
record CallStream(List<Piece> pieces, List<ToolCall> meant) {
    /** Both are lists with "; " between the items, in the form of {@link Piece#parse}. A call has no index. */
    static CallStream parse(String pieces, String calls) {
        return new CallStream(
                Stream.of(pieces.split("; ", -1)).map(Piece::parse).toList(),
                Stream.of(calls.split("; ", -1))
                        .map(call -> Piece.parse("- " + call))
                        .map(c -> new ToolCall(
                                c.id(), c.name(), c.arguments(), c.signature().isEmpty() ? null : c.signature()))
                        .toList());
    }

    @Override
    public String toString() {
        return Text.shorten(pieces.stream().map(Piece::toString).collect(Collectors.joining(", ")), 600);
    }
}
