"""What the log stores about a sheet, a call and a roll. All of it is imported from here."""

from domain.terms.calls import *
from domain.terms.parts import *
from domain.terms.schemes import *
