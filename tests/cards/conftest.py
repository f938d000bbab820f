import pytest

from companion.cards import open_index, update_index
from tests.cards.samples import install_index


@pytest.fixture
def index(data_folder):
    install_index(data_folder)
    return open_index(data_folder)


@pytest.fixture(scope="session")
def real_folder(real_data, tmp_path_factory):
    """A data folder with an index of some 32,000 real cards."""
    folder = tmp_path_factory.mktemp("real-cards")
    update_index(folder, [real_data / "cards" / "atomic-derived.json.gz"])
    return folder
