"""The site that is responsible for a link."""

from ml.inputs.urls.hosts import PLATFORMS, SHARED_HOSTS, site_of_host
from ml.inputs.urls.keys import host_of


def site_of(url: str) -> str:
    """The registered domain; each blog on a shared host is its own site."""
    return site_of_host(host_of(url))


def is_platform(site: str) -> bool:
    """Whether anyone can publish there, so that one page says nothing of the next."""
    return site in PLATFORMS or site in SHARED_HOSTS
