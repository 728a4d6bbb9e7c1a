-- The TIMESTAMP that the parts of a date spell, NULL when there is no such day or time.
-- Dotted dates are always day first. Two-digit years are 1930 to 2029, as in spreadsheets.
SELECT
    list_transform(
        list_transform([{{ pieces }}], lambda part: struct_insert(  -- noqa: CP01
            part,
            midnight := try_strptime(
                array_to_string(regexp_extract_all(part.day, {{ tokens | literal }}), ' '), {{ formats | literal }}
            )
        )),
        lambda part: CASE  -- noqa: CP01
            WHEN year(part.midnight) < 1000 OR part.minute > '59' OR part.second >= '61' THEN NULL
            WHEN try_cast(part.hour AS INTEGER) > if(part.half = '', 24, 12) THEN NULL
            WHEN {{ month_first | literal }} AND regexp_matches(part.day, '^\d\d?\. ?\d') THEN NULL
            ELSE
                part.midnight
                - to_years(if(year(part.midnight) >= 2030 AND NOT regexp_matches(part.day, '\d{4}'), 100, 0))
                + to_hours(CASE lower(part.half)
                    WHEN 'a' THEN part.hour::INTEGER % 12
                    WHEN 'p' THEN part.hour::INTEGER % 12 + 12
                    ELSE ('0' || part.hour)::INTEGER
                END)
                + to_minutes(('0' || part.minute)::INTEGER)
                + to_microseconds((('0' || replace(left(part.second, 9), ',', '.'))::DOUBLE * 1000000)::BIGINT)
                - to_minutes(
                    if(part.sign = '-', -1, 1)
                    * (('0' || part.zone_hours)::INTEGER * 60 + ('0' || part.zone_minutes)::INTEGER)
                )
        END
    )[1]
