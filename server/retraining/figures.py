"""The figures of a model version that people compare."""

from server.database.tables.versions import ModelVersion


def headline_figures(version: ModelVersion) -> dict[str, float]:
    figures = version.figures
    named = {
        "Accuracy": figures.get("accuracy"),
        "AUC": figures.get("auc"),
        "Accuracy of text alone": (figures.get("text_alone") or {}).get("accuracy"),
        "Mainstream news flagged": figures.get("mainstream_flagged"),
    }
    return {name: value for name, value in named.items() if value is not None}
