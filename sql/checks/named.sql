-- A row is a row of a source, typed, under the column names that its owner gave it.
WITH named ({{ columns | map(attribute="name") | map("identifier") | join(", ") }}) AS (
    SELECT {{ columns | map(attribute="value") | join(", ") }}
    FROM {{ table }}
)

SELECT * FROM named
