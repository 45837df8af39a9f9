package freyalab.ch03;

import freyalab.kit.proof.ChapterProof;

class ProofTest extends ChapterProof {}
