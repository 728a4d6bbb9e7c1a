from .engine.settings import settings as settings
from .errors import ArgumentError as ArgumentError
from .errors import DataError as DataError
from .errors import ReidError as ReidError
from .errors import ReidWarning as ReidWarning
from .errors import ResourceError as ResourceError
from .verdict import Verdict as Verdict
