"""Times as people write them. Inside the grader, as in nbgrader, a time is UTC without a zone."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import cache, lru_cache
from zoneinfo import ZoneInfo, available_timezones

EXAMPLE = "2027-01-15 23:59"
ORDERS = ("YMD", "DMY", "MDY")
"""Of the day, month and year in a date that is all digits."""
DIGITS = re.compile(r"(?<!\d)(\d{1,4}) ?([./ -]) ?(\d\d?) ?\2 ?(\d{1,4})(?![\d:])")
_zones = cache(available_timezones)


class OrderInDoubt(ValueError):
    """As for 01/02/2027."""


def zone_named(name: str) -> str:
    for known in _zones():
        if known.lower() == name.lower():
            return known
    raise ValueError(f"There is no time zone {name!r}. Write a name such as America/New_York.")


def read_time(
    text: str, zone: str, deadline: bool = False, orders: Sequence[str] = ORDERS
) -> datetime:
    """A deadline lasts to the end of its minute, or of its day if it names no hour."""
    clock, _, last_word = text.strip().rpartition(" ")
    if last_word == "UTC" or ("/" in last_word and last_word in _zones()):
        return read_time(clock, last_word, deadline, orders)
    readings = {reading for order, reading in _readings(text).items() if order in orders}
    if not readings:
        raise ValueError(
            f"{text!r} is not a time that can be read, or leaves its date in doubt. "
            f"Write {EXAMPLE}."
        )
    if len(readings) > 1:
        dates = " or ".join(sorted(f"{time:%Y-%m-%d}" for time, _ in readings))
        raise OrderInDoubt(f"{text!r} leaves its day in doubt: {dates}. Write {EXAMPLE}.")
    ((time, has_hour),) = readings
    if "midnight" in text.lower() or not (has_hour or deadline):  # which starts a day, or ends it
        raise ValueError(f"{text!r} has no hour. Write {EXAMPLE}.")
    if deadline and not has_hour:
        time = time.replace(hour=23, minute=59, second=59)
    elif deadline and not re.search(r"\d:\d\d:\d\d", text):
        time = time.replace(second=59)
    return in_utc(time, zone)


def shared_orders(texts: Iterable[str]) -> list[str]:
    """One column has one order, so 1/15/2027 in it settles what 1/2/2027 means."""
    readings = list(filter(None, map(_readings, texts)))
    return [order for order in ORDERS if all(order in each for each in readings)] or list(ORDERS)


def in_utc(time: datetime, zone: str) -> datetime:
    if time.tzinfo is None and not zone:
        raise ValueError(f"{time} has no time zone. Set one with svm-grader policy --timezone.")
    return time.replace(tzinfo=_meant_zone(time, zone)).astimezone(UTC).replace(tzinfo=None)


def written(time: datetime, zone: str) -> str:
    local = time.replace(tzinfo=UTC).astimezone(ZoneInfo(zone or "UTC"))
    return f"{local:%Y-%m-%d %H:%M:%S} {zone or 'UTC'}"


@lru_cache(maxsize=4096)
def _readings(text: str) -> dict[str, tuple[datetime, bool]]:
    """Under each order that fits: the time, and whether the text gives its hour."""
    with suppress(ValueError):
        return dict.fromkeys(ORDERS, (datetime.fromisoformat(text), len(text) > 10))
    from dateparser.date import DateDataParser  # slow to load, and most commands read no time

    found, digits = {}, DIGITS.search(text)
    for order in ORDERS if digits else ["DMY"]:
        settings = {"DATE_ORDER": order, "PARSERS": ["absolute-time"]}
        strictly = {"STRICT_PARSING": True, "RETURN_TIME_AS_PERIOD": True}
        data = DateDataParser(settings=settings | strictly).get_date_data(text)
        if data.date_obj and (not digits or _in_order(data.date_obj, order, digits)):
            found[order] = data.date_obj, data.period == "time"
    dotted = digits and digits[2] == "." and "DMY" in found  # as everywhere that writes dots
    if found and (dotted or not digits):
        return dict.fromkeys(ORDERS, found["DMY"])
    return found


def _in_order(time: datetime, order: str, digits: re.Match[str]) -> bool:
    """Where the order that it is given does not fit, dateparser tries others without saying so."""
    fields = {"Y": time.year % 100, "M": time.month, "D": time.day}
    return [fields[each] for each in order] == [int(each) % 100 for each in digits.group(1, 3, 4)]


def _meant_zone(time: datetime, zone: str) -> tzinfo | None:
    """IST and CST each name several zones. The class's own is meant, if it is one of them."""
    if time.tzinfo is None:
        return ZoneInfo(zone)
    name = (time.tzname() or "").upper()
    if not name.isalpha() or name in ("UTC", "GMT", "Z"):
        return time.tzinfo
    for zones in [zone or "UTC"], _zones():
        clocks = (time.replace(tzinfo=ZoneInfo(each)) for each in zones)
        meant = {each.utcoffset(): each.tzinfo for each in clocks if each.tzname() == name}
        if len(meant) > 1:
            raise ValueError(f"{name} names several time zones. Write an offset, such as -0500.")
        if meant:
            return meant.popitem()[1]
    if zone and time.replace(tzinfo=ZoneInfo(zone)) == time:  # MEZ in Berlin, but not ET in July
        return time.tzinfo
    raise ValueError(f"{name} is no sure time zone. Write an offset, such as -0500.")
