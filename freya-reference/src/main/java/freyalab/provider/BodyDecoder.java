package freyalab.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import freyalab.stream.EventTooLargeException;
import freyalab.stream.SseEvent;
import freyalab.stream.SseParser;
import freyalab.support.Cancellation;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;

/**
 * Turns the body of a successful response into chunks for the vendor's reader. The first byte tells an event stream
 * from plain JSON, because the content type is too often wrong.
 */
final class BodyDecoder {
    private enum Format {
        NOT_YET_KNOWN,
        EVENTS,
        JSON
    }

    private final boolean labelledAsEvents;
    private final SseParser parser;
    private final Dialect.ChunkReader reader;
    private final ReplyDraft draft;

    private final JsonCursor json = new JsonCursor();
    private final Envelope envelope = new Envelope();
    private Format format = Format.NOT_YET_KNOWN;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private boolean sawChunk;

    BodyDecoder(Map<String, String> headers, SseParser parser, Dialect.ChunkReader reader, ReplyDraft draft) {
        labelledAsEvents = headers.getOrDefault("content-type", "").contains("event-stream");
        this.parser = parser;
        this.reader = reader;
        this.draft = draft;
    }

    void feed(byte[] bytes, Cancellation cancellation) {
        if (format == Format.EVENTS) {
            feedEvents(bytes, cancellation);
            return;
        }
        if (held.size() + bytes.length > SseParser.MAX_EVENT_BYTES) {
            throw ReplyFault.tooLarge(SseParser.MAX_EVENT_BYTES + " bytes of plain JSON");
        }
        held.writeBytes(bytes);
        if (format == Format.NOT_YET_KNOWN) {
            format = formatOf(bytes);
        }
        if (format == Format.EVENTS) {
            feedEvents(held.toByteArray(), cancellation);
        }
    }

    private static Format formatOf(byte[] bytes) {
        for (byte first : bytes) {
            if (first == '<') {
                throw ReplyFault.foreign("a web page");
            }
            // Bytes are signed, so this passes over a byte order mark as well as white space.
            if (first > ' ') {
                return first == '{' || first == '[' ? Format.JSON : Format.EVENTS;
            }
        }
        return Format.NOT_YET_KNOWN;
    }

    private void feedEvents(byte[] bytes, Cancellation cancellation) {
        try {
            parser.feed(bytes, event -> {
                cancellation.throwIfCancelled();
                accept(event);
            });
        } catch (EventTooLargeException e) {
            throw ReplyFault.tooLarge(SseParser.MAX_EVENT_BYTES + " bytes in one event");
        }
    }

    private void accept(SseEvent event) {
        if (draft.isClosed()) {
            return;
        }
        boolean wasComplete = draft.isComplete();
        try {
            read(event.type(), event.data().strip());
        } catch (ReplyFault fault) {
            // A gateway that stumbles after the model has finished takes nothing away from the reply.
            if (!wasComplete || !fault.isNoise()) {
                throw fault;
            }
            draft.close();
        }
    }

    private void read(String type, String data) {
        if (type.equals("error")) {
            throw ReplyFault.reported(data);
        }
        if (data.equals("[DONE]")) {
            draft.close();
        } else if (type.equals(SseEvent.DEFAULT_TYPE) || data.startsWith("{")) {
            try {
                if (!reader.skim(data)) {
                    readChunks(data);
                }
            } catch (JacksonException e) {
                throw ReplyFault.notJson(data);
            }
        }
    }

    /** Call when no more bytes will come. Afterwards the draft is complete. */
    void end() {
        if (format == Format.JSON) {
            readWholeBody(held.toString(UTF_8).replaceFirst("^\uFEFF", ""));
        }
        if (draft.isComplete()) {
            return;
        }
        if (format == Format.EVENTS && !sawChunk && !labelledAsEvents) {
            throw ReplyFault.foreign("neither events nor JSON");
        }
        throw ReplyFault.truncated();
    }

    private void readWholeBody(String body) {
        int documents;
        try {
            documents = readChunks(body);
        } catch (UnexpectedEndOfInputException e) {
            throw ReplyFault.truncated();
        } catch (JacksonException e) {
            throw ReplyFault.notJson(body);
        }
        if (!sawChunk) {
            throw ReplyFault.foreign("JSON of another kind");
        }
        // One whole document is its own proof that nothing is missing.
        if (documents == 1 && draft.progress() > 0) {
            draft.finish();
        }
    }

    /** Reads an object, an array of them, or several in a row, and returns how many stood at the top. */
    private int readChunks(String text) {
        int documents = 0;
        json.load(envelope.strip(text), text);
        for (; json.nextDocument(); documents++) {
            if (!json.isContainer() && !json.text().isEmpty()) {
                throw ReplyFault.notJson(text);
            }
            json.forEachObject(() -> readChunk(text));
        }
        return documents;
    }

    private void readChunk(String text) {
        boolean isChunk = false;
        boolean complains = false;
        while (json.nextField()) {
            String field = json.name();
            if (reader.read(field, json)) {
                isChunk = true;
            } else if (field.equals("error")) {
                json.failIfPresent();
            } else if (Failures.MESSAGE_FIELDS.contains(field)) {
                complains |= !json.text().isEmpty();
            } else {
                json.skip();
            }
        }
        draft.throwIfFailed();
        if (complains && !isChunk) {
            throw ReplyFault.reported(text); // An error with no wrapper.
        }
        sawChunk |= isChunk;
    }
}
