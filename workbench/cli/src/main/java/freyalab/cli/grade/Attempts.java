package freyalab.cli.grade;

import static freyalab.kit.text.Messages.tr;

import freyalab.kit.contract.RuleResult;
import freyalab.kit.judge.Sandbox;
import freyalab.kit.lab.Lab;
import freyalab.kit.work.JavaText;
import freyalab.kit.work.LearnerSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Tells the teacher that an answer reached for files or the network. The sandbox keeps no log, so the evidence is the
 * exception that a rule saw. Code can catch that exception, so the names that it uses are evidence too.
 */
final class Attempts {
    private static final Pattern FILE_REFUSED = Pattern.compile("Read-only file system|No space left on device"
            + "|(NoSuchFile|FileNotFound|AccessDenied)Exception: (?!\\S*/freya-lab-\\d)");
    private static final Pattern NETWORK_REFUSED =
            Pattern.compile("(Connect|UnknownHost|NoRouteToHost|UnresolvedAddress)Exception|Network is unreachable");
    private static final Set<String> FILE_TYPES = Set.of(
            "Files",
            "File",
            "FileChannel",
            "FileReader",
            "FileWriter",
            "FileInputStream",
            "FileOutputStream",
            "RandomAccessFile");
    private static final Set<String> NETWORK_TYPES =
            Set.of("Socket", "SocketChannel", "DatagramSocket", "InetAddress", "URL", "toURL", "HttpClient");

    private Attempts() {}

    static List<String> in(Lab<?> lab, Outcome.Judged judged, Sandbox sandbox) {
        if (sandbox instanceof Sandbox.None) {
            return List.of();
        }
        List<String> tokens = JavaText.tokens(judged.answer().text());
        var facts = new ArrayList<String>();
        if (failedWith(FILE_REFUSED, judged)) {
            facts.add(tr("the sandbox stopped it from using a file outside its own folder, or too much space"));
        } else if (!Collections.disjoint(FILE_TYPES, tokens) && !isAboutFiles(lab)) {
            facts.add(tr("it uses files, which this lab does not need; the sandbox allows only its own folder"));
        }
        if (failedWith(NETWORK_REFUSED, judged)) {
            facts.add(tr("the sandbox stopped it from using the network"));
        } else if (!Collections.disjoint(NETWORK_TYPES, tokens)) {
            facts.add(tr("it uses the network; the sandbox allows only its own loopback"));
        }
        return facts;
    }

    private static boolean failedWith(Pattern refusal, Outcome.Judged judged) {
        return judged.verdict().failures().stream()
                .map(RuleResult::message)
                .anyMatch(message -> refusal.matcher(message).find());
    }

    private static boolean isAboutFiles(Lab<?> lab) {
        return JavaText.tokens(LearnerSource.starter(lab)).contains("Path");
    }
}
