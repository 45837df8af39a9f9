package freyalab.config;

import freyalab.support.FreyaException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/** Reads a JSON file into settings that remember their lines, which Jackson's own trees do not. */
final class ConfigFile {
    private static final int MAX_BYTES = 4 * 1024 * 1024;
    private static final int FORMAT_VERSION = 1;

    private ConfigFile() {}

    /** A missing file is a setting that is not set. */
    static Setting read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new FreyaException(file + " is larger than the limit of 4 MiB");
            }
            return checkVersion(parse(file, bytes));
        } catch (NoSuchFileException e) {
            return new Setting(file, 1, "", null);
        } catch (IOException e) {
            String cause = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new FreyaException("cannot read " + file + ": " + cause, e);
        }
    }

    private static Setting checkVersion(Setting root) {
        if (root.isObject()) {
            Setting version = root.get("formatVersion");
            if (version.isSet() && version.wholeNumber(1) > FORMAT_VERSION) {
                throw version.wrong("is newer than " + FORMAT_VERSION + ", the latest that this Freya Lab can read");
            }
        }
        return root;
    }

    private static Setting parse(Path file, byte[] bytes) {
        try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), bytes)) {
            if (parser.nextToken() == null) {
                throw new Setting(file, 1, "", null).wrong("is empty; delete it to get the defaults");
            }
            Setting root = setting(file, "", parser);
            if (parser.nextToken() != null) {
                throw new Setting(file, lineOf(parser), "", null).wrong("goes on after its last bracket");
            }
            return root;
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 1 : Math.max(1, e.getLocation().getLineNr());
            throw new Setting(file, line, "", null).wrong("is not valid JSON: " + cause(e));
        }
    }

    /** Jackson quotes a word that it does not know, and that word may be a key. */
    private static String cause(JacksonException e) {
        String message = Objects.toString(e.getOriginalMessage(), "");
        if (e instanceof UnexpectedEndOfInputException) {
            return "it ends before its last bracket or quote";
        }
        if (message.startsWith("Unrecognized token")) {
            return "text must stand in double quotes";
        }
        if (message.startsWith("Non-standard token")) {
            return "NaN and Infinity are not numbers in JSON";
        }
        if (message.matches("Unexpected character \\('[\\]}]'.*(a value|double-quote).*")) {
            return "the comma or colon before this bracket has nothing after it";
        }
        if (message.contains("comment")) {
            return "comments are not allowed";
        }
        return message.contains("UTF-8") ? "save it as UTF-8, with plain double quotes" : message.split(" \\(for ")[0];
    }

    private static Setting setting(Path file, String path, JsonParser parser) {
        int line = lineOf(parser);
        return new Setting(file, line, path, value(file, path, parser));
    }

    private static @Nullable Object value(Path file, String path, JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                var fields = new LinkedHashMap<String, Setting>();
                for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                    parser.nextToken();
                    fields.put(name, setting(file, Setting.join(path, name), parser));
                }
                yield new Setting.Fields(fields);
            }
            case START_ARRAY -> {
                var items = new ArrayList<Setting>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(setting(file, path + "[" + items.size() + "]", parser));
                }
                yield new Setting.Items(items);
            }
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            default -> null;
        };
    }

    private static int lineOf(JsonParser parser) {
        return parser.currentTokenLocation().getLineNr();
    }
}
