-- One row: by how many standard errors released people hold more of a RAW person's rarest items than of decoys; for
-- whoever holds most (best), and for the true pair (own). An item's decoy is its neighbour in order of popularity, so
-- people who choose their items independently hold as many of each.
WITH held AS MATERIALIZED (
    SELECT DISTINCT
        "key",
        item
    FROM {{ anon }}
),

places AS MATERIALIZED (
    SELECT
        item,
        row_number() OVER (ORDER BY count(*), md5(item::VARCHAR)) - 1 AS place
    FROM held
    GROUP BY item
),

people AS MATERIALIZED (
    SELECT *
    FROM {{ truth }}
    ORDER BY draw({{ seed }}, raw_record), raw_record
    LIMIT {{ size }}
),

rarest AS (
    SELECT
        people.raw_record,
        people.anon_record,
        unnest(min(DISTINCT places.place, {{ n_items }})) AS place
    FROM {{ raw }} AS known
    INNER JOIN people ON known."key" = people.raw_record
    INNER JOIN places ON known.item = places.item
    WHERE xor(places.place, 1) IN (SELECT neighbours.place FROM places AS neighbours)
    GROUP BY people.raw_record, people.anon_record
),

shared AS (
    SELECT
        rarest.raw_record,
        held."key" = rarest.anon_record AS is_own,
        count(*) FILTER (kinds.shift = 0) AS n_real,
        count(*) FILTER (kinds.shift = 1) AS n_decoys
    FROM rarest
    CROSS JOIN range(2) AS kinds (shift)
    INNER JOIN places ON xor(rarest.place, kinds.shift) = places.place
    INNER JOIN held ON places.item = held.item
    GROUP BY rarest.raw_record, rarest.anon_record, held."key"
),

leads AS (
    SELECT
        max(n_real) - max(n_decoys) AS best,
        coalesce(max(n_real - n_decoys) FILTER (is_own), 0) AS own
    FROM shared
    GROUP BY raw_record
)

SELECT
    coalesce(sum(best) / sqrt(greatest(sum(best * best), 1)), 0) AS best_sds,
    coalesce(sum(own) / sqrt(greatest(sum(own * own), 1)), 0) AS own_sds
FROM leads
