from tests.lab.references.conftest import operators, pair  # noqa: F401
