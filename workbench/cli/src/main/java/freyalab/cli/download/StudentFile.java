package freyalab.cli.download;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import freyalab.kit.work.JavaText;
import freyalab.kit.work.RejectedException;
import java.util.function.Supplier;

/**
 * A file that was found in a submission.
 *
 * @param folder such as {@code work.zip/work/ch08/}; empty at the top
 * @param ascii its bytes, good for finding names in any encoding; empty if it was not read
 * @param text throws a {@link RejectedException} if it cannot be read
 */
record StudentFile(String folder, String name, Kind kind, String ascii, Supplier<String> text) {
    enum Kind {
        JAVA,
        TOO_LARGE_JAVA,
        LINK,
        ARCHIVE,
        OTHER
    }

    static StudentFile of(String folder, String name, Kind kind, byte[] bytes, Encoding encoding) {
        // UTF-16 has a NUL beside each ASCII letter.
        String ascii = new String(bytes, ISO_8859_1).replace("\0", "");
        return new StudentFile(
                folder,
                name,
                kind,
                ascii,
                () -> encoding.text(bytes)
                        .orElseThrow(() -> new RejectedException(tr(
                                "%s is not %s text; give its encoding with --encoding, such as GBK or UTF-16",
                                folder + name, encoding.other()))));
    }

    /** @param problem what is wrong with it, if it turns out to be needed */
    static StudentFile unread(String folder, String name, Kind kind, Supplier<String> problem) {
        return new StudentFile(folder, name, kind, "", () -> {
            throw new RejectedException(problem.get());
        });
    }

    String path() {
        return folder + name;
    }

    boolean isJava() {
        return kind == Kind.JAVA || kind == Kind.TOO_LARGE_JAVA;
    }

    /** @throws RejectedException with the reason, unless its text can be read */
    void requireReadable() {
        String unused = text.get();
    }

    boolean declares(String type) {
        return ascii.contains(type) && JavaText.topLevelTypes(textOrAscii()).contains(type);
    }

    private String textOrAscii() {
        try {
            return text.get();
        } catch (RejectedException e) {
            return ascii;
        }
    }
}
