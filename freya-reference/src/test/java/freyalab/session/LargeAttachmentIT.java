package freyalab.session;

import static org.assertj.core.api.Assertions.assertThat;

import freyalab.message.Attachment;
import freyalab.message.UserMessage;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.core.StreamReadConstraints;

class LargeAttachmentIT {
    @Test
    void anAttachmentPastJacksonsLimitComesBack(@TempDir Path folder) {
        var store = new SessionStore(new FileStorage(folder));
        int length = StreamReadConstraints.DEFAULT_MAX_STRING_LEN + 4;
        var message = new UserMessage("", List.of(new Attachment("a.wav", "audio/wav", "A".repeat(length), "")));
        try (Session session = store.open("tide")) {
            session.append(message);
        }
        assertThat(store.read("tide").orElseThrow().transcript().equals(List.of(message)))
                .isTrue();
    }
}
