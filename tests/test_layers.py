import re
from pathlib import Path

import netflix_sql

ORDER = """
    errors progress sqlfiles files connection database output loading engine workflow
    explore contest report project __init__ cli __main__
"""
LAYERS = ORDER.split()


def test_imports_run_one_way():
    package = Path(netflix_sql.__file__).parent
    for path in package.rglob("*.py"):
        own = path.relative_to(package).parts[0].removesuffix(".py")
        for other in re.findall(r"from netflix_sql(?:\.| import )([a-z_]+)", path.read_text()):
            assert LAYERS.index(other) <= LAYERS.index(own), f"{path} imports {other}"
