package freyalab.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.kit.text.Text;
import java.io.StringWriter;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results in the XML format that CI servers read. */
public record JunitReport(long seed, List<Suite> suites) {
    private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cs}\\uFFFE\\uFFFF]");

    public record Suite(String name, List<Case> cases) {}

    public record Case(String className, String name, Outcome outcome, String message, String details) {}

    /** All but the first are named as the element that stands inside the test case. */
    public enum Outcome {
        PASSED,
        FAILURE,
        ERROR,
        SKIPPED
    }

    public byte[] toXml() {
        var text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            open(xml, "testsuites");
            for (Suite suite : suites) {
                write(xml, suite);
            }
            xml.writeEndDocument();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("writing to memory failed", e);
        }
        return (text + "\n").getBytes(UTF_8);
    }

    private void write(XMLStreamWriter xml, Suite suite) throws XMLStreamException {
        open(xml, "testsuite");
        xml.writeAttribute("name", forXml(suite.name()));
        xml.writeAttribute("tests", String.valueOf(suite.cases().size()));
        xml.writeAttribute("failures", count(suite, Outcome.FAILURE));
        xml.writeAttribute("errors", count(suite, Outcome.ERROR));
        xml.writeAttribute("skipped", count(suite, Outcome.SKIPPED));
        open(xml, "properties");
        property(xml, "course_version", LabJar.version());
        property(xml, "seed", String.valueOf(seed));
        xml.writeEndElement();
        for (Case test : suite.cases()) {
            write(xml, test);
        }
        xml.writeEndElement();
    }

    private static void write(XMLStreamWriter xml, Case test) throws XMLStreamException {
        open(xml, "testcase");
        xml.writeAttribute("classname", test.className());
        xml.writeAttribute("name", test.name());
        if (test.outcome() != Outcome.PASSED) {
            xml.writeStartElement(test.outcome().name().toLowerCase(Locale.ROOT));
            xml.writeAttribute("message", forXml(test.message()));
            xml.writeCharacters(forXml(test.details()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String count(Suite suite, Outcome outcome) {
        return String.valueOf(
                suite.cases().stream().filter(test -> test.outcome() == outcome).count());
    }

    private static void property(XMLStreamWriter xml, String name, String value) throws XMLStreamException {
        xml.writeEmptyElement("property");
        xml.writeAttribute("name", name);
        xml.writeAttribute("value", value);
    }

    private static void open(XMLStreamWriter xml, String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    private static String forXml(String text) {
        return NOT_IN_XML.matcher(Text.plain(text)).replaceAll("\uFFFD");
    }
}
