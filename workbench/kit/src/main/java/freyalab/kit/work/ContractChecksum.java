package freyalab.kit.work;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import freyalab.kit.lab.Lab;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;

/**
 * Changes when a lab's rules do. It covers the contract, and every class of the chapters that the contract uses, such
 * as its generators and fakes. It reads class files, because a jar without solutions lacks some of those sources.
 */
final class ContractChecksum {
    private static final String CHAPTER_CLASS = "freyalab/ch";
    private static final Map<String, ClassFile> READ = new ConcurrentHashMap<>();

    /** @param uses internal names, such as {@code freyalab/ch08/wire/Cutter} */
    private record ClassFile(long checksum, List<String> uses) {}

    private ContractChecksum() {}

    static long of(Lab<?> lab) {
        return classesOf(lab).stream()
                .mapToLong(name -> classFile(name).checksum())
                .sum();
    }

    static List<String> classesOf(Lab<?> lab) {
        var names = new ArrayList<>(List.of(lab.contractName().replace('.', '/')));
        for (int i = 0; i < names.size(); i++) {
            for (String used : classFile(names.get(i)).uses()) {
                if (!names.contains(used)) {
                    names.add(used);
                }
            }
        }
        return names;
    }

    private static ClassFile classFile(String name) {
        return READ.computeIfAbsent(name, ContractChecksum::read);
    }

    private static ClassFile read(String name) {
        try (InputStream in = ContractChecksum.class.getResourceAsStream("/" + name + ".class")) {
            byte[] bytes = in == null ? new byte[0] : in.readAllBytes();
            var checksum = new CRC32();
            checksum.update(bytes);
            return new ClassFile(checksum.getValue(), chapterClassesIn(new String(bytes, ISO_8859_1)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A class file holds the name of each class that it uses as plain text, after two bytes for its length. */
    private static List<String> chapterClassesIn(String bytes) {
        var names = new ArrayList<String>();
        for (int at = bytes.indexOf(CHAPTER_CLASS); at >= 0; at = bytes.indexOf(CHAPTER_CLASS, at + 1)) {
            if (bytes.charAt(at - 2) == 0) {
                names.add(bytes.substring(at, at + bytes.charAt(at - 1)));
            }
        }
        return names;
    }
}
