-- The events, with the combination of some of their columns as the item. Missing equals missing.
SELECT
    * EXCLUDE (event_number, item),
    struct_pack({{ labels | join(", ") }}) AS item
FROM {{ events }}
