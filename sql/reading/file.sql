FROM {{ path | literal }}
