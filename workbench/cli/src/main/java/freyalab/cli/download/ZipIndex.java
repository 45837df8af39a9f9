package freyalab.cli.download;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import freyalab.kit.work.RejectedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.SeekableByteChannel;
import java.util.Collections;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.channels.FilterSeekableByteChannel;

/** Reads a zip's list of entries, with two checks that the library leaves out. */
final class ZipIndex {
    private static final long BYTES_FOR_AN_ENTRY = 400;

    private static final String END_RECORD = "PK\5\6";
    private static final int END_RECORD_BYTES = 22;
    private static final int COUNT_OFFSET = 10;
    private static final int MAX_SHORT = 0xFFFF;

    private ZipIndex() {}

    /** @throws RejectedException if it is damaged, or far too long for that many entries */
    static ZipFile read(SeekableByteChannel channel, String label, int maxEntries) {
        // The library keeps the whole list in memory, so it must be stopped before the entries can be counted.
        var limited = new LimitedChannel(channel, maxEntries * BYTES_FOR_AN_ENTRY);
        try {
            ZipFile file = ZipFile.builder().setSeekableByteChannel(limited).get();
            limited.bytesLeft = Long.MAX_VALUE;
            // The library takes a damaged entry for the end of the list, which would lose the rest in silence.
            int declared = declaredCount(channel);
            if (declared != MAX_SHORT
                    && declared != (Collections.list(file.getEntries()).size() & MAX_SHORT)) {
                throw Zip.damaged(label);
            }
            return file;
        } catch (IOException | IllegalArgumentException e) {
            throw limited.bytesLeft < 0 ? Zip.tooManyEntries(label, maxEntries) : Zip.damaged(label);
        }
    }

    /** The field has 16 bits. For more entries, a writer lets it overflow or sets them all. */
    private static int declaredCount(SeekableByteChannel channel) throws IOException {
        // A comment may follow the end record.
        var tail = ByteBuffer.allocate((int) Math.min(channel.size(), END_RECORD_BYTES + MAX_SHORT));
        IOUtils.readFully(channel.position(channel.size() - tail.capacity()), tail);
        int start = new String(tail.array(), ISO_8859_1).lastIndexOf(END_RECORD, tail.capacity() - END_RECORD_BYTES);
        return Short.toUnsignedInt(tail.order(ByteOrder.LITTLE_ENDIAN).getShort(start + COUNT_OFFSET));
    }

    private static final class LimitedChannel extends FilterSeekableByteChannel<SeekableByteChannel> {
        long bytesLeft;

        LimitedChannel(SeekableByteChannel channel, long bytes) {
            super(channel);
            bytesLeft = bytes;
        }

        @Override
        public int read(ByteBuffer buffer) throws IOException {
            bytesLeft -= buffer.remaining();
            if (bytesLeft < 0) {
                throw new ZipException();
            }
            return super.read(buffer);
        }
    }
}
