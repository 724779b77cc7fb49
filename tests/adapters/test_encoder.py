import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from agentgate.adapters.encoder import SentenceEncoder
from agentgate.errors import ConfigError

TEXTS = ["I want my money back", "Please refund me", "The train leaves at noon", "", "\ud800", "word " * 9000]


@pytest.mark.real_model
def test_paraphrases_lie_close_whatever_the_batch_or_thread():
    pytest.importorskip("onnxruntime")
    encoder = SentenceEncoder()
    with ThreadPoolExecutor(3) as pool:
        singly = np.vstack(list(pool.map(lambda text: encoder.encode([text]), TEXTS)))
    vectors = encoder.encode(TEXTS)
    assert np.array_equal(vectors, singly)
    assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3
    assert encoder.encode([]).shape == (0, vectors.shape[1])


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(ConfigError, match=r"pip install '.\[encoder\]'"):
        SentenceEncoder()


def test_a_folder_that_holds_no_model_is_refused(tmp_path):
    pytest.importorskip("onnxruntime")
    (tmp_path / "tokenizer.json").write_text("{")
    with pytest.raises(ConfigError, match=r"has no model\.onnx"):
        SentenceEncoder(tmp_path).encode(["hello"])
    (tmp_path / "model.onnx").write_text("")
    with pytest.raises(ConfigError, match="not a usable sentence encoder"):
        SentenceEncoder(tmp_path).encode(["hello"])
