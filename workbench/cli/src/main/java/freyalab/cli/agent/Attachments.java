package freyalab.cli.agent;

import freyalab.kit.text.Text;
import freyalab.kit.text.TextFiles;
import freyalab.kit.text.UsageException;
import freyalab.message.Attachment;
import freyalab.message.UserMessage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** The files for a prompt. Images, audio and PDFs become attachments. Text is appended, so any model can read it. */
record Attachments(List<String> texts, List<Attachment> media) {
    /** For all the files together. */
    static final int MAX_BYTES = 20 * 1024 * 1024;

    private static final Map<String, String> MEDIA_TYPES = Map.of(
            "png", "image/png",
            "jpg", "image/jpeg",
            "jpeg", "image/jpeg",
            "gif", "image/gif",
            "webp", "image/webp",
            "wav", "audio/wav",
            "mp3", "audio/mpeg",
            "pdf", "application/pdf");

    static Attachments read(List<Path> files) {
        var texts = new ArrayList<String>();
        var media = new ArrayList<Attachment>();
        long total = 0;
        for (Path file : files) {
            byte[] bytes = TextFiles.readBytes(file, MAX_BYTES);
            total += bytes.length;
            if (total > MAX_BYTES) {
                throw new UsageException(
                        Text.format("the attached files are larger than %,d bytes together", MAX_BYTES));
            }
            if (bytes.length == 0) {
                throw new UsageException(file + " is empty");
            }
            String name = file.getFileName().toString();
            String mediaType = MEDIA_TYPES.get(name.replaceFirst(".*\\.", "").toLowerCase(Locale.ROOT));
            if (mediaType == null) {
                texts.add("[Attached file " + name + "]\n" + text(file, bytes));
            } else {
                media.add(new Attachment(name, mediaType, Base64.getEncoder().encodeToString(bytes), ""));
            }
        }
        return new Attachments(texts, media);
    }

    UserMessage addTo(String prompt) {
        var words = new StringJoiner("\n\n").add(prompt);
        texts.forEach(words::add);
        return new UserMessage(words.toString(), media);
    }

    private static String text(Path file, byte[] bytes) {
        return TextFiles.decode(bytes)
                .filter(text -> text.indexOf('\0') < 0)
                .orElseThrow(() -> new UsageException("cannot attach " + file
                        + ": it is not UTF-8 text, nor named .png, .jpg, .gif, .webp, .wav, .mp3 or .pdf"));
    }
}
