package freyalab.ch06.tornwrite;

import freyalab.session.Storage;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Reads the file whole, sets any unfinished line aside, and remembers where the acknowledged bytes end. */
public final class WholeFileLog implements Log {
    private final Storage storage;
    private final String id;
    private final Consumer<String> notices;
    private int end;

    public WholeFileLog(Storage storage, String id, Consumer<String> notices) {
        this.storage = storage;
        this.id = id;
        this.notices = notices;
    }

    @Override
    public void recover(Predicate<byte[]> reader) throws IOException {
        byte[] file = storage.read(id);
        int line = 1;
        for (int i = 0; i < file.length; i++) {
            if (file[i] == '\n') {
                if (!reader.test(Arrays.copyOfRange(file, end, i))) {
                    throw new FreyaException(String.format(Locale.CHINA, "第%,d行已损坏", line));
                }
                line++;
                end = i + 1;
            }
        }
        if (end < file.length) {
            String place = storage.setAside(id, Arrays.copyOfRange(file, end, file.length));
            try (Storage.Output out = storage.open(id)) {
                out.truncate(end);
            }
            notices.accept("最后一行没有写完，已另存到" + place);
        }
    }

    @Override
    public void append(byte[] record) throws IOException {
        try (Storage.Output out = storage.open(id)) {
            try {
                out.truncate(end);
                out.append(record);
                out.append(new byte[] {'\n'});
                out.sync();
            } catch (IOException e) {
                out.truncate(end);
                throw e;
            }
        }
        end += record.length + 1;
    }
}
