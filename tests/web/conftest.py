"""The app on a scratch folder, as a phone and as the host see it."""

import pytest

from companion.web import create_app
from companion.web.context import services
from tests.web.playing import Table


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


@pytest.fixture
def table(client):
    """Ana and Ben at Tower, with Ana first."""
    return Table(client)


@pytest.fixture
def restarted(data_folder):
    """Makes clients of a new app on the same folder, which knows only what is on the disk."""
    apps = []

    def restart():
        apps.append(create_app(data_folder))
        return apps[-1].test_client()

    yield restart
    for app in apps:
        services(app).store.close()
