package freyalab.ch06.tornwrite;

import static freyalab.kit.text.Text.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import freyalab.kit.contract.Choices;
import freyalab.kit.lab.Version;
import freyalab.session.MemoryStorage;
import freyalab.session.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file of whole records, then a bad line that has its line end, and then anything. */
record DamagedFile(String record, int records, String badLine, String rest) {
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Pattern GROUPED_DIGITS = Pattern.compile("\\d{1,3}([,.'_ \u00a0\u202f]\\d{3})+");

    static DamagedFile generate(Choices choices) {
        String record = choices.oneOf(Step.AWKWARD);
        return new DamagedFile(
                record,
                choices.size(4, 1_500),
                choices.oneOf(List.of("{\"dam", "{\"looks\":\"whole\"}", "", " ", "\0\0")),
                choices.oneOf(List.of("", record + "\n", "{\"to", record + "\n{\"to", record + "\n{\"again\n")));
    }

    void assertRefusedBy(Version<Log> version, String id) {
        byte[] file = ((record + "\n").repeat(records) + badLine + "\n" + rest).getBytes(UTF_8);
        var disk = new MemoryStorage();
        try {
            try (Storage.Output out = disk.open(id)) {
                out.append(file);
            }
            String refusal = Recovery.open(version, disk, id, record::equals).refusal();
            assertThat(refusal)
                    .withFailMessage("%s, but recover() threw no FreyaException", this)
                    .isNotNull();
            assertThat(numbersIn(String.valueOf(refusal)))
                    .withFailMessage("%s, but the error does not give the line's number: %s", this, refusal)
                    .contains(String.valueOf(records + 1));
            assertThat(Arrays.equals(disk.read(id), file)
                            && disk.setAsideSoFar().isEmpty())
                    .withFailMessage("%s, but it changed the file or set something aside", this)
                    .isTrue();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads "line 1,200", "第4行" and "line 007" alike. */
    private static Stream<String> numbersIn(String message) {
        return Stream.of(DIGITS, GROUPED_DIGITS)
                .flatMap(pattern -> pattern.matcher(message).results())
                .map(number -> number.group().replaceAll("^0+|\\D", ""));
    }

    @Override
    public String toString() {
        return "after " + records + " lines " + quote(record) + ", the reader refuses line " + (records + 1) + ", "
                + quote(badLine) + (rest.isEmpty() ? ", the last" : ", which is followed by " + quote(rest));
    }
}
