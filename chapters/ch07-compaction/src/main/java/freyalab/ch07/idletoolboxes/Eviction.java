package freyalab.ch07.idletoolboxes;

import freyalab.compaction.ToolboxEviction;

/** This lab's part. Every version's constructor takes the number of idle user turns that unloads a toolbox. */
public interface Eviction extends ToolboxEviction {}
