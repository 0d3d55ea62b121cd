"""PyArrow loads pandas if it finds it, which is most of the time that a small oracle takes."""
import sys


class NoPandas:
    def find_spec(self, name, *_):
        if name == "pandas" and not any("geopandas" in word for word in sys.orig_argv):
            raise ModuleNotFoundError(name)


sys.meta_path.insert(0, NoPandas())
