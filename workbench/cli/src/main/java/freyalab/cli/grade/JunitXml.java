package freyalab.cli.grade;

import freyalab.cli.LabJar;
import freyalab.kit.contract.RuleResult.Status;
import freyalab.kit.text.Text;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** The marks for a CI server: a suite for each student, and a test case for each rule. */
final class JunitXml {
    private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cs}\\uFFFE\\uFFFF]");

    private final StringWriter text = new StringWriter();
    private final XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);

    private JunitXml() throws XMLStreamException {}

    static String of(Scheme scheme, List<Grade> grades) throws XMLStreamException {
        var writer = new JunitXml();
        writer.xml.writeStartDocument("UTF-8", "1.0");
        writer.open("testsuites");
        for (Grade grade : grades) {
            writer.suite(scheme, grade);
        }
        writer.xml.writeEndDocument();
        return writer.text + "\n";
    }

    private void suite(Scheme scheme, Grade grade) throws XMLStreamException {
        List<String> kinds = grade.labs().stream()
                .flatMap(lab -> lab.marks().stream().map(mark -> kind(lab, mark)))
                .toList();
        open("testsuite");
        xml.writeAttribute("name", forXml(grade.name()));
        xml.writeAttribute("tests", String.valueOf(kinds.size()));
        xml.writeAttribute("failures", count(kinds, "failure"));
        xml.writeAttribute("errors", count(kinds, "error"));
        xml.writeAttribute("skipped", count(kinds, "skipped"));
        open("properties");
        property("course_version", LabJar.version());
        property("seed", String.valueOf(scheme.seed()));
        xml.writeEndElement();
        for (LabGrade lab : grade.labs()) {
            for (Mark mark : lab.marks()) {
                testCase(mark, kind(lab, mark));
            }
        }
        xml.writeEndElement();
    }

    /** The element inside the test case; empty for a pass. */
    private static String kind(LabGrade lab, Mark mark) {
        if (mark.passed()) {
            return "";
        }
        if (!mark.counts() || mark.result().status() == Status.NOT_RUN) {
            return "skipped";
        }
        return lab.marked() ? "failure" : "error";
    }

    private static String count(List<String> kinds, String kind) {
        return String.valueOf(kinds.stream().filter(kind::equals).count());
    }

    private void property(String name, String value) throws XMLStreamException {
        xml.writeEmptyElement("property");
        xml.writeAttribute("name", name);
        xml.writeAttribute("value", value);
    }

    private void testCase(Mark mark, String kind) throws XMLStreamException {
        open("testcase");
        xml.writeAttribute("classname", mark.lab().id());
        xml.writeAttribute("name", mark.result().id());
        if (!kind.isEmpty()) {
            xml.writeStartElement(kind);
            xml.writeAttribute("message", forXml(mark.result().message()));
            xml.writeCharacters(forXml(mark.feedback()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private void open(String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    private static String forXml(String text) {
        return NOT_IN_XML.matcher(Text.plain(text)).replaceAll("\uFFFD");
    }
}
