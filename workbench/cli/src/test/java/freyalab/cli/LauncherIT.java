package freyalab.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;

class LauncherIT {
    private static final short JAVA_8_CLASS_FILE = 52;
    private static final int MAJOR_VERSION_OFFSET = 6;

    @Test
    void java8CanLoadTheJarsMainClass() throws Exception {
        try (var jar = new JarFile(CourseFolder.JAR.toFile())) {
            String main = jar.getManifest().getMainAttributes().getValue("Main-Class");
            byte[] bytes = jar.getInputStream(jar.getEntry(main.replace('.', '/') + ".class"))
                    .readAllBytes();

            assertThat(ByteBuffer.wrap(bytes).getShort(MAJOR_VERSION_OFFSET)).isEqualTo(JAVA_8_CLASS_FILE);
        }
    }

    @Test
    void onlyAnOldJavaIsToldWhatToInstall() {
        assertThat(Launcher.complaintAbout("1.8", Locale.US)).contains("Java 8,", "install a JDK, version 17");
        assertThat(Launcher.complaintAbout("16", Locale.CHINA)).contains("Java 16", "请安装 JDK 17");
        assertThat(Launcher.complaintAbout("17", Locale.US)).isEmpty();
        assertThat(Launcher.complaintAbout("25", Locale.US)).isEmpty();
    }
}
