"""Units of measure, as multiples of one unit for each dimension."""

from typing import NamedTuple


class Unit(NamedTuple):
    dimension: str
    size: float
    zero: float = 0.0


_DAY = 86_400
# Names take a plural "s" and any case. Symbols keep their case, since "Mb" is not "MB".
_NAMES: dict[str, dict[str, float]] = {
    "time": {
        "millisecond": 1e-3,
        "second sec": 1,
        "minute min": 60,
        "hour hr": 3600,
        "day": _DAY,
        "week wk": 7 * _DAY,
        "fortnight": 14 * _DAY,
        "month": 30 * _DAY,
        "year yr": 365 * _DAY,
        "decade": 3650 * _DAY,
        "century centuries": 36_500 * _DAY,
    },
    "length": {
        "millimetre millimeter": 1e-3,
        "centimetre centimeter": 1e-2,
        "metre meter": 1,
        "kilometre kilometer": 1e3,
        "inch inches": 0.0254,
        "foot feet": 0.3048,
        "yard": 0.9144,
        "mile": 1609.344,
    },
    "mass": {
        "microgram": 1e-6,
        "milligram": 1e-3,
        "gram": 1,
        "kilogram kilo": 1e3,
        "tonne ton": 1e6,
        "ounce": 28.3495,
        "lb": 453.592,
    },
    "volume": {"millilitre milliliter": 1e-3, "litre liter": 1, "gallon": 3.78541},
    "area": {
        "square_metre square_meter": 1,
        "square_kilometre square_kilometer": 1e6,
        "square_foot square_feet": 0.092903,
        "square_mile": 2_589_988.1,
        "hectare": 1e4,
        "acre": 4046.86,
    },
    "speed": {
        "kilometres_per_hour kilometers_per_hour kilometres_an_hour kilometers_an_hour": 1,
        "miles_per_hour miles_an_hour": 1.609344,
    },
    "times": {"times": 1},
    "data": {"bit": 0.125, "byte": 1, "kilobyte": 1e3, "megabyte": 1e6, "gigabyte": 1e9, "terabyte": 1e12},
    "power": {"watt": 1, "kilowatt": 1e3, "megawatt": 1e6, "gigawatt": 1e9},
    "share": {"percent pct per_cent": 1},
    "points": {"percentage_point": 1, "basis_point": 0.01},
    "$": {"dollar": 1, "cent": 0.01},
    "€": {"euro": 1},
}
_SYMBOLS: dict[str, dict[str, float]] = {
    "time": {"ms": 1e-3, "s": 1, "h": 3600, "yo y/o": 365 * _DAY},
    "length": {"nm": 1e-9, "µm": 1e-6, "mm": 1e-3, "cm": 1e-2, "m": 1, "km": 1e3, "ft": 0.3048},
    "mass": {"µg μg mcg": 1e-6, "mg": 1e-3, "g": 1, "kg": 1e3, "oz": 28.3495},
    "volume": {"µl µL": 1e-6, "ml mL": 1e-3, "dl dL": 0.1, "l L": 1},
    "substance": {"µmol μmol": 1e-6, "mmol": 1e-3, "mol": 1},
    "dose": {"IU": 1},
    "data": {"KB kB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12, "Kb kb": 125, "Mb": 125e3, "Gb": 125e6}
    | {"KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "TiB": 2**40},
    "bandwidth": {"kbps Kbps": 1e3, "Mbps": 1e6, "Gbps": 1e9},
    "power": {"mW": 1e-3, "W": 1, "kW": 1e3, "MW": 1e6, "GW": 1e9},
    "energy": {"Wh": 1, "kWh": 1e3, "MWh": 1e6, "GWh": 1e9},
    "frequency": {"Hz": 1, "kHz": 1e3, "MHz": 1e6, "GHz": 1e9},
    "voltage": {"mV": 1e-3, "V": 1, "kV": 1e3},
    "speed": {"km/h kph": 1, "mph": 1.609344},
    "share": {"%": 1},
    "times": {"x ×": 1},
    "$": {"USD": 1},
    "€": {"EUR": 1},
    "£": {"GBP": 1},
}


def _by_spelling(table: dict[str, dict[str, float]]) -> dict[str, Unit]:
    return {
        spelling.replace("_", " "): Unit(dimension, size)
        for dimension, sizes in table.items()
        for spellings, size in sizes.items()
        for spelling in spellings.split()
    }


_CELSIUS, _FAHRENHEIT = Unit("temperature", 1), Unit("temperature", 5 / 9, 32)
NAMES = _by_spelling(_NAMES) | {"degrees celsius": _CELSIUS, "degrees fahrenheit": _FAHRENHEIT}
SYMBOLS = _by_spelling(_SYMBOLS) | {"°C": _CELSIUS, "°F": _FAHRENHEIT}


def unit(spelling: str) -> Unit:
    name = spelling.lower().replace("-", " ")
    return SYMBOLS.get(spelling) or NAMES.get(name) or NAMES[name.removesuffix("s")]


MONTH = NAMES["month"]
