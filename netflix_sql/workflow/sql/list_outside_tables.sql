DELETE FROM outside_tables;

INSERT INTO outside_tables
SELECT split_part(role, ' ', 2) AS name
FROM load_files
WHERE split_part(role, ' ', 1) IN ('table', '--with');
