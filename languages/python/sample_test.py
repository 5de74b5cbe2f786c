import os.path, numpy as np
from ..models import (User, Group as G)
from . import *
if TYPE_CHECKING:
    from a import B
LIMIT = 3
first, _second = pair()
class Colour(enum.Enum):
    RED = 1
class View(base.View[T], metaclass=Meta):
    title: Optional[a.Text] = None
    def __init__(self, pool: Pool = DEFAULT, *rest):
        self.pool = connect(size=LIMIT)
        self.pool = None
    @app.route("/")
    @cached
    def _get(self):
        """Calls nothing()."""
        import json
        def inner(): return f"{self.pool.size()} plain()"
def test_get(): ...
