package freyalab.ch00.tokencount;

import freyalab.kit.contract.Choices;
import java.util.List;
import java.util.stream.Stream;

/** Generates texts from pieces that a tokenizer treats in different ways. */
final class Texts {
    static final List<String> SPECIAL_TOKENS =
            List.of("<|endoftext|>", "<|fim_prefix|>", "<|fim_middle|>", "<|fim_suffix|>", "<|endofprompt|>");

    /** Half of a long word can take more tokens than the whole word. */
    private static final List<String> WORDS = List.of(
            "a", " tide", "Agent", " don't", " strawberry", " responsibilities", "31415926", "{\"id\":", "9f86d0");

    private static final List<String> SPACES = List.of(" ", "   ", "\n", "\r\n", "\t");
    /** A token can end inside these characters. U+FFFD is here because a text may really hold it. */
    private static final List<String> NOT_ASCII =
            List.of("🙂", "🌊🌊", "𠮷", "世界", "智能体", "潮", "，", " 鬱", " Привет", " 안녕", "e\u0301", "\uFFFD", "\uFFFD!");

    private static final List<String> ASCII =
            Stream.of(WORDS, SPACES).flatMap(List::stream).toList();
    private static final List<String> ORDINARY =
            Stream.of(ASCII, NOT_ASCII).flatMap(List::stream).toList();

    private Texts() {}

    static String ordinary(Choices choices) {
        return of(ORDINARY, 8, choices);
    }

    static String withSpecialTokens(Choices choices) {
        return of(ASCII, 2, choices)
                + String.join("", choices.list(1, 2, () -> choices.oneOf(SPECIAL_TOKENS) + of(ASCII, 1, choices)));
    }

    static String any(Choices choices) {
        return of(ORDINARY, 4, choices)
                + (choices.oneIn(5) ? choices.oneOf(SPECIAL_TOKENS) : "")
                + of(ORDINARY, 2, choices);
    }

    private static String of(List<String> pieces, int most, Choices choices) {
        return String.join("", choices.list(0, most, () -> run(choices.oneOf(pieces), choices)));
    }

    /** A run of one piece merges into other tokens than the piece alone. */
    private static String run(String piece, Choices choices) {
        return piece.repeat(choices.oneIn(4) ? choices.between(2, 4) : 1);
    }
}
