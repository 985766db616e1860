"""What a link's story, site and front page are: the same for storing, training and serving."""

from ml.inputs.urls.addresses import full_url
from ml.inputs.urls.front_pages import is_front_page
from ml.inputs.urls.keys import RULES_EDITION, host_of, literal_keys, plain_url, url_key, valid_url
from ml.inputs.urls.sites import is_platform, site_of
from ml.inputs.urls.wrappers import unwrap

__all__ = [
    "RULES_EDITION",
    "full_url",
    "host_of",
    "is_front_page",
    "is_platform",
    "literal_keys",
    "plain_url",
    "site_of",
    "unwrap",
    "url_key",
    "valid_url",
]
