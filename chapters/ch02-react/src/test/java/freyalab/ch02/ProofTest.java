package freyalab.ch02;

import freyalab.kit.proof.ChapterProof;

class ProofTest extends ChapterProof {}
