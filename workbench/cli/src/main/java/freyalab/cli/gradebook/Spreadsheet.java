package freyalab.cli.gradebook;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.text.Text;
import freyalab.kit.text.TextFiles;
import freyalab.kit.text.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;

/** CSV files that a teacher also opens in a spreadsheet. */
public final class Spreadsheet {
    private static final int MAX_BYTES = 20 * 1024 * 1024;
    private static final Pattern SEPARATOR = Pattern.compile("[,;\t]");

    /** Text that a spreadsheet would convert: formulas, numbers, dates and truth values. */
    private static final Pattern NOT_PLAIN_TEXT = Pattern.compile(
            "(?is)\\P{L}.*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ .]?\\d+");

    private Spreadsheet() {}

    /** A user's text as a cell: without control characters, and with an apostrophe in front if it needs one. */
    public static String text(String text) {
        String plain = Text.plain(text);
        return NOT_PLAIN_TEXT.matcher(plain).matches() ? "'" + plain : plain;
    }

    /** With commas, in UTF-8, and with a byte order mark, without which Excel garbles a Chinese name. */
    public static byte[] csv(List<? extends List<?>> rows) {
        var text = new StringBuilder("\uFEFF");
        try (var csv = new CSVPrinter(text, CSVFormat.RFC4180)) {
            csv.printRecords(rows);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString().getBytes(UTF_8);
    }

    /**
     * The headings and the rows that are not empty, each with as many cells as there are headings.
     *
     * @throws UsageException if it is not such a table
     */
    static List<List<String>> read(Path file) {
        if (String.valueOf(file.getFileName()).matches("(?i).*\\.(xlsx?|ods|numbers)")) {
            throw new UsageException(tr("%s is not a CSV file; give the file as the platform exported it", file));
        }
        String text = TextFiles.read(file, MAX_BYTES);
        // On both platforms the first heading is a plain word, so the separator follows it.
        String separator = SEPARATOR
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse(",");
        var rows = new ArrayList<List<String>>();
        try (var parser = CSVParser.parse(
                text, CSVFormat.RFC4180.builder().setDelimiter(separator).get())) {
            for (CSVRecord row : parser) {
                if (!row.stream().allMatch(String::isBlank)) {
                    rows.add(
                            rows.isEmpty()
                                    ? row.toList()
                                    : cells(row, rows.get(0).size(), file));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw new UsageException(tr("%s has a quotation mark out of place; export it again", file));
        }
        if (rows.size() < 2) {
            throw new UsageException(tr("%s has no rows for students; export it again", file));
        }
        return rows;
    }

    private static List<String> cells(CSVRecord row, int count, Path file) {
        if (row.size() != count) {
            throw new UsageException(tr(
                    "row %d of %s has %d cells, but the first row has %d; give the file as the platform exported it",
                    row.getRecordNumber(), file, row.size(), count));
        }
        return row.toList();
    }
}
