-- A number, stretched by `outer` everywhere and by `inner` more between `low` and `high`.
SELECT
    {{ outer | literal }} * ({{ value }} - {{ low | literal }})
    + {{ inner | literal }} * least(greatest({{ value }} - {{ low | literal }}, 0), {{ (high - low) | literal }})
