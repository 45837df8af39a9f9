package freyalab.session;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import freyalab.message.Attachment;
import freyalab.message.Message;
import freyalab.message.UserMessage;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.io.InputStream;

/** A line of a session's file, and the byte at which it starts. It lets attachments stay in the file. */
final class StoredLine {
    /** A smaller attachment is not worth a read from disk for each request. */
    private static final int SMALLEST_ON_DISK = 16 * 1024;

    private final Storage storage;
    private final String id;
    private final long start;
    private final byte[] line;

    StoredLine(Storage storage, String id, long start, byte[] line) {
        this.storage = storage;
        this.id = id;
        this.start = start;
        this.line = line;
    }

    /** Given a message that this line holds, returns an equal one whose large attachments are read when needed. */
    Message leaveDataOnDisk(Message message) {
        // Another storage may have to read the whole file to give a part of it.
        if (storage instanceof FileStorage
                && message instanceof UserMessage user
                && !user.attachments().isEmpty()) {
            return new UserMessage(
                    user.content(),
                    user.attachments().stream().map(this::onDisk).toList());
        }
        return message;
    }

    private Attachment onDisk(Attachment attachment) {
        if (attachment.size() < SMALLEST_ON_DISK) {
            return attachment;
        }
        String base64 = attachment.base64();
        int index = indexOfString(base64);
        if (index < 0) {
            return attachment; // Another program wrote the line, and escaped some characters of the data.
        }
        var place = new Place(storage, id, start + index, base64.length());
        Attachment expected = attachment.backedBy(place::read);
        return attachment.backedBy(() -> place.readChecked(expected));
    }

    /** Where the text stands between two quotes, or -1. */
    private int indexOfString(String text) {
        for (int at = 1; at + text.length() < line.length; at++) {
            if (line[at - 1] == '"' && line[at + text.length()] == '"' && holdsAt(at, text)) {
                return at;
            }
        }
        return -1;
    }

    private boolean holdsAt(int at, String text) {
        for (int i = 0; i < text.length(); i++) {
            if (line[at + i] != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    /** Where an attachment's data is. It must not refer to the line, which would then stay in memory. */
    private record Place(Storage storage, String id, long from, int length) {
        String read() {
            try (InputStream in = storage.read(id, from)) {
                byte[] data = new byte[length];
                return new String(data, 0, in.readNBytes(data, 0, length), ISO_8859_1);
            } catch (IOException e) {
                throw new StorageException("read an attachment of session \"" + id + "\"", e);
            }
        }

        String readChecked(Attachment expected) {
            String data = read();
            if (!expected.equals(new Attachment(expected.name(), expected.mediaType(), data, expected.description()))) {
                throw new FreyaException("cannot read the attachment " + expected.name() + ": " + storage.locate(id)
                        + " was changed or moved after it was opened; open the session again");
            }
            return data;
        }
    }
}
