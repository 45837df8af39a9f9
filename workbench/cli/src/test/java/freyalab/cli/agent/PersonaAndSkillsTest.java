package freyalab.cli.agent;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class PersonaAndSkillsTest extends InTestHome {
    @Test
    void chatAndDoctorNameAMalformedSkillAndGoOn() throws IOException {
        write("config/soul.md", "Be calm.");
        write("skills/tides/SKILL.md", "---\ndescription: Reads tide tables.\n---\nBody");
        write("skills/bad.md", "---\nname: bad\ndescription: Use when: asked\n---\n");

        Run chat = piping("hello\nUse the skill tides\n", "chat");

        assertThat(chat.exit()).isZero();
        assertThat(chat.out()).contains("The skill says:\nBody");
        assertThat(chat.out() + chat.err()).containsOnlyOnce("bad.md, line 3");
        assertThat(lab("doctor").out()).contains("persona: SOUL.md; skills: tides", "bad.md, line 3");
    }

    @Test
    void aWrongTemplateStopsAskAndIsNamedByDoctor() throws IOException {
        write("config/prompts/skill-list.md", "Skills:\n{skils}");
        String error = "skill-list.md, line 2: unknown placeholder {skils}";

        Run asked = lab("ask", "hello");

        assertThat(asked.exit()).isNotZero();
        assertThat(asked.err()).contains(error);
        assertThat(lab("doctor").out()).contains(error);
    }
}
