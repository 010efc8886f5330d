from tests.lab.install.conftest import team, tenant  # noqa: F401
