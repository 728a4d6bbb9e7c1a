-- One row per row of a hierarchy's file: its cells as they were written.
SELECT [{{ columns | map(attribute="text") | join(", ") }}] AS cells
FROM {{ table }}
