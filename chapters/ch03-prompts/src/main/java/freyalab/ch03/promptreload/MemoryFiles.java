package freyalab.ch03.promptreload;

import freyalab.reload.PromptFiles;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** A folder in memory, for the rules and the experiment. Its files can be edited, and can be made to fail. */
public final class MemoryFiles implements PromptFiles {
    private record Content(String text, @Nullable String error) {}

    private final Map<String, Content> files = new ConcurrentSkipListMap<>();
    private volatile @Nullable String listingError;
    private volatile Runnable afterAccess = () -> {};

    public void write(String name, String text) {
        files.put(name, new Content(text, null));
    }

    public void spoil(String name, String error) {
        files.put(name, new Content("", error));
    }

    public void delete(String name) {
        files.remove(name);
    }

    /** @param error null to let it work again */
    public void failListing(@Nullable String error) {
        listingError = error;
    }

    /** Runs on the caller's thread when a listing or a read has its result, and has not returned it yet. */
    public void afterAccess(Runnable action) {
        afterAccess = action;
    }

    @Override
    public List<String> names() throws IOException {
        String error = listingError;
        List<String> names = List.copyOf(files.keySet());
        afterAccess.run();
        if (error != null) {
            throw new IOException(error);
        }
        return names;
    }

    @Override
    public String read(String name) throws IOException {
        Content content = files.get(name);
        afterAccess.run();
        if (content == null) {
            throw new NoSuchFileException(name);
        }
        if (content.error() != null) {
            throw new IOException(content.error());
        }
        return content.text();
    }
}
