package freyalab.ch01;

import freyalab.kit.proof.ChapterProof;

class ProofTest extends ChapterProof {}
