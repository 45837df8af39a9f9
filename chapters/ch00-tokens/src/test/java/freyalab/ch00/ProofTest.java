package freyalab.ch00;

import freyalab.kit.proof.ChapterProof;

class ProofTest extends ChapterProof {}
