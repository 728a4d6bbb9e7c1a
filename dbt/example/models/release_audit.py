"""One row: how many of the masked people an attacker who knows their age, sex and zip code can find."""

import pandas as pd

import reid_sql as reid


def model(dbt, session):
    result = reid.audit(
        dbt.ref("people"),
        dbt.ref("masked_people"),
        row_number="id",
        columns=["age", "sex", "zip"],
        max_success=0.09,
        con=session,
    )
    return pd.DataFrame([{"verdict": str(result.verdict), "success": result.success, "high": result.success_high}])
