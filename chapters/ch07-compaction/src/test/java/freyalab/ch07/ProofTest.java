package freyalab.ch07;

import freyalab.kit.proof.ChapterProof;

class ProofTest extends ChapterProof {}
