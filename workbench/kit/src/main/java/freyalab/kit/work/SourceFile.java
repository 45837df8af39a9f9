package freyalab.kit.work;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLEncoder;
import javax.tools.SimpleJavaFileObject;

/** One file of an answer, in memory. */
public final class SourceFile extends SimpleJavaFileObject {
    final String fileName;
    final String text;

    public SourceFile(String fileName, String text) {
        super(URI.create("memory:///" + URLEncoder.encode(fileName, UTF_8)), Kind.SOURCE);
        this.fileName = fileName;
        this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
    }

    /** A platform or a browser may have renamed the file, so a public class need not match its name. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind wanted) {
        return wanted == Kind.SOURCE && !simpleName.endsWith("-info");
    }
}
