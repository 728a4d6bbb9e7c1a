"""scikit-mobility's attack with two known places and days. Prints the mean worst-case risk and its seconds."""

import sys
import time

import pandas as pd
import skmob
from skmob.privacy.attacks import LocationTimeAttack

started = time.perf_counter()
visits = pd.read_parquet(sys.argv[1])
at = pd.Timestamp("2024-03-01") + pd.to_timedelta(visits["TIME"] // 24, "D")
points = pd.DataFrame({"uid": visits["ID"], "lat": visits["PLACE"] / 100, "lng": 0.0, "datetime": at}).drop_duplicates()
risks = LocationTimeAttack(knowledge_length=2, time_precision="day").assess_risk(skmob.TrajDataFrame(points))
print(risks["risk"].mean(), time.perf_counter() - started)
