"""The one path from input to result: read the article, gather its evidence, ask the detector."""
