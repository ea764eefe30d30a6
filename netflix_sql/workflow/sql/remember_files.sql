-- Add the marks of loaded files, given as JSON.
INSERT INTO _loaded_files
SELECT
    unnest(
        from_json(${marks}, '[{"name": "TEXT", "folder": "TEXT", "bytes": "BIGINT"}]'),
        max_depth := 2
    )
EXCEPT
SELECT * FROM _loaded_files
