"""What the API, the pages and the command line ask of the collectors."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from ml.inputs.urls import url_key
from ml.support.errors import InputError
from server.collectors.base import Collector, Context
from server.collectors.platforms import PLATFORMS
from server.collectors.progress import Progress
from server.collectors.settings import load_settings
from server.collectors.spellings import story_link
from server.collectors.spending import Ledger, spent_today
from server.people.references import parse_reference
from server.settings import current_settings
from server.store.keys import digest


class PlatformState(BaseModel):
    name: str
    title: str
    ready: bool = Field(description="Whether it can be asked who shared a link")
    accounts_ready: bool = Field(description="Whether an account's posts can be collected")
    needs: str | None = Field(description="What to set up, when it is not ready")
    connected: bool = Field(description="Whether the operator has set it up; Bluesky is ready without")
    learns: str = Field(description="Who learns a link that is searched for")
    cost_per_link: float = Field(description="An estimate, in US dollars")
    cost_per_account: float
    spent_today: float
    daily_cap: float | None


class Plan(NamedTuple):
    """A `collect` job, checked and priced."""

    args: dict[str, Any]
    cost: float
    single: str  # equal for equal requests, so that a second click joins the first job
    learns: str = ""  # who will learn the link


@contextmanager
def open_collector(name: str, state: Progress, share_of_cap: float = 1) -> Iterator[Collector]:
    server = current_settings()
    settings = load_settings(server.home)
    budget = Ledger(settings.x_daily_cap * share_of_cap, state)
    with closing(
        PLATFORMS[name](Context(settings, server.home, budget, server.allow_loopback_fetch))
    ) as made:
        yield made


def _state_of(name: str) -> PlatformState:
    with open_collector(name, {}) as collector:
        paid = collector.cost_per_link > 0
        return PlatformState(
            name=name,
            title=collector.title,
            ready=collector.needs() is None,
            accounts_ready=collector.needs_for_accounts() is None,
            needs=collector.needs(),
            connected=collector.is_connected(),
            learns=collector.learns(),
            cost_per_link=collector.cost_per_link,
            cost_per_account=collector.cost_per_account,
            spent_today=spent_today() if paid else 0,
            daily_cap=collector.settings.x_daily_cap if paid else None,
        )


def platform_states(may_spend: bool = True) -> list[PlatformState]:
    """As one caller finds them: a paid platform is not ready for those who may not spend."""
    states = [_state_of(name) for name in PLATFORMS]
    for state in states:
        if state.cost_per_link and state.ready and not may_spend:
            state.ready = state.accounts_ready = False
            state.needs = f"Searching {state.title} costs money, so it takes an analyst's token."
    return states


def plan_link(
    url: str, platforms: Sequence[str] = (), may_spend: bool = True, check: bool = False, search: bool = False
) -> Plan:
    """With no platform named: those that are connected and open to the caller, or else any that is ready."""
    link = story_link(url)
    states = platform_states()
    chosen = [state for state in states if state.name in platforms]
    if missing := [state.needs for state in chosen if state.needs]:
        raise InputError(" ".join(missing))
    ready = [state for state in states if state.ready]
    allowed = [state for state in ready if may_spend or not state.cost_per_link]
    chosen = chosen or [state for state in allowed if state.connected] or allowed or ready
    if not chosen:
        raise InputError("No platform is set up yet. " + " ".join(state.needs or "" for state in states))
    names = [state.name for state in chosen]
    return Plan(
        args={"url": link.as_shared or link.url, "platforms": names, "check": check, "search": search},
        cost=sum(state.cost_per_link for state in chosen),
        single=digest(f"{url_key(link.url)} {names} {check} {search}"),
        learns=" ".join(state.learns for state in chosen),
    )


def plan_account(ref: str) -> Plan:
    reference = parse_reference(ref)
    state = _state_of(reference.platform)
    if not state.accounts_ready:
        raise InputError(state.needs)
    return Plan({"account": ref, "platforms": [state.name]}, state.cost_per_account, digest(str(reference)))


def estimate(cost: float) -> str:
    paid = _state_of("x")
    return (
        f"On X this costs about ${cost:.2f}. "
        f"It stops at the daily cap of ${paid.daily_cap:.2f}, of which ${paid.spent_today:.2f} is spent."
    )
