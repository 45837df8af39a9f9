package freyalab.ch05;

import freyalab.kit.proof.ChapterProof;

class ProofTest extends ChapterProof {}
