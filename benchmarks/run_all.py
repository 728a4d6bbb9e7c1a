"""Reruns every benchmark, one after another. It takes about 40 minutes; keep the machine otherwise idle.

python benchmarks/run_all.py [--peers FOLDER] [--releases FOLDER]

With --peers, each peer is installed into an environment of its own there, and timed too.
--releases names a folder of releases, each a folder with raw.csv and release.csv that share the column `id`.
"""

import argparse
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).parent
OWN = "speed linkage_scale traces traces_memory ratings_large scorers matching reading classes cluster"
PEERS = {
    "splink": "splink==5.0.* pandas pyarrow",
    "anonymeter": "anonymeter==1.1.0 pyarrow<20",
    "skmob": "scikit-mobility==1.3.1 numpy==1.26.4 shapely==1.8.5.post1 pyarrow<18 setuptools<80",
}


def run(name, *arguments):
    print(f"\n## {name}", flush=True)
    subprocess.run([sys.executable, HERE / f"{name}.py", *arguments], check=True)


def python_with(peer, folder):
    python = folder / peer / "bin" / "python"
    if not python.exists():
        venv.create(folder / peer, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "-q", *PEERS[peer].split()], check=True)
    return python


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path)
    parser.add_argument("--releases", type=Path)
    options = parser.parse_args()
    for name in OWN.split():
        run(name)
    run("audit_strength", *(["--releases", options.releases] if options.releases else []))
    if options.peers:
        run("peers", python_with("anonymeter", options.peers), python_with("skmob", options.peers))
    if options.peers and options.releases:
        run("audit_against_splink", options.releases, python_with("splink", options.peers))


if __name__ == "__main__":
    main()
