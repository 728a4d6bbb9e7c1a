-- A score's normalised rank: the level of the step on which it stands.
SELECT if({{ score }} >= {{ cells }}.cut, {{ cells }}.level, {{ cells }}.level_before)
