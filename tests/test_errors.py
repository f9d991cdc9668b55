import pytest

from drill.errors import closest

KNOWN = "precision prevalence tpr fprs tp specificity base-rate-neglect false_alarms Score".split()  # noqa: SIM905


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("trp", "tpr"),
        ("TPR", "tpr"),
        ("score", "Score"),
        ("fpr", "fprs"),
        ("prev", "prevalence"),
        ("base-rate", "base-rate-neglect"),
        ("presicion", "precision"),
        ("specifity", "specificity"),
        ("false-alarm", "false_alarms"),
        *(
            (far, None)
            for far in ("prediction", "decision", "percent", "recession", "pre", "tnr", "fp", "")
        ),
        ("precision_at_depth", None),
        ("sensitivity", None),
        ("precision", None),
    ],
)
def test_only_a_close_name_is_suggested(typed, meant):
    assert closest(typed, KNOWN) == meant
