package freyalab.config;

import freyalab.reload.PromptFiles;
import freyalab.reload.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Texts with fixed names in a configuration folder, in any letter case. A file with nearly such a name, or in the wrong
 * one of the two folders, is listed too. Reading it fails, so the user is told of it like any other bad file.
 *
 * @param wanted paths from that folder, such as {@code SOUL.md} or {@code prompts/system.md}
 */
record ConfigTexts(Path configDir, List<String> wanted) implements PromptFiles {
    private static final List<String> FOLDERS = List.of("", "prompts/");

    @Override
    public List<String> names() throws IOException {
        var names = new ArrayList<String>();
        for (String folder : FOLDERS) {
            for (Path file : TextFile.list(configDir.resolve(folder))) {
                String path = folder + file.getFileName();
                Optional<String> meant = meantBy(path);
                if (meant.isPresent()) {
                    boolean standsIn = isOtherCase(path, meant.get()) && file.equals(find(meant.get()));
                    names.add(standsIn ? meant.get() : path);
                }
            }
        }
        return names;
    }

    @Override
    public String read(String name) throws IOException {
        if (wanted.contains(name)) {
            Path exact = configDir.resolve(name);
            return TextFile.read(Files.exists(exact) ? exact : find(name));
        }
        Path meant = configDir.resolve(meantBy(name).orElseThrow());
        throw new IOException(MisnamedFiles.advice(TextFile.resolve(configDir, name), meant));
    }

    private Optional<String> meantBy(String path) {
        return wanted.stream()
                .filter(name -> MisnamedFiles.isMarkdownLike(fileName(path), fileName(name)))
                .findFirst();
    }

    /** The exact name wins over another letter case. */
    private Path find(String name) throws IOException {
        Path exact = configDir.resolve(name);
        List<Path> sameName = TextFile.list(exact.resolveSibling("")).stream()
                .filter(file -> file.getFileName().toString().equalsIgnoreCase(fileName(name)))
                .toList();
        return sameName.isEmpty() || sameName.contains(exact) ? exact : sameName.get(sameName.size() - 1);
    }

    private static boolean isOtherCase(String path, String name) {
        return path.equalsIgnoreCase(name) && !path.equals(name);
    }

    private static String fileName(String path) {
        return path.substring(path.indexOf('/') + 1);
    }
}
