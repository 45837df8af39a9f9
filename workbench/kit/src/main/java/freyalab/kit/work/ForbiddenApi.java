package freyalab.kit.work;

import static freyalab.kit.text.Messages.tr;

import java.util.Optional;
import java.util.regex.Pattern;

/**
 * What an answer may not use of the JDK and of the libraries in {@code lab.jar}. The rules call the answer directly, so
 * both run in one JVM, and the answer must have no way to reach into the rules. Patterns match {@code type#member}.
 */
final class ForbiddenApi {
    /** A list of what is allowed, because many libraries can call any method by its name. */
    private static final Pattern LIBRARIES = anyOf(
            "(freyalab|ch\\d\\d)\\..*",
            "Array#.*|.*#class", // How the compiler names an array's length, and int.class.
            "java\\.(io|lang|math|net|nio|text|time|util)\\..*",
            "java\\.security\\.(MessageDigest|SecureRandom)#.*",
            "javax?\\..*Exception#.*",
            "com\\.sun\\.net\\.httpserver\\.\\w+#.*",
            "(org\\.jspecify|org\\.slf4j|com\\.knuddels\\.jtokkit|com\\.networknt\\.schema)\\..*",
            "tools\\.jackson\\.(core|databind\\.node|databind\\.exc)\\..*",
            "tools\\.jackson\\.databind\\.(JsonNode|Object(Mapper|Reader|Writer)|MappingIterator|json\\.JsonMapper)\\b.*",
            "tools\\.jackson\\.databind\\.(cfg\\.)?\\w+(Feature|Exception)#.*",
            "tools\\.jackson\\.databind\\.cfg\\.MapperBuilder#(build|enable|disable|configure\\w*)",
            "com\\.fasterxml\\.jackson\\.annotation\\.Json(Property|Creator|Alias|Ignore\\w*|Include)\\b.*");

    private static final Pattern REFLECTION = anyOf(
            "java\\.lang\\.(reflect|invoke|constant|instrument|module)\\..*",
            "java\\.(.*ClassLoader|lang\\.Module\\w*|util\\.ServiceLoader|util\\.spi\\..*|io\\.ObjectInput\\w*)\\b.*",
            "java\\.lang\\.Class#(forName|newInstance|get(Declared)?(Constructor|Method|Field)s?)",
            "java\\.lang\\.Class#(getClassLoader|getResource.*)",
            // With java.home in its settings, the jrt file system loads classes from any folder.
            "java\\.nio\\.file\\.(FileSystems|spi\\.\\w+)#newFileSystem",
            "tools\\.jackson\\..*#(readerForUpdating|updateValue|withValueToUpdate)");

    private static final Pattern OTHER_PROGRAM = anyOf(
            "java\\.lang\\.(ProcessBuilder|ProcessHandle)\\b.*",
            "java\\.lang\\.(Runtime|System)#(exec|load|loadLibrary)");

    private static final Pattern CHANGES_THE_JVM = anyOf(
            "java\\.lang\\.Runtime#halt",
            "java\\.lang\\.System#(setProperty|clearProperty|[gs]etProperties|setSecurityManager|inheritedChannel)",
            "java\\.lang\\.Thread(Group)?#(stop|suspend)",
            "java\\.util\\.(Locale|TimeZone)#setDefault",
            "java\\.util\\.logging\\.LogManager#.*",
            "java\\.io\\.FileDescriptor#in");

    private ForbiddenApi() {}

    static Optional<String> why(String type, String member) {
        String used = type + "#" + member;
        if (REFLECTION.matcher(used).matches()) {
            return Optional.of(tr("is reflection, which could call the lab's reference"));
        }
        if (OTHER_PROGRAM.matcher(used).matches()) {
            return Optional.of(tr("deals with other programs or native code, which could run the lab's reference"));
        }
        if (CHANGES_THE_JVM.matcher(used).matches()) {
            return Optional.of(tr("changes the JVM in which the rules run"));
        }
        return LIBRARIES.matcher(used).matches()
                ? Optional.empty()
                : Optional.of(tr("is outside the libraries that an answer may use"));
    }

    private static Pattern anyOf(String... patterns) {
        return Pattern.compile(String.join("|", patterns));
    }
}
