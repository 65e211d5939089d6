from tests.web.conftest import quiz, serve

__all__ = ["quiz", "serve"]
