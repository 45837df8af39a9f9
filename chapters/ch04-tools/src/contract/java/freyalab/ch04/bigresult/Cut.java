package freyalab.ch04.bigresult;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.bigresult.ResultLimit;
import freyalab.kit.text.Text;
import freyalab.support.FreyaException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What a version did with one result.
 *
 * @param saved each text that it gave the store
 * @param shown what the model would read
 */
record Cut(int maxChars, String result, Store store, List<String> saved, String shown) {
    private static final int NOTE_WITHIN = 300;
    private static final Pattern DIGIT_GROUPS = Pattern.compile("(?<=\\d)[,._'\\h](?=\\d{3}(?!\\d))");

    /** @param answer the path that it returns, or the message with which it fails */
    record Store(boolean works, String answer) {}

    static Cut of(ResultLimit limit, int maxChars, String result, Store store) {
        var saved = new ArrayList<String>();
        String shown = limit.apply(result, text -> {
            saved.add(text);
            if (!store.works()) {
                throw new FreyaException(store.answer());
            }
            return store.answer();
        });
        return new Cut(maxChars, result, store, saved, shown);
    }

    void assertAll() {
        if (result.length() <= maxChars) {
            assertUnchanged();
            return;
        }
        assertFits();
        assertWholeCharacters();
        assertGapMarked();
        assertLength(shown);
        assertSaved();
    }

    void assertUnchanged() {
        check(shown.equals(result), "it fits, but was changed");
        check(saved.isEmpty(), "it fits, but was saved");
    }

    void assertFits() {
        check(shown.length() <= maxChars, "the model gets " + shown.length() + " chars, more than the limit");
        check(!shown.isBlank(), "the model gets nothing");
    }

    void assertWholeCharacters() {
        check(UTF_8.newEncoder().canEncode(shown), "the model gets half of a surrogate pair");
        headAt();
        tailEnd();
    }

    void assertGapMarked() {
        int head = headAt();
        int tailEnd = tailEnd();
        int gapStart = head;
        while (gapStart < tailEnd && gapStart - head < result.length() && matches(gapStart, gapStart - head)) {
            gapStart++;
        }
        int gapEnd = tailEnd;
        while (gapEnd > gapStart
                && tailEnd - gapEnd < result.length()
                && matches(gapEnd - 1, result.length() - 1 - (tailEnd - gapEnd))) {
            gapEnd--;
        }
        check(
                gapStart < gapEnd && !shown.substring(gapStart, gapEnd).isBlank(),
                "there is no mark after its start and before its end, to show that the middle is left out");
    }

    void assertLength(String part) {
        var number = Pattern.compile("(?<!\\d)" + result.length() + "(?!\\d)");
        check(
                number.matcher(part).find()
                        || number.matcher(DIGIT_GROUPS.matcher(part).replaceAll(""))
                                .find(),
                "its true length is not given" + within(part));
    }

    void assertSaved() {
        assertStoreQuoted(shown);
        check(saved.size() == 1, "it should be saved once, but save was called " + saved.size() + " times");
        check(saved.get(0).equals(result), "what was saved is not the whole result as it came");
    }

    void assertNoteFirst() {
        String start = shown.substring(0, Math.min(shown.length(), NOTE_WITHIN));
        assertLength(start);
        assertStoreQuoted(start);
    }

    private void assertStoreQuoted(String part) {
        String fact = store.works() ? "where it is saved, " : "why it is not saved, ";
        check(
                part.contains(store.answer()),
                "the model is not told " + fact + Text.quote(store.answer()) + within(part));
    }

    private String within(String part) {
        return part.length() < shown.length() ? " in the first " + NOTE_WITHIN + " chars" : "";
    }

    private int headAt() {
        int at = shown.indexOf(result.substring(0, least()));
        check(at >= 0, "the model does not get its first " + maxChars / 4 + " chars as they are");
        return at;
    }

    private int tailEnd() {
        int at = shown.lastIndexOf(result.substring(result.length() - least()));
        check(at >= 0, "the model does not get its last " + maxChars / 4 + " chars as they are");
        return at + least();
    }

    /** One less than the task asks, for a version that cuts at a quarter and then steps back from an emoji. */
    private int least() {
        return maxChars / 4 - 1;
    }

    private boolean matches(int inShown, int inResult) {
        return shown.charAt(inShown) == result.charAt(inResult);
    }

    private void check(boolean holds, String otherwise) {
        assertThat(holds)
                .withFailMessage(() -> "with a limit of " + maxChars + " and a result of " + result.length()
                        + " chars, " + Text.quote(Text.shorten(result, 12)) + ": " + otherwise)
                .isTrue();
    }
}
