"""When a flag is sure enough to interrupt someone."""

from ml.schema.results import Result


def deserves_alert(result: Result) -> bool:
    """Few stories on a stream are false, so most flags that rest on one warning sign are false alarms."""
    return result.verdict == "likely_false" and (result.ground == "ruling" or len(result.grounds) > 1)
