package freyalab.ch00.tokencount;

import com.knuddels.jtokkit.api.EncodingType;
import freyalab.kit.token.Tokens;
import freyalab.token.BpeTokenCounter;
import freyalab.token.TokenCounter;
import java.util.List;
import java.util.regex.Pattern;

/** Tempting fixes. Each is a correct counter except for one method. */
final class NearMisses {
    private NearMisses() {}

    private abstract static class Variation implements TokenCounter {
        final EncodingType vocabulary;

        Variation(EncodingType vocabulary) {
            this.vocabulary = vocabulary;
        }

        @Override
        public int count(String text) {
            return new BpeTokenCounter(vocabulary).count(text);
        }

        @Override
        public String truncate(String text, int maxTokens) {
            return new BpeTokenCounter(vocabulary).truncate(text, maxTokens);
        }
    }

    /** Behaves like upstream's estimate (tutorial 0.4.1, Freya 0.3.0). */
    public static final class WeightedWords extends Variation {
        private static final Pattern UNIT = Pattern.compile("([A-Za-z0-9]+)|(\\p{IsHan})|\\S");

        public WeightedWords(EncodingType vocabulary) {
            super(vocabulary);
        }

        @Override
        public int count(String text) {
            return (int) Math.ceil(UNIT.matcher(text)
                    .results()
                    .mapToDouble(unit -> unit.group(1) != null ? 1.3 : unit.group(2) != null ? 1.8 : 0.5)
                    .sum());
        }
    }

    public static final class ThrowsOnSpecialTokens extends Variation {
        public ThrowsOnSpecialTokens(EncodingType vocabulary) {
            super(vocabulary);
        }

        @Override
        public int count(String text) {
            return new Tokens(vocabulary).encoding().countTokens(text);
        }
    }

    public static final class DecodesFirstTokens extends Variation {
        public DecodesFirstTokens(EncodingType vocabulary) {
            super(vocabulary);
        }

        @Override
        public String truncate(String text, int maxTokens) {
            var tokens = new Tokens(vocabulary);
            List<Integer> all = tokens.of(text);
            return tokens.text(all.subList(0, Math.min(maxTokens, all.size())));
        }
    }

    public static final class OneVocabulary extends Variation {
        public OneVocabulary(EncodingType vocabulary) {
            super(EncodingType.CL100K_BASE);
        }
    }

    public static final class CutsWithDefaultCall extends Variation {
        public CutsWithDefaultCall(EncodingType vocabulary) {
            super(vocabulary);
        }

        @Override
        public String truncate(String text, int maxTokens) {
            boolean fits = new Tokens(vocabulary).encoding().countTokens(text) <= maxTokens;
            return fits ? text : super.truncate(text, maxTokens);
        }
    }

    public static final class NeverZero extends Variation {
        public NeverZero(EncodingType vocabulary) {
            super(vocabulary);
        }

        @Override
        public int count(String text) {
            return Math.max(1, super.count(text));
        }
    }

    /** Model-written in a blind trial. */
    public static final class SearchesFewCharacters extends Variation {
        public SearchesFewCharacters(EncodingType vocabulary) {
            super(vocabulary);
        }

        @Override
        public String truncate(String text, int maxTokens) {
            int characters = (int) Math.min(32 * (maxTokens + 1L), text.codePointCount(0, text.length()));
            return super.truncate(text.substring(0, text.offsetByCodePoints(0, characters)), maxTokens);
        }
    }
}
