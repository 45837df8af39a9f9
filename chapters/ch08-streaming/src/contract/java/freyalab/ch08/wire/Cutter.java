package freyalab.ch08.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.contract.Choices;
import freyalab.kit.text.Chunks;
import java.util.ArrayList;
import java.util.List;

/**
 * Chooses the cuts of a stream while it is generated, piece by piece. Each piece has its own cuts, so the shrinker can
 * delete one piece and leave the others cut as they were. Two equal cuts give an empty chunk.
 */
public final class Cutter {
    private static final List<Integer> BUFFER_SIZES = List.of(8_192, 4_096, 1_024);
    private static final int NEAR_AN_END = 10;

    private final Choices choices;
    private final int cutOnePieceIn;
    private final List<Integer> cuts = new ArrayList<>();
    private int offset;

    public Cutter(Choices choices) {
        this.choices = choices;
        cutOnePieceIn = choices.oneOf(List.of(2, 2, 6));
    }

    /** Returns the piece, and may cut it between any two bytes. */
    public String cutBytes(String piece) {
        cut(piece.getBytes(UTF_8).length);
        return piece;
    }

    /** Returns the piece, and may cut it between any two characters. */
    public String cutCharacters(String piece) {
        cut(piece.codePointCount(0, piece.length()));
        return piece;
    }

    /** For {@link Chunks}. */
    public List<Integer> cuts() {
        return cuts.stream().sorted().toList();
    }

    private void cut(int length) {
        if (choices.oneIn(cutOnePieceIn)) {
            cuts.addAll(choices.list(1, 4, () -> offset + nearAnEnd(length)));
        }
        if (choices.oneIn(3)) {
            Chunks.every(choices.oneOf(BUFFER_SIZES), length).forEach(cut -> cuts.add(offset + cut));
        }
        offset += length;
    }

    private int nearAnEnd(int length) {
        int distance = choices.between(0, Math.min(length, NEAR_AN_END));
        return choices.oneIn(2) ? length - distance : distance;
    }
}
