INSERT INTO taken
SELECT
    ${role} AS role,
    regexp_replace(file[1], '\.frame$', '') AS name,
    file[2] AS layout,
    file[3] AS lines,
    file[4] AS headers,
    file[5] AS continued
FROM unnest(from_json(${rows}, '[["VARCHAR"]]')) AS files (file)
