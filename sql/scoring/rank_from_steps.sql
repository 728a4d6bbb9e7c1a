-- A score's normalised rank. Between the steps of a sample it is interpolated, so that close scores stay apart.
SELECT {{ steps }}.level{% if sampled %} + {{ steps }}.slope * ({{ score }} - {{ steps }}.lowest){% endif %}

