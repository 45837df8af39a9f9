package freyalab.ch04.callassembly;

import static freyalab.provider.ToolCallFragment.NO_INDEX;

import freyalab.kit.contract.Choices;
import freyalab.kit.text.Chunks;
import freyalab.message.ToolCall;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Queue;

/** Starts from the calls that a model meant, and streams them as one of the servers would. */
final class StreamGenerator {
    private static final List<String> NAMES = List.of("read_file", "read_file", "pay", "查询");
    private static final List<String> VALUES =
            List.of("1", "\"a  b\"", "{\"b\":{}}", "\"}{\"", "\"\\\"}\\\\\"", "\"潮汐 🌊\"", "[{},{\"c\":[]}]");

    /** What tells the calls of a stream apart. */
    private enum Marks {
        INDEX_AND_ID,
        INDEX_AND_NO_ID,
        INDEX_AND_ONE_ID,
        ID_AND_NO_INDEX,
        ID_AND_ONE_INDEX,
        /** Both repeat, so only the pair tells. */
        INDEX_WITH_ID,
        NOTHING;

        boolean ownIndex() {
            return this == INDEX_AND_ID || this == INDEX_AND_NO_ID || this == INDEX_AND_ONE_ID;
        }
    }

    private final Choices choices;
    private final Marks marks;
    private final boolean inTurns;
    private final boolean repeatsName;
    private final boolean repeatsId;
    private final boolean freshIds;
    private final int firstIndex;
    private final String idPrefix;

    private StreamGenerator(Choices choices, Marks marks) {
        this.choices = choices;
        this.marks = marks;
        inTurns = marks != Marks.NOTHING && choices.oneIn(2);
        repeatsName = marks != Marks.NOTHING && choices.oneIn(3);
        repeatsId = choices.oneIn(3) || (!marks.ownIndex() && (inTurns || repeatsName));
        freshIds = marks == Marks.INDEX_AND_ID && !repeatsName && choices.oneIn(2);
        firstIndex = choices.oneOf(List.of(0, 0, 1, 127, 5_000));
        idPrefix = "call_" + choices.between(0, 99);
    }

    static CallStream marked(Choices choices) {
        return new StreamGenerator(choices, choices.oneOf(List.copyOf(EnumSet.complementOf(EnumSet.of(Marks.NOTHING)))))
                .stream();
    }

    /** No fragment has an index or an id. Each call's arguments are a whole object. */
    static CallStream unmarked(Choices choices) {
        return new StreamGenerator(choices, Marks.NOTHING).stream();
    }

    private CallStream stream() {
        List<ToolCall> written = choices.list(1, 5, () -> new ToolCall("", choices.oneOf(NAMES), arguments()));
        boolean descending = choices.oneIn(4);
        var meant = new ArrayList<ToolCall>();
        var waiting = new ArrayList<Queue<Piece>>();
        for (ToolCall call : written) {
            int n = meant.size();
            int place = descending ? written.size() - 1 - n : n;
            String signature = choices.oneIn(4) ? "c2ln" + n : null;
            meant.add(new ToolCall(id(place), call.name(), call.arguments(), signature));
            waiting.add(piecesOf(meant.get(n), index(place)));
        }
        return new CallStream(merged(waiting), meant);
    }

    private String arguments() {
        String object = "{" + String.join(", ", choices.list(0, 3, () -> "\"a\": " + choices.oneOf(VALUES))) + "}";
        if (marks == Marks.NOTHING || !choices.oneIn(4)) {
            return object;
        }
        return choices.oneOf(List.of("", "{userId: 101}", object.substring(0, object.length() - 1), "{\"a\": \"cut"));
    }

    private long index(int place) {
        return switch (marks) {
            case ID_AND_NO_INDEX, NOTHING -> NO_INDEX;
            case ID_AND_ONE_INDEX -> firstIndex;
            case INDEX_WITH_ID -> firstIndex + place % 2;
            default -> firstIndex + place;
        };
    }

    private String id(int place) {
        return switch (marks) {
            case INDEX_AND_NO_ID, NOTHING -> "";
            case INDEX_AND_ONE_ID -> idPrefix;
            case INDEX_WITH_ID -> idPrefix + "_" + place / 2;
            default -> idPrefix + "_" + place;
        };
    }

    private Queue<Piece> piecesOf(ToolCall call, long index) {
        String text = call.arguments();
        int length = text.codePointCount(0, text.length());
        var parts = new ArrayList<String>(choices.oneIn(2) || text.isEmpty() ? List.of("") : List.of());
        if (!text.isEmpty()) {
            parts.addAll(Chunks.of(text, Chunks.every(choices.oneOf(List.of(length, 5, 2, 1)), length)));
        }
        int signed = choices.between(0, parts.size() - 1);
        var pieces = new ArrayDeque<Piece>();
        for (int i = 0; i < parts.size(); i++) {
            String laterId = freshIds ? call.id() + "_" + i : repeatsId ? call.id() : "";
            pieces.add(new Piece(
                    index,
                    i == 0 ? call.id() : laterId,
                    i == 0 || repeatsName ? call.name() : "",
                    parts.get(i),
                    i == signed && call.signature() != null ? call.signature() : "",
                    false));
        }
        return pieces;
    }

    /** The calls begin in their order. After that, any call that has begun may send its next piece. */
    private List<Piece> merged(List<Queue<Piece>> waiting) {
        var pieces = new ArrayList<Piece>();
        int begun = 0;
        while (!waiting.isEmpty()) {
            int next = inTurns ? choices.between(0, Math.min(begun, waiting.size() - 1)) : 0;
            begun = Math.max(begun, next + 1);
            pieces.add(waiting.get(next).remove());
            if (waiting.get(next).isEmpty()) {
                waiting.remove(next);
                begun--;
            }
        }
        return pieces;
    }
}
