"""The app on a scratch folder, as a phone and as the host see it."""

import pytest

from companion.web import create_app
from companion.web.context import services


@pytest.fixture
def app(data_folder):
    app = create_app(data_folder)
    app.testing = True
    yield app
    services(app).store.close()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def host_client(app):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {services(app).host_key}"
    return client
