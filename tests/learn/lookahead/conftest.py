import pytest


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    pytest.importorskip("peft")
    import torch

    from tests.learn.lookahead.tiny import save_model

    torch.set_num_threads(1)
    folder = tmp_path_factory.mktemp("tiny")
    save_model(folder)
    return folder
