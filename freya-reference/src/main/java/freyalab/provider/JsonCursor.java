package freyalab.provider;

import java.io.StringWriter;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Walks JSON token by token, building no tree. Every method that reads a value consumes all of it, and takes null or a
 * value of an unexpected type as empty. That one rule covers most of the ways in which servers differ.
 */
public final class JsonCursor {
    private static final JsonFactory FACTORY = new JsonFactory();

    private final String source;
    private final JsonParser parser;

    JsonCursor(String source) {
        this.source = source;
        parser = FACTORY.createParser(ObjectReadContext.empty(), source);
    }

    /** Moves to the next top-level value, if there is one. After the last, the parser closes itself. */
    boolean nextDocument() {
        return parser.nextToken() != null;
    }

    /** Moves to the value of the current object's next field, if there is one. */
    public boolean nextField() {
        return parser.nextToken() == JsonToken.PROPERTY_NAME && parser.nextToken() != null;
    }

    /** The name of the field whose value is under the cursor. */
    public String name() {
        return parser.currentName();
    }

    public boolean isContainer() {
        return parser.currentToken().isStructStart();
    }

    /** Whether the value is an object, whose fields must now be read. Any other value is skipped. */
    public boolean enterObject() {
        if (parser.isExpectedStartObjectToken()) {
            return true;
        }
        skip();
        return false;
    }

    /** Runs the reader on each item of an array. A lone value counts as an array of one. */
    public void forEachItem(Runnable reader) {
        if (!parser.isExpectedStartArrayToken()) {
            reader.run();
            return;
        }
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            reader.run();
        }
    }

    /** Runs the reader of fields on an object, or on each object of an array. */
    public void forEachObject(Runnable reader) {
        forEachItem(() -> {
            if (enterObject()) {
                reader.run();
            }
        });
    }

    /** A string, number or boolean as text. */
    public String text() {
        if (isContainer() || parser.hasToken(JsonToken.VALUE_NULL)) {
            skip();
            return "";
        }
        return parser.getString();
    }

    /** As {@link #text}, but an object or array is returned as JSON, with its numbers digit for digit. */
    public String textOrJson() {
        if (!isContainer()) {
            return text();
        }
        var json = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(ObjectWriteContext.empty(), json)) {
            generator.copyCurrentStructureExact(parser);
        }
        return json.toString();
    }

    /** A whole number, which may be written as a string. */
    public long number(long otherwise) {
        if (parser.hasToken(JsonToken.VALUE_NUMBER_INT)) {
            return parser.getLongValue();
        }
        String text = text();
        return text.matches("\\d{1,15}(\\.0+)?") ? (long) Double.parseDouble(text) : otherwise;
    }

    /** Reads an {@code error} field, and fails the call unless it is empty. Some servers put one in every chunk. */
    public void failIfPresent() {
        if (isNotEmpty()) {
            throw BadReplyException.reported(source);
        }
    }

    private boolean isNotEmpty() {
        int depth = 0;
        for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
            if (token.isScalarValue() && !text().matches("|0|false")) {
                return true;
            }
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (depth == 0) {
                return false;
            }
        }
    }

    public void skip() {
        parser.skipChildren();
    }
}
