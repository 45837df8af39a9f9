package freyalab.ch07.idletoolboxes;

import freyalab.compaction.ToolboxEviction;

/**
 * Decides which toolboxes stay loaded. {@link ToolboxEviction} describes the method.
 *
 * <p>Every version's constructor takes the number of idle user turns that unloads a toolbox.
 */
public interface Eviction extends ToolboxEviction {}
