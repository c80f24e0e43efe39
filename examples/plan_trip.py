"""Plays the host for three servers that know nothing of each other.

It finds the flight that lands at 14:05, books it if you approve, and carries the time
of landing to the calendar. From a checkout: python examples/plan_trip.py
"""

import asyncio
import datetime
import os
import sys
from pathlib import Path
from typing import Any

# So that it runs with nothing installed. Your own host would pip-install the clients.
GENERATED = Path(__file__).resolve().parent.parent / "generated"
sys.path += [str(folder) for folder in GENERATED.glob("*/clients/python")]

from calendar_client import CalendarClient
from flights_client import FlightsClient, ToolError
from weather_client import WeatherClient


def command(server: str) -> list[str]:
    return [sys.executable, "-m", f"{server}_mcp"]


def env(server: str) -> dict[str, str]:
    """Each server finds its own package, and keeps its audit log off the screen."""
    own = {"PYTHONPATH": str(GENERATED / server), f"{server.upper()}_AUDIT": "false"}
    return os.environ | own


def approve(question: str) -> bool:
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def pick_heathrow(question: str, form: dict[str, Any]) -> dict[str, Any]:
    """A real host would show the form."""
    names = [choice["title"] for choice in form["properties"]["airport"]["oneOf"]]
    print(f"{question} {', '.join(names)}\n> London Heathrow")
    return {"airport": "LHR"}


async def main() -> None:
    tomorrow = str(datetime.datetime.now().astimezone().date() + datetime.timedelta(1))
    async with (
        FlightsClient(
            command("flights"),
            env=env("flights"),
            on_question=pick_heathrow,
            on_approval=approve,
        ) as flights,
        WeatherClient(command("weather"), env=env("weather")) as weather,
        CalendarClient(command("calendar"), env=env("calendar")) as calendar,
    ):
        found = await flights.search_flights(origin="London", destination="Lisbon")
        flight = next(each for each in found["flights"] if each["arrives"] == "14:05")
        number = flight["flight_number"]
        print(f"{number} leaves at {flight['departs']}, lands at {flight['arrives']}.")

        forecast = await weather.get_forecast(city="Lisbon", days=2)
        day = forecast["days"][1]
        print(
            f"Lisbon: {day['conditions']}, {day['high_celsius']} C.", forecast["notice"]
        )

        try:
            booking = await flights.book_flight(
                flight_number=number, date=tomorrow, passenger="Ana Ferreira"
            )
        except ToolError as error:
            print(error)
            return
        print(f"Booked {booking['reference']}, seat {booking['seat']}.")

        event = await calendar.create_event(
            title=f"Land in Lisbon ({number}, {booking['reference']})",
            date=booking["date"],
            time=booking["flight"]["arrives"],
            location=booking["flight"]["destination_name"],
        )
        print(f"In the calendar: {event['title']}, {event['date']} at {event['time']}.")


if __name__ == "__main__":
    asyncio.run(main())
