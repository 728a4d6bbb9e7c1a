import stat


def test_the_demo_leads_with_an_audit_and_writes_its_report(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = cli("demo", "--save-data", "data")
    assert (run.exit_code, run.stderr) == (0, "")
    assert run.stdout.index("FAIL: The strongest attack") < run.stdout.index("ratings") < run.stdout.index("antennas")
    assert "<svg" in (tmp_path / "reid-sql-demo.html").read_text(encoding="utf-8")
    assert stat.S_IMODE((tmp_path / "data" / "raw.csv").stat().st_mode) == 0o600
