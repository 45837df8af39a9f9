package freyalab.ch04;

import freyalab.kit.proof.ChapterProof;

class ProofTest extends ChapterProof {}
