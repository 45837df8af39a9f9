package freyalab.cli.share;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/** @param summary stands above the sections */
public record RunPage(String title, List<Block> summary, List<Section> sections) {
    /** The whole file. The keys, and all that looks like a vendor's key, are removed from every text. */
    public byte[] toHtml(List<String> keys) {
        return new PageWriter(Keys.remover(keys)).write(this).getBytes(UTF_8);
    }
}
