package freyalab.cli.chaos;

import static freyalab.kit.text.Messages.tr;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.agent.Observation;
import freyalab.cli.UsageText;
import freyalab.cli.share.Entry;
import freyalab.cli.share.Entry.Kind;
import freyalab.cli.share.Field;
import freyalab.cli.trace.MessageEntries;
import freyalab.cli.trace.RequestBody;
import freyalab.compaction.Compacted;
import freyalab.message.Message;
import freyalab.message.Usage;
import freyalab.proxy.ModelNotice;
import freyalab.session.MessageJson;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A run in full, up to its violation, for a page. Few runs get a page, so an entry is made only when it is asked for. */
final class RunRecording {
    private final List<Supplier<Entry>> entries = new ArrayList<>();
    private StringBuilder shown = new StringBuilder();
    private byte[] requestJustSent = {};
    private int step;
    private boolean ended;

    synchronized void begin(int stepNumber) {
        step = stepNumber;
    }

    synchronized List<Entry> entries() {
        return entries.stream().map(Supplier::get).toList();
    }

    /** A turn and a request have entries of their own, with more than the log's lines about them. */
    void note(RunLog.Kind kind, String text) {
        if (kind != RunLog.Kind.TURN && kind != RunLog.Kind.REQUEST && kind != RunLog.Kind.FALLBACK) {
            add(() -> Entry.of(kind == RunLog.Kind.TOOL ? Kind.CALL : Kind.NOTICE, text));
        }
    }

    void message(Message message) {
        add(() -> MessageEntries.of(message));
    }

    /** Returns who must hear of the response. That is not compared, because it is the agent's input. */
    synchronized Consumer<Exchange> request(String title, byte[] body) {
        shown = new StringBuilder();
        var response = new AtomicReference<Exchange>();
        add(() -> {
            Entry entry = Entry.of(Kind.REQUEST, title).with(new Field(tr("As sent"), RequestBody.parts(body), true));
            return response.get() == null ? entry : withResponse(entry, response.get());
        });
        requestJustSent = body;
        return response::set;
    }

    private static Entry withResponse(Entry request, Exchange response) {
        String text = new String(response.body().getBytes(ISO_8859_1), UTF_8);
        Usage billed = response.billed();
        return request.withNote("HTTP " + response.status()
                        + (billed.equals(Usage.NONE) ? "" : " · " + UsageText.tokens(billed)))
                .withContext(Field.folded(tr("The response, as far as the agent read it"), text));
    }

    /** A reply is one entry, because a right part may cut it into other pieces than the reference does. */
    synchronized void userSees(String piece) {
        StringBuilder reply = shown;
        if (reply.isEmpty()) {
            add(() -> Entry.of(Kind.REPLY, tr("The user sees")).with("", reply.toString()));
        }
        reply.append(piece);
    }

    void heard(Object event) {
        if (event instanceof Observation seen) {
            message(seen.result().message());
        } else if (event instanceof ModelNotice notice) {
            add(() -> Entry.of(Kind.NOTICE, notice.text()));
        } else if (event instanceof Compacted pass) {
            add(() -> Entry.of(Kind.NOTICE, tr("Compaction"))
                    .with("", UsageText.compacted(pass))
                    .with(Field.folded(tr("Summary"), pass.summary())));
        }
    }

    void reopened(List<Message> transcript) {
        add(() -> Entry.of(Kind.NOTICE, tr("The session is opened again"))
                .with(new Field(
                        tr("Its messages"),
                        transcript.stream()
                                .map(message -> MessageJson.toJson(message).toString())
                                .toList(),
                        true)));
    }

    synchronized void broken(Violation violation) {
        byte[] request = requestJustSent;
        add(() -> Entry.of(Kind.FAILURE, tr("Broken: %s", violation.invariant().description()))
                .with("", violation.evidence())
                .with(new Field(tr("The messages of the request"), messagesOf(request), false)));
        ended = true;
    }

    private static List<String> messagesOf(byte[] request) {
        return RequestBody.parts(request).stream()
                .filter(part -> part.startsWith("{\"role\"") || part.startsWith(",{\"role\""))
                .toList();
    }

    private synchronized void add(Supplier<Entry> entry) {
        requestJustSent = new byte[0];
        int during = step;
        if (!ended) {
            entries.add(() -> {
                Entry made = entry.get();
                return made.withNote(tr("step %d", during) + (made.note().isEmpty() ? "" : " · " + made.note()));
            });
        }
    }
}
