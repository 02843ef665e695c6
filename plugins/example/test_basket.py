from minesweeper_core.testing import check_tiling


def test_the_rules_of_a_tiling_hold():
    report = check_tiling("basket")
    assert report.ok, report
    assert not report.warnings, report
