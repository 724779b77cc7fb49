"""What each sign of a paraphrase weighs: in a sentence that nobody asked for, and in an answer.

The figures are the output of ``benchmarks/paraphrase.py``.
"""

SIGNS = {
    "bias": (-4.5, 1.9),
    "named": (2.3, 1.7),
    "ruled out": (-2.3, -0.2),
    "hinted": (0.5, 0.5),
    "nearest phrase": (2.5, 7.1),
    "nearest phrase, against the other values": (-5.1, -7.3),
    "all phrases, against the other values": (11.8, 9.0),
    "in context, against the other values": (8.9, 10.1),
    "the same, if negated": (-9.2, -11.8),
    "the same, if the phrases are negative too": (-2.2, -3.0),
    "negated, and so are the phrases": (1.8, 1.8),
    "negated, and the value means no": (0.6, 0.4),
    "agreement, and the value means yes": (0.7, 1.9),
    "slot": (1.8, 11.6),
    "slot, against the other slots": (13.3, 0.8),
    "slot in context": (8.7, 3.7),
    "slot in context, against the other slots": (2.8, -0.1),
    "the workflow at large": (-6.5, 5.7),
    "not knowing": (0.2, -24.6),
    "words of the slot": (0.3, 2.7),
    "many values": (-0.8, -1.2),
}
