package freyalab;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.RecordComponent;
import org.junit.jupiter.api.Test;

class PartsTest {
    @Test
    void eachPartHasAWitherThatChangesItAndNoOther() throws Exception {
        Parts before = Parts.defaults().withToolExecutor(Runnable::run);
        for (RecordComponent changed : Parts.class.getRecordComponents()) {
            String name = changed.getName();
            String wither = "with" + Character.toUpperCase(name.charAt(0)) + name.substring(1);

            Object after = Parts.class.getMethod(wither, changed.getType()).invoke(before, new Object[] {null});

            for (RecordComponent part : Parts.class.getRecordComponents()) {
                Object expected =
                        part.getName().equals(name) ? null : part.getAccessor().invoke(before);
                assertThat(part.getAccessor().invoke(after))
                        .as("%s after %s", part.getName(), wither)
                        .isSameAs(expected);
            }
        }
    }
}
