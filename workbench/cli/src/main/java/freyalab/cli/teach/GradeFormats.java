package freyalab.cli.teach;

import freyalab.cli.teach.Grade.LabGrade;
import freyalab.kit.text.Table;
import freyalab.kit.text.Text;
import freyalab.support.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** The same grades for a person, a spreadsheet, a CI server and Gradescope. */
final class GradeFormats {
    /** Text that a spreadsheet would convert: formulas, numbers, dates and truth values. */
    private static final Pattern NOT_PLAIN_TEXT = Pattern.compile(
            "(?is)\\P{L}.*|true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ .]?\\d+");

    private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cs}\\uFFFE\\uFFFF]");

    private GradeFormats() {}

    static String table(List<Grade> grades) {
        var table = new Table("submission", "lab", "score", "");
        for (Grade grade : grades) {
            List<LabGrade> handedIn = grade.labs().stream()
                    .filter(lab -> !lab.summary().equals(Grade.NOT_HANDED_IN))
                    .toList();
            handedIn.forEach(
                    lab -> table.row(grade.name(), lab.id(), lab.score() + "/" + lab.maxScore(), lab.summary()));
            String note = handedIn.size() + " of " + grade.labs().size() + " labs handed in";
            table.row(grade.name(), "total", grade.score() + "/" + grade.maxScore(), note);
        }
        return table.toString();
    }

    /** With a byte order mark, without which Excel garbles a Chinese name. */
    static String csv(List<Grade> grades) throws IOException {
        var text = new StringBuilder("\uFEFF");
        var csv = new CSVPrinter(text, CSVFormat.RFC4180);
        var headings = new ArrayList<>(List.of("submission", "score", "max_score"));
        grades.get(0).labs().forEach(lab -> headings.add(lab.id()));
        csv.printRecord(headings);
        for (Grade grade : grades) {
            String name = Text.plain(grade.name());
            csv.print(NOT_PLAIN_TEXT.matcher(name).matches() ? "'" + name : name);
            csv.print(grade.score());
            csv.print(grade.maxScore());
            csv.printRecord(grade.labs().stream().map(LabGrade::score));
        }
        return text.toString();
    }

    static String gradescope(Grade grade, long seed) {
        var results = Json.MAPPER.createObjectNode().put("score", grade.score());
        results.put("output", "To try the same inputs: ./lab check --seed " + seed);
        var tests = results.putArray("tests");
        for (Mark mark : grade.marks()) {
            tests.addObject()
                    .put("name", mark.name())
                    .put("score", mark.score())
                    .put("max_score", mark.maxScore())
                    .put("status", mark.passed() ? "passed" : "failed")
                    .put("output", mark.feedback())
                    .put("output_format", "text");
        }
        return results.toPrettyString() + "\n";
    }

    static String junit(List<Grade> grades) throws XMLStreamException {
        var text = new StringWriter();
        XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        xml.writeStartDocument("UTF-8", "1.0");
        open(xml, "testsuites");
        for (Grade grade : grades) {
            List<Mark> marks = grade.marks();
            long skipped =
                    marks.stream().filter(m -> !m.passed() && m.maxScore() == 0).count();
            open(xml, "testsuite");
            xml.writeAttribute("name", forXml(grade.name()));
            xml.writeAttribute("tests", String.valueOf(marks.size()));
            xml.writeAttribute("failures", String.valueOf(grade.maxScore() - grade.score()));
            xml.writeAttribute("errors", "0");
            xml.writeAttribute("skipped", String.valueOf(skipped));
            for (Mark mark : marks) {
                testCase(xml, mark);
            }
            xml.writeEndElement();
        }
        xml.writeEndDocument();
        return text + "\n";
    }

    private static void testCase(XMLStreamWriter xml, Mark mark) throws XMLStreamException {
        open(xml, "testcase");
        xml.writeAttribute("classname", mark.lab());
        xml.writeAttribute("name", mark.result().id());
        if (!mark.passed()) {
            xml.writeStartElement(mark.maxScore() == 0 ? "skipped" : "failure");
            xml.writeAttribute("message", forXml(mark.result().message()));
            xml.writeCharacters(forXml(mark.feedback()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static void open(XMLStreamWriter xml, String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    private static String forXml(String text) {
        return NOT_IN_XML.matcher(Text.plain(text)).replaceAll("\uFFFD");
    }
}
