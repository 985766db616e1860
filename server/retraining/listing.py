"""The versions as the API, the admin page and `factlight model list` all show them."""

from typing import Any

from pydantic import BaseModel, Field

from server.retraining import refitting, versions


class Version(BaseModel):
    name: str
    active: bool
    created_at: float
    figures: dict[str, Any]
    text_model: str | None = Field(description="The one that it was fitted on")
    outdated: str | None = Field(description="Why it can no longer be served; null if it can")

    def headline_figures(self) -> dict[str, float]:
        named = {
            "Accuracy": self.figures.get("accuracy"),
            "AUC": self.figures.get("auc"),
            "Accuracy of text alone": (self.figures.get("text_alone") or {}).get("accuracy"),
            "Mainstream news flagged": self.figures.get("mainstream_flagged"),
        }
        return {name: value for name, value in named.items() if value is not None}


class Versions(BaseModel):
    active: str
    notice: str | None = Field(description="Why the shipped model is serving in place of a retrained one")
    versions: list[Version]


def listing() -> Versions:
    active = versions.active_name()
    listed = [
        Version(
            name=version.name,
            active=version.name == active,
            created_at=version.created_at,
            figures=version.figures,
            text_model=version.text_model,
            outdated=(why := versions.why_outdated(version)) and f"It {why}.",
        )
        for version in versions.all_versions()
    ]
    return Versions(active=active, notice=refitting.notice(), versions=listed)
