-- One row per record of one side and block of it that also holds a record of the other side.
WITH members AS NOT MATERIALIZED (
    {% for listed in members %}
    {{ "UNION ALL" if not loop.first }}
    SELECT * FROM {{ listed }}
    {% endfor %}
)

SELECT
    own.record,
    own.block
FROM members AS own
SEMI JOIN members AS others ON own.block = others.block AND others.is_raw <> {{ is_raw | literal }}
WHERE own.is_raw = {{ is_raw | literal }}
ORDER BY own.record, own.block
