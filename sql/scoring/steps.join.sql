ASOF LEFT JOIN {{ steps }} ON {{ score }} >= {{ steps }}.start
