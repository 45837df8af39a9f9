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
    private final Vendor.ChunkReader reader;
    private final ReplyBuilder reply;

    private Format format = Format.NOT_YET_KNOWN;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private boolean sawChunk;

    BodyDecoder(Map<String, String> headers, SseParser parser, Vendor.ChunkReader reader, ReplyBuilder reply) {
        labelledAsEvents = headers.getOrDefault("content-type", "").contains("event-stream");
        this.parser = parser;
        this.reader = reader;
        this.reply = reply;
    }

    void feed(byte[] bytes, Cancellation cancellation) {
        if (format == Format.EVENTS) {
            feedEvents(bytes, cancellation);
            return;
        }
        if (held.size() + bytes.length > SseParser.MAX_EVENT_BYTES) {
            throw BadReplyException.tooLarge(SseParser.MAX_EVENT_BYTES + " bytes of plain JSON");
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
                throw BadReplyException.notAModelReply("a web page");
            }
            // Bytes are signed, so this skips a byte order mark as well as white space.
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
            throw BadReplyException.tooLarge(SseParser.MAX_EVENT_BYTES + " bytes in one event");
        }
    }

    private void accept(SseEvent event) {
        if (reply.isClosed()) {
            return;
        }
        boolean wasComplete = reply.isComplete();
        try {
            read(event.type(), event.data().strip());
        } catch (BadReplyException bad) {
            // Some gateways send an error after the model has finished. The reply is still complete.
            if (!wasComplete || !bad.isHarmlessAfterFinish()) {
                throw bad;
            }
            reply.close();
        }
    }

    private void read(String type, String data) {
        if (type.equals("error")) {
            throw BadReplyException.reported(data);
        }
        if (reader.readUnparsed(data)) {
            reply.throwIfFailed();
            return;
        }
        if (type.equals(SseEvent.DEFAULT_TYPE) || data.startsWith("{")) {
            try {
                readChunks(data);
            } catch (JacksonException e) {
                throw BadReplyException.notJson(data);
            }
        }
    }

    /** Call when no more bytes will come. Afterwards the reply is complete. */
    void end() {
        if (format == Format.JSON) {
            readWholeBody(held.toString(UTF_8).replaceFirst("^\uFEFF", ""));
        }
        if (reply.isComplete()) {
            return;
        }
        if (format == Format.EVENTS && !sawChunk && !labelledAsEvents) {
            throw BadReplyException.notAModelReply("neither events nor JSON");
        }
        throw BadReplyException.truncated();
    }

    private void readWholeBody(String body) {
        int documents;
        try {
            documents = readChunks(body);
        } catch (UnexpectedEndOfInputException e) {
            throw BadReplyException.truncated();
        } catch (JacksonException e) {
            throw BadReplyException.notJson(body);
        }
        if (!sawChunk) {
            throw BadReplyException.notAModelReply("JSON of another kind");
        }
        // A single JSON document that parsed cannot have been cut short, so it needs no finish reason.
        if (documents == 1 && reply.progress() > 0) {
            reply.finish();
        }
    }

    /** Reads an object, an array of them, or several in a row, and returns how many stood at the top. */
    private int readChunks(String text) {
        int documents = 0;
        var json = new JsonCursor(text);
        for (; json.nextDocument(); documents++) {
            if (!json.isContainer() && !json.text().isEmpty()) {
                throw BadReplyException.notJson(text);
            }
            json.forEachObject(() -> readChunk(json, text));
        }
        return documents;
    }

    private void readChunk(JsonCursor json, String text) {
        boolean isChunk = false;
        boolean hasErrorText = false;
        while (json.nextField()) {
            String field = json.name();
            if (reader.readField(field, json)) {
                isChunk = true;
            } else if (field.equals("error")) {
                json.failIfPresent();
            } else if (ErrorBody.MESSAGE_FIELDS.contains(field)) {
                hasErrorText |= !json.text().isEmpty();
            } else {
                json.skip();
            }
        }
        reader.endChunk();
        reply.throwIfFailed();
        if (hasErrorText && !isChunk) {
            throw BadReplyException.reported(text); // An error with no wrapper.
        }
        sawChunk |= isChunk;
    }
}
