package freyalab.ch06;

import freyalab.kit.proof.ChapterProof;

class ProofTest extends ChapterProof {}
