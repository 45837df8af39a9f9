package freyalab.ch08;

import freyalab.kit.proof.ChapterProof;

class ProofTest extends ChapterProof {}
