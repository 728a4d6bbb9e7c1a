-- One row per row of a hierarchy's file: its cells as they were written.
SELECT [{{ texts | join(", ") }}] AS cells
FROM {{ table }}
