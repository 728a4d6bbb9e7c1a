LEFT JOIN {{ cells }} ON {{ cells }}.cell = {{ cell }}
