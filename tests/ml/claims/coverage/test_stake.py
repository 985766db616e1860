import pytest

from ml.claims.coverage.stake import stakes_of


@pytest.mark.parametrize(
    ("title", "stake"),
    [
        ("Asthma inhalers withdrawn after patients develop lung disease", "health"),
        ("A vacina contra o sarampo foi proibida nos hospitais", "health"),
        ("County clerk shredded thousands of absentee ballots before the count", "voting"),
        ("Banks will charge a fee on all savings accounts and cash withdrawals", "money"),
        ("Explosion at a gas depot forces thousands to evacuate", "safety"),
        ("Village choir wins a national singing prize", None),
        ("New footbridge opens over the canal", None),
        ("", None),
    ],
)
def test_what_a_headline_bears_on(title, stake):
    assert stakes_of([(title, "")]) == [stake]
