package freyalab.cli.share;

import java.util.List;

/** A turn, a lab or a finding. A page with several sections lists their titles at its top. */
public record Section(String title, List<Block> blocks) {}
