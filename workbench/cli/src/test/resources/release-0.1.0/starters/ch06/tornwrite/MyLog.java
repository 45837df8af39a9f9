package ch06.tornwrite;

import static java.nio.charset.StandardCharsets.UTF_8;
import freyalab.ch06.tornwrite.Log;
import freyalab.session.Storage;
import freyalab.support.FreyaException;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Keeps the conversation in memory, and saves it to its file after every change. */
public final class MyLog implements Log {
    private final Storage storage;
    private final String id;
    private final Consumer<String> notices;
    private String text = "";

    public MyLog(Storage storage, String id, Consumer<String> notices) {
        this.storage = storage;
        this.id = id;
        this.notices = notices;
    }

    @Override
    public void recover(Predicate<byte[]> reader) throws IOException {
        String saved = new String(storage.read(id), UTF_8);
        List<String> lines = saved.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            if (!reader.test(lines.get(i).getBytes(UTF_8))) {
                notices.accept("session " + id + " could not be opened");
                throw new FreyaException("line " + (i + 1) + " of " + storage.locate(id) + " is damaged");
            }
        }
        text = saved;
    }

    @Override
    public void append(byte[] record) throws IOException {
        String longer = text + new String(record, UTF_8) + "\n";
        try (Storage.Output out = storage.open(id)) {
            out.truncate(0);
            out.append(longer.getBytes(UTF_8));
            out.sync();
        }
        text = longer;
    }
}
