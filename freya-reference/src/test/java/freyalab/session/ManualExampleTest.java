package freyalab.session;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.Message;
import freyalab.message.UserMessage;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualExampleTest {
    @Test
    void theManualsExampleReadsBackWhatItStored(@TempDir Path folder) {
        var store = new SessionStore(new FileStorage(folder), System.err::println);
        try (Session session = store.open("trip")) {
            session.append(new UserMessage("When is high tide?")); // synced to disk when this returns
        }
        List<Message> transcript = store.read("trip").orElseThrow().transcript();

        assertThat(transcript).containsExactly(new UserMessage("When is high tide?"));
    }
}
