"""What each sign of a paraphrase weighs: in a sentence that nobody asked for, and in an answer.

The figures are the output of ``benchmarks/paraphrase.py``.
"""

SIGNS = {
    "bias": (-4.5, 4.5),
    "named": (2.3, 1.2),
    "ruled out": (-2.2, -0.7),
    "hinted": (0.6, 0.5),
    "nearest phrase": (2.4, 7.5),
    "nearest phrase, against the other values": (-5.3, -7.5),
    "all phrases, against the other values": (12.0, 8.9),
    "in context, against the other values": (8.7, 10.3),
    "the same, if negated": (-9.0, -12.0),
    "the same, if the phrases are negative too": (-2.1, -3.1),
    "negated, and so are the phrases": (1.8, 1.8),
    "negated, and the value means no": (0.6, 0.4),
    "agreement, and the value means yes": (0.7, 2.1),
    "slot": (1.9, 9.6),
    "slot, against the other slots": (13.3, 4.1),
    "slot in context": (8.7, 2.5),
    "slot in context, against the other slots": (2.8, 0.0),
    "the workflow at large": (-6.4, -0.9),
    "not knowing": (0.1, -31.7),
    "words of the slot": (0.3, 4.2),
    "many values": (-0.8, -2.1),
}
