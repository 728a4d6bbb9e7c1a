import hashlib

import numpy as np
import pandas as pd
import pytest

from reid_sql import Verdict, audit

N = 400


def words(seed):
    letters = np.random.default_rng(seed).choice(list("abcdefghijklmnopqrstuvwxyz"), (N, 9))
    return ["".join(word).title() for word in letters]


@pytest.fixture
def raw():
    rng = np.random.default_rng(0)
    return pd.DataFrame(
        {
            "id": range(N),
            "sex": rng.choice(["f", "m"], N),
            "first": words(1),
            "last": words(2),
            "phone": [f"({a}) 555-{b:04}" for a, b in rng.integers((200, 0), (999, 9999), (N, 2))],
            "born": pd.Timestamp("1940-01-01") + pd.to_timedelta(rng.integers(0, 20_000, N), "D"),
        }
    )


def hashed(texts, salt=""):
    return texts.map(lambda text: hashlib.sha256((salt + text.lower()).encode()).hexdigest().upper())


REWRITES = {
    "digits": ("phone", lambda phone: phone.str.replace(r"\D", "", regex=True).astype(int)),
    "last four": ("phone", lambda phone: phone.str[-4:].astype(int)),
    "reversed": ("last", lambda name: name.str[::-1]),
    "hashed": ("last", hashed),
    "date as digits": ("born", lambda born: born.dt.strftime("%d%m%Y")),
    "birthday": ("born", lambda born: born.dt.strftime("%d %b")),
}


@pytest.mark.parametrize("way", REWRITES)
def test_a_rewritten_column_finds_as_many_as_a_join_on_it(raw, way):
    name, rewrite = REWRITES[way]
    known = raw[["id", "sex", name]]
    release = known.assign(**{name: rewrite(known[name])})
    result = audit(known, release, "id", max_success=0.09)
    assert result.success == pytest.approx(len(release.drop_duplicates(["sex", name])) / N, abs=0.01)
    assert result.verdict == Verdict.FAIL


def test_swapped_columns(raw):
    known = raw[["id", "first", "last"]]
    result = audit(known, known.assign(first=known["last"], last=known["first"]), "id")
    assert (result.attack, result.success) == ("rewritten", 1)


def test_a_salted_hash_gives_nothing_away(raw):
    known = raw[["id", "sex", "last"]]
    result = audit(known, known.assign(last=hashed(known["last"], salt="secret")), "id", max_success=0.09)
    assert result.verdict == Verdict.PASS
    assert "rewritten" not in list(result.attacks["attack"])


@pytest.mark.parametrize(
    ("source", "leak"),
    [
        ("last", lambda raw: hashed(raw["last"])),
        ("id", lambda raw: raw["id"].map("scan_{}.pdf".format)),
        ("last", lambda raw: ("Spoke to " + raw["last"]).where(raw["id"] % 5 == 0, words(3))),
    ],
)
def test_a_leak_in_a_column_of_another_name(raw, source, leak):
    result = audit(raw, raw[["id", "sex"]].assign(note=leak(raw)), "id", max_success=0.09)
    assert (result.verdict, result.renamed_columns) == (Verdict.INCONCLUSIVE, {"note": source})


def test_rows_under_mistyped_ids_are_not_passed_over(raw):
    known = raw[["id", "last"]].assign(id=raw["id"].map("p{}".format))
    is_masked = raw["id"] < N // 2
    release = pd.DataFrame(
        {"id": known["id"].where(is_masked, known["id"].str.upper()), "last": known["last"].mask(is_masked, "*")}
    )
    result = audit(known, release, "id", max_success=0.09)
    assert result.verdict == Verdict.INCONCLUSIVE
    assert "200 released records whose id is not in RAW" in result.reason
    strangers = release.assign(last=release["last"].where(is_masked, words(4)))
    assert audit(known, strangers, "id", max_success=0.09).verdict == Verdict.PASS


def test_a_renumbered_release_in_other_units_is_not_taken_for_safety(raw):
    rng = np.random.default_rng(7)
    known = raw[["id", "sex"]].assign(pay=rng.lognormal(10, 0.6, N).round())
    release = known.assign(id=rng.permutation(N), pay=(known["pay"] / 12).round(2))
    assert audit(known, release, "id", max_success=0.09).verdict == Verdict.INCONCLUSIVE
    unrelated = release.assign(pay=rng.lognormal(7.5, 0.6, N).round(2))
    assert audit(known, unrelated, "id", max_success=0.09).verdict == Verdict.PASS


@pytest.fixture
def events():
    rng = np.random.default_rng(5)
    return pd.DataFrame({"user": np.repeat(range(200), 6), "film": rng.integers(0, 300, 1200), "at": range(1200)})


def test_recoded_items_are_not_taken_for_safety(events):
    known = events[["user", "film"]]
    options = {"item": "film", "max_success": 0.09}
    assert audit(known, known.assign(film=known["film"] + 1000), "user", **options).verdict == Verdict.INCONCLUSIVE
    assert audit(known, known.assign(film=1000), "user", **options).verdict == Verdict.PASS


def test_shuffled_item_codes_are_not_taken_for_safety(events):
    rng = np.random.default_rng(6)
    known, others = (events[["user"]].assign(film=(300 ** rng.random(1200)).astype(int)) for _ in range(2))
    shuffled = known.assign(film=rng.permutation(300)[known["film"]])
    assert audit(known, shuffled, "user", item="film", max_success=0.09).verdict == Verdict.INCONCLUSIVE
    assert audit(known, others, "user", item="film", max_success=0.09).verdict == Verdict.PASS


def test_scoreboard_does_not_pass_on_knowledge_that_disagrees(events, cli, tmp_path):
    def run(known, *words):
        known.to_csv(tmp_path / "known.csv", index=False)
        events.to_csv(tmp_path / "events.csv", index=False)
        files = tmp_path / "known.csv", tmp_path / "events.csv", "--report", tmp_path / "report.html"
        return cli("scoreboard", *files, "--id", "user", "--item", "film", "--max-success", 0.09, *words)

    assert (
        run(events.assign(at=events["at"] + 3600), "--column", "at", "--per-record", tmp_path / "who.csv").exit_code
        == 1
    )
    assert pd.read_csv(tmp_path / "who.csv")["RISK"].mean() > 0.9
    assert run(events.assign(film=events["film"] + 1000)).exit_code == 3
    assert "nothing that is known agrees" in (tmp_path / "report.html").read_text()
